import { Chunk } from '../util/chunk.js';
import shader from './erase.wgsl?outline';
import { defineEffect } from './registry.js';

defineEffect({
  name: 'erase',
  kind: 'live',
  description:
    'A pointer knocks blocks out for good, until `reset()`. Enter or Space knocks out the rest. `erased` is the share that is gone.',
  settings: {
    radius: {
      default: 0.08,
      min: 0.001,
      max: 2,
      unit: 'length',
      leastPixels: 20,
      description:
        'How far from a pointer blocks are knocked out, as a length. On a small picture, the default reaches up to 20px.',
    },
  },
  shader,
  reads: ['pointers'],
  state: new Chunk('The effect "erase"', () => import('../erase/index.js')),
});
