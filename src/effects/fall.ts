// The settings and the arithmetic that the effects in which blocks fall have in common.
import type { EffectContext, EffectValues } from './effect.js';

/** With a restitution of 1, blocks would bounce for ever, and a collapse could never end. */
const MAX_RESTITUTION = 0.98;

export const FALL_SETTINGS = {
  strength: {
    default: 2.5,
    min: 0.01,
    max: 50,
    attribute: 'gravity-strength',
    description: 'The acceleration of falling blocks, in lengths a second squared.',
  },
  stagger: {
    default: 0.6,
    min: 0,
    max: 30,
    unit: 'seconds',
    attribute: 'gravity-stagger',
    description: 'Seconds over which blocks let go, bottom first.',
  },
  restitution: {
    default: 0.35,
    min: 0,
    max: 1,
    unit: 'share',
    attribute: 'restitution',
    description: 'The share of its speed that a block keeps in a bounce.',
  },
  sleepThreshold: {
    default: 0.08,
    min: 0,
    max: 10,
    attribute: 'sleep-threshold',
    description: 'A block that would bounce more slowly than this, in lengths a second, sleeps.',
  },
  heapHeight: {
    default: 'auto',
    min: 0,
    max: 1,
    unit: 'length',
    options: ['auto'],
    attribute: 'heap-height',
    description: "The most that the heap rises, as a length. `auto` is a quarter of the picture's height.",
  },
} as const;

type Fall = EffectValues<typeof FALL_SETTINGS>;

export function fallUniforms(
  { restitution, heapHeight }: Fall,
  { height }: EffectContext,
): Record<string, number> {
  return {
    restitution: Math.min(restitution, MAX_RESTITUTION),
    heapHeight: typeof heapHeight === 'number' ? heapHeight : height / 4,
  };
}

/**
 * The seconds from when the first block starts to fall until the last one, which falls from the height `drop`, lies
 * still.
 */
export function fallSeconds(settings: Fall, drop: number, slideFalls: number): number {
  const { strength, stagger, sleepThreshold } = settings;
  const restitution = Math.min(settings.restitution, MAX_RESTITUTION);
  const fall = Math.sqrt((2 * drop) / strength);
  let seconds = fall;
  let speed = fall * strength;
  while ((speed *= restitution) >= Math.max(sleepThreshold, 1e-4)) seconds += (2 * speed) / strength;
  return stagger + Math.max(seconds, fall * slideFalls);
}
