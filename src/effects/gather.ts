import { defineEffect } from './registry.js';
import shader from './gather.wgsl';

defineEffect({
  name: 'gather',
  kind: 'arriving',
  description: 'Blocks rise from a disc on the floor, each in a straight line at its own speed.',
  settings: {
    radius: {
      default: 0.45,
      min: 0,
      max: 2,
      unit: 'share',
      description: 'The radius of the disc that blocks start on, as a length.',
    },
    variance: {
      default: 0.75,
      min: 0,
      max: 1,
      unit: 'share',
      description: 'How much the speeds of blocks differ.',
    },
  },
  shader,
});
