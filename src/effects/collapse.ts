import { FALL_SETTINGS, fallSeconds, fallUniforms } from './fall.js';
import { defineEffect } from './registry.js';
import shader from './collapse.wgsl';

/** A block seems to have finished sliding to its place in the heap after this many times the duration of its fall. */
const SLIDE_FALLS = 2;

defineEffect({
  name: 'collapse',
  kind: 'leaving',
  description: 'The fall and bounces of [`gravity`](#gravity), with its settings, fitted to the step.',
  settings: FALL_SETTINGS,
  shader,
  reads: ['heap'],
  uniforms: (settings, context) => ({
    ...fallUniforms(settings, context),
    fallSeconds: fallSeconds(settings, context.height, SLIDE_FALLS),
  }),
});
