import shader from './flip.wgsl';
import { defineEffect } from './registry.js';

defineEffect({
  name: 'flip',
  kind: 'changing',
  description: 'Each block turns over where it is, with the next source on its back.',
  shader,
  pairing: 'cells',
});
