import { defineEffect } from './registry.js';
import shader from './magnet.wgsl';

defineEffect({
  name: 'magnet',
  kind: 'force',
  description: 'Each pointer pushes nearby blocks away, and they ease back.',
  settings: {
    radius: {
      default: 0.13,
      min: 0.001,
      max: 2,
      unit: 'length',
      leastPixels: 30,
      description:
        'How far from a pointer blocks are moved, as a length. On a small picture, the default reaches up to 30px.',
    },
    strength: {
      default: 1,
      min: -10,
      max: 10,
      unit: 'share',
      description: 'How hard a pointer pushes. A negative value pulls.',
    },
    return: {
      default: 1.2,
      min: 0.01,
      max: 30,
      unit: 'seconds',
      description: 'Seconds that blocks take to come home.',
    },
  },
  shader,
  reads: ['pointers'],
  radius: ({ radius }) => radius,
  reach: ({ radius, strength }) => 2 * radius * Math.abs(strength),
  returnSeconds: (settings) => settings.return,
});
