import { FALL_SETTINGS, fallSeconds, fallUniforms } from './fall.js';
import { defineEffect } from './registry.js';
import shader from './gravity.wgsl';

/** A block has completely finished sliding to its place in the heap after this many times the duration of its fall. */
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
