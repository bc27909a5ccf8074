import { defineEffect } from './registry.js';
import shader from './gather.wgsl';

defineEffect({
  name: 'gather',
  kind: 'arriving',
  description: 'The picture rises from a disc on the floor, bottom first.',
  settings: {
    radius: {
      default: 0.45,
      min: 0,
      max: 2,
      unit: 'length',
      description: 'The radius of the disc that blocks start on, as a length.',
    },
    variance: {
      default: 0.75,
      min: 0,
      max: 1,
      unit: 'share',
      description: 'How far apart in time the blocks arrive, as a share of the step.',
    },
  },
  shader,
});
