import { defineEffect } from './registry.js';
import shader from './spray.wgsl';

defineEffect({
  name: 'spray',
  kind: 'live',
  description: 'A share of the blocks leave home, fall, spin and shrink, then start again.',
  settings: {
    rate: {
      default: 0.05,
      min: 0,
      max: 1,
      unit: 'share',
      description: "The share of the blocks that are in the air. Can't be tweened.",
    },
    life: {
      default: 2.2,
      min: 0.05,
      max: 60,
      unit: 'seconds',
      description: "Seconds from a block's leaving home to its being back.",
    },
    speed: {
      default: 0.25,
      min: 0,
      max: 10,
      unit: 'share',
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
  clock: { rate: ({ life }) => 1 / life, period: 256 },
});
