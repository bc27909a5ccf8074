import { defineEffect } from './registry.js';
import shader from './morph.wgsl';

defineEffect({
  name: 'morph',
  kind: 'changing',
  description:
    'The blocks fly to the next source, wrapping round. The list of effects plays once for each source.',
  shader,
});
