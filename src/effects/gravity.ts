import { FALL_SETTINGS, fallSeconds, fallUniforms } from './fall.js';
import { defineEffect } from './registry.js';
import shader from './gravity.wgsl';

/** After this many times its fall, a block has slid to its place in the heap, to the last bit. */
const SLIDE_FALLS = 3.2;

defineEffect({
  name: 'gravity',
  kind: 'force',
  description: 'Blocks fall, bounce and come to rest in a heap. The magnet wakes them.',
  settings: FALL_SETTINGS,
  shader,
  reads: ['heap'],
  uniforms: fallUniforms,
  calmSeconds: (settings, { height, reach }) => fallSeconds(settings, height + reach, SLIDE_FALLS),
});
