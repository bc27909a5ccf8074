import { defineEffect } from './registry.js';
import shader from './spray.wgsl';

defineEffect({
  name: 'spray',
  kind: 'live',
  description: 'The picture stays whole, and gives off blocks that fall, spin and shrink.',
  settings: {
    rate: {
      default: 0.05,
      min: 0,
      max: 1,
      unit: 'share',
      description: "How many blocks are in the air, as a share of the picture's. Can't be tweened.",
    },
    life: {
      default: 2.2,
      min: 0.05,
      max: 60,
      unit: 'seconds',
      description: 'Seconds that a block is in the air.',
    },
    speed: {
      default: 0.25,
      min: 0,
      max: 10,
      unit: 'length',
      description: 'How fast blocks are thrown, in lengths a second.',
    },
    gravity: {
      default: 0.4,
      min: -20,
      max: 20,
      description:
        'The acceleration of thrown blocks, in lengths a second squared. A negative value makes them rise.',
    },
  },
  shader,
  givesOffCopies: true,
  clock: { rate: ({ life }) => 1 / life, period: 256 },
});
