import { DECAY_RETURNS } from './spring.js';
import { defineEffect } from './registry.js';
import shader from './flow.wgsl';

defineEffect({
  name: 'flow',
  kind: 'force',
  description:
    'Blocks ride a 3D vector field, held to home by a spring. The `field` property replaces the field.',
  settings: {
    resolution: {
      default: 16,
      min: 2,
      max: 64,
      isWhole: true,
      description: "Voxels along each side of the field. Can't be tweened.",
    },
    scale: {
      default: 0.8,
      min: 0.01,
      max: 20,
      unit: 'length',
      description: 'The size of the swirls, as a length.',
    },
    speed: { default: 0.15, min: -20, max: 20, description: 'How fast the field changes.' },
    strength: {
      default: 0.12,
      min: -2,
      max: 2,
      unit: 'length',
      description: 'How far the field carries blocks, as a length. A negative value turns it round.',
    },
    return: {
      default: 1.5,
      min: 0.01,
      max: 30,
      unit: 'seconds',
      description: 'Seconds that the spring takes to bring blocks home.',
    },
  },
  shader,
  reads: ['field'],
  // The noise repeats at this period.
  clock: { rate: ({ speed }) => speed, period: 192 },
  uniforms: (settings) => ({ returnTime: settings.return }),
  calmSeconds: (settings) => DECAY_RETURNS * settings.return,
  chaos: 0.25,
  fieldSize: ({ resolution }) => resolution,
});
