import { DEGREES, either, keyword, number, SECONDS, SHARE, type Values, whole } from '../util/setting.js';

export const TIMED_EFFECTS = ['assemble', 'gather', 'collapse', 'dissolve', 'morph', 'hold'] as const;
export const LIVE_EFFECTS = ['magnet', 'wave', 'gravity', 'flow', 'spray'] as const;
export type TimedEffect = (typeof TIMED_EFFECTS)[number];

/** A setting that is named like a member of its effect's WGSL struct reaches the shader by itself. */
export const EFFECT_SETTINGS = {
  /** How far from home blocks start, as a length. */
  assembleSpread: number(0.45, 0, 2, SHARE),
  /** The share of the step over which blocks set off, bottom first. */
  assembleStagger: number(0.6, 0, 1, SHARE),
  /** The radius of the disc that blocks start on, as a length. */
  gatherRadius: number(0.45, 0, 2, SHARE),
  /** How much the speeds of blocks differ. */
  gatherVariance: number(0.75, 0, 1, SHARE),
  /** The way that the front sweeps, in degrees anticlockwise from rightward. */
  dissolveAngle: number(15, -360, 360, DEGREES),
  /** How far from a pointer blocks are moved, as a length. */
  magnetRadius: number(0.13, 0.001, 2, SHARE),
  /** How hard a pointer pushes. A negative value pulls. */
  magnetStrength: number(1, -10, 10, SHARE),
  /** Seconds that blocks take to come home. */
  magnetReturn: number(1.2, 0.01, 30, SECONDS),
  /** The height of the crests, as a length. */
  waveAmplitude: number(0.05, 0, 1, SHARE),
  /** Crests along the picture's longer side. */
  waveFrequency: number(2.5, 0, 100),
  /** Crests that pass a point each second. A negative value turns the wave round. */
  waveSpeed: number(0.35, -20, 20),
  /** The acceleration of falling blocks, in lengths a second squared. */
  gravityStrength: number(2.5, 0.01, 50),
  /** Seconds over which blocks let go, bottom first. */
  gravityStagger: number(0.6, 0, 30, SECONDS),
  /** The share of its speed that a block keeps in a bounce. */
  restitution: number(0.35, 0, 1, SHARE),
  /** A block that would bounce more slowly than this, in lengths a second, sleeps. */
  sleepThreshold: number(0.08, 0, 10),
  /** The most that the heap rises, as a length. `auto` is a quarter of the picture's height. */
  heapHeight: either(keyword('auto'), number(0, 0, 1, SHARE)),
  /** Voxels along each side of the field. */
  flowResolution: whole(number(16, 2, 64)),
  /** The size of the swirls, as a length. */
  flowScale: number(0.8, 0.01, 20, SHARE),
  /** How fast the field changes. */
  flowSpeed: number(0.15, -20, 20),
  /** How far the field carries blocks, as a length. A negative value turns it round. */
  flowStrength: number(0.12, -2, 2, SHARE),
  /** Seconds that the spring takes to bring blocks home. */
  flowReturn: number(1.5, 0.01, 30, SECONDS),
  /** The share of the blocks that are in the air. */
  sprayRate: number(0.05, 0, 1, SHARE),
  /** Seconds from a block's leaving home to its being back. */
  sprayLife: number(2.2, 0.05, 60, SECONDS),
  /** How fast blocks are thrown, in lengths a second. */
  spraySpeed: number(0.25, 0, 10, SHARE),
  /** The acceleration of thrown blocks, in lengths a second squared. A negative value makes them rise. */
  sprayGravity: number(0.4, -20, 20),
};

export type EffectSettings = Values<typeof EFFECT_SETTINGS>;
