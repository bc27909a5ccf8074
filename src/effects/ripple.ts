import { clamp } from '../util/math.js';
import { defineEffect } from './registry.js';
import shader from './ripple.wgsl';

/** A ring has faded out when it reaches this radius. */
const LAST_RADIUS = 1.5;
const [MAX_RINGS, MAX_STRENGTH] = [6, 5];

defineEffect({
  name: 'ripple',
  kind: 'live',
  description: 'A ring runs out from each press, and from each call of `pulse()`. Six can run at once.',
  settings: {
    height: {
      default: 0.075,
      min: 0,
      max: 1,
      unit: 'length',
      description: 'How high a ring raises blocks, as a length.',
    },
    speed: {
      default: 0.55,
      min: 0.01,
      max: 10,
      unit: 'length',
      description: 'Lengths that a ring runs each second.',
    },
    width: {
      default: 0.13,
      min: 0.01,
      max: 1,
      unit: 'length',
      description: 'From one crest of a ring to the next, as a length.',
    },
  },
  shader,
  reads: ['presses'],
  calmSeconds: ({ speed }) => LAST_RADIUS / speed,
  data: ({ speed }, { presses }) => ({
    rings: presses
      .slice(-MAX_RINGS)
      .flatMap(({ x, y, seconds, strength }) => [
        x,
        y,
        seconds * speed,
        clamp(strength, 0, MAX_STRENGTH) * clamp(1 - (seconds * speed) / LAST_RADIUS),
      ]),
  }),
});
