import { defineEffect } from './registry.js';
import shader from './dissolve.wgsl';

defineEffect({
  name: 'dissolve',
  kind: 'leaving',
  description: 'A front sweeps across, and blocks drift off and shrink to nothing.',
  settings: {
    angle: {
      default: 15,
      min: -360,
      max: 360,
      unit: 'degrees',
      description: 'The way that the front sweeps, in degrees anticlockwise from rightward.',
    },
  },
  shader,
});
