import { defineEffect } from './registry.js';
import shader from './wave.wgsl';

defineEffect({
  name: 'wave',
  kind: 'live',
  description: 'A sine wave travels across the picture, toward and away from the viewer.',
  settings: {
    amplitude: {
      default: 0.05,
      min: 0,
      max: 1,
      unit: 'length',
      description: 'The height of the crests, as a length.',
    },
    frequency: { default: 2.5, min: 0, max: 100, description: "Crests along the picture's longer side." },
    speed: {
      default: 0.35,
      min: -20,
      max: 20,
      description: 'Crests that pass a point each second. A negative value turns the wave round.',
    },
  },
  shader,
  clock: { rate: ({ speed }) => speed, period: 1 },
});
