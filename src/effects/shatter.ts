import { defineEffect } from './registry.js';
import shader from './shatter.wgsl';

defineEffect({
  name: 'shatter',
  kind: 'leaving',
  description:
    'Blocks burst from the press that triggered it, or else from the centre, and fall out of sight.',
  settings: {
    force: {
      default: 0.35,
      min: 0,
      max: 2,
      unit: 'length',
      description: 'How far the burst throws blocks, as a length.',
    },
  },
  shader,
});
