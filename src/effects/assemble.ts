import { defineEffect } from './registry.js';
import shader from './assemble.wgsl';

defineEffect({
  name: 'assemble',
  kind: 'arriving',
  description: 'Scattered blocks fly home, and the picture builds from the bottom.',
  settings: {
    spread: {
      default: 0.45,
      min: 0,
      max: 2,
      unit: 'length',
      description: 'How far from home blocks start, as a length.',
    },
    stagger: {
      default: 0.6,
      min: 0,
      max: 1,
      unit: 'share',
      description: 'The share of the step over which blocks set off, bottom first.',
    },
  },
  shader,
});
