import { defineEffect } from './registry.js';

defineEffect({
  name: 'hold',
  kind: 'waiting',
  description: 'Nothing moves.',
});
