import { clamp } from '../util/math.js';
import type { Press } from './effect.js';
import { defineEffect } from './registry.js';
import shader from './ripple.wgsl';

/** A ring has faded out when it reaches this radius. ripple.wgsl has the same constant. */
const LAST_RADIUS = 1.5;
/** The uniforms have room for this many rings. Each is packed into two floats, which hold 24 bits exactly. */
const RINGS = 6;

function packed({ x, y, seconds, strength }: Press, speed: number): number[] {
  const [across, up] = [x, y].map((length) => clamp(Math.round((length + 2) * 1024), 0, 4095));
  const radius = Math.round(clamp((seconds * speed) / LAST_RADIUS) * 65535);
  return [across * 4096 + up, radius * 256 + clamp(Math.round(strength * 50), 0, 255)];
}

defineEffect({
  name: 'ripple',
  kind: 'live',
  description: 'A ring runs out from each press, and from each call of `pulse()`. Six can run at once.',
  settings: {
    height: {
      default: 0.075,
      min: 0,
      max: 1,
      unit: 'share',
      description: 'How high a ring raises blocks, as a length.',
    },
    speed: {
      default: 0.55,
      min: 0.01,
      max: 10,
      unit: 'share',
      description: 'Lengths that a ring runs each second.',
    },
    width: {
      default: 0.13,
      min: 0.01,
      max: 1,
      unit: 'share',
      description: 'From one crest of a ring to the next, as a length.',
    },
  },
  shader,
  reads: ['presses'],
  calmSeconds: ({ speed }) => LAST_RADIUS / speed,
  uniforms: ({ speed }, { presses }) =>
    Object.fromEntries(
      presses.slice(-RINGS).flatMap((press, ring) => {
        const [place, state] = packed(press, speed);
        return [
          [`place${'ABCDEF'[ring]}`, place],
          [`state${'ABCDEF'[ring]}`, state],
        ];
      }),
    ),
});
