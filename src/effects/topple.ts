import { Chunk } from '../util/chunk.js';
import { FALL_SETTINGS } from './fall.js';
import { defineEffect } from './registry.js';
import shader from './topple.wgsl?outline';

defineEffect({
  name: 'topple',
  kind: 'leaving',
  description:
    'Blocks let go, and fall as rigid cubes that collide and pile up. They fly home as the timeline goes back.',
  settings: {
    onto: {
      default: '',
      description:
        'A CSS selector for the elements that blocks land on. It implies `bleed="page"`. Without it, they land in the box.',
    },
    friction: {
      default: 0.6,
      min: 0,
      max: 1,
      unit: 'share',
      description: 'How much blocks grip. More friction makes a steeper heap.',
    },
    strength: FALL_SETTINGS.strength,
    restitution: FALL_SETTINGS.restitution,
  },
  shader,
  simulation: new Chunk('The effect "topple"', () => import('../topple/index.js')),
  crossesPageBy: 'toppleOnto',
});
