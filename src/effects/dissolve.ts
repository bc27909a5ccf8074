import { defineEffect } from './registry.js';
import shader from './dissolve.wgsl';

defineEffect({
  name: 'dissolve',
  kind: 'leaving',
  description:
    'A front sweeps across, and blocks drift off and shrink to nothing. As a `transition`, they uncover the next source.',
  settings: {
    angle: {
      default: 15,
      min: -360,
      max: 360,
      unit: 'degrees',
      description:
        'The way that the front sweeps and the wind blows, in degrees anticlockwise from rightward.',
    },
  },
  shader,
  pairing: 'layers',
});
