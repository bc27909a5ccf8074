// All that the solver needs to know besides the bodies, as the texels that solver.wgsl reads.
import type { Bodies } from './bodies.js';
import { FIRST_OBSTACLE, FIRST_POINTER, GONE, MAX_OBSTACLES } from './constants.js';

export const SCENE_TEXELS = FIRST_OBSTACLE + 3 * MAX_OBSTACLES;
export const MAX_POINTERS = FIRST_OBSTACLE - FIRST_POINTER;
/** With no damping at all, a heap would never come to rest. */
const MAX_RESTITUTION = 0.9;

/** Its middle and half its size. It is a box with round corners, unless it has a field of distances. */
export interface Obstacle {
  box: number[];
  /** Clockwise from the top left. */
  radii?: number[];
  /** Where its distances start, their columns and rows, and the side of a texel. */
  field?: number[];
}

/** Lengths are in sides of a cube, from the middle of the box, with y up. */
export interface Scene {
  /** In sides a second squared. */
  gravity: number;
  friction: number;
  restitution: number;
  /** Half the size of the box that holds the bodies, if one does. */
  walls?: number[];
  /** A body that falls below this is gone. */
  bottom: number;
  obstacles: Obstacle[];
  /** For each pointer: x and y now, and at the last run. */
  pointers: number[][];
  pointerRadius: number;
  pointerStrength: number;
  /** Bodies between this left and right, and above this height, may not sleep until this step. */
  woken: number[];
  /** The distance from the eye to the picture, in the scene's units. */
  eye: number;
  /** The progress at which blocks are wholly where their bodies are. */
  peak: number;
}

/** The damping ratio of a contact that gives this bounce. A contact never pulls, which the usual formula ignores. */
function dampingFor(restitution: number): number {
  const bounceOf = (ratio: number): number => {
    const rest = Math.sqrt(1 - ratio * ratio);
    return Math.exp((-ratio / rest) * (Math.PI - Math.atan2(2 * ratio * rest, 1 - 2 * ratio * ratio)));
  };
  let ratio = 0.5;
  for (let stride = 0.25; stride > 1e-3; stride /= 2)
    ratio += bounceOf(ratio) > Math.min(restitution, MAX_RESTITUTION) ? stride : -stride;
  return ratio;
}

export function describe(
  scene: Scene,
  { places, stepSeconds, back, front, slab, side, toScene }: Bodies,
  { clock, steps, grid }: { clock: number; steps: number; grid: number[] },
): Float32Array {
  const { pointers, obstacles, walls: [across, down] = [GONE, GONE] } = scene;
  const texels = new Float32Array(SCENE_TEXELS * 4);
  const settings = [
    [scene.gravity * stepSeconds ** 2, scene.friction, dampingFor(scene.restitution), places[3]],
    [-across, -down, back, scene.bottom],
    [across, GONE, front, stepSeconds],
    [...grid, scene.eye],
    [clock, Math.max(steps, 1), side, scene.peak],
    [pointers.length, scene.pointerRadius, scene.pointerStrength, obstacles.length],
    scene.woken,
    toScene,
    slab,
  ];
  texels.set(settings.flat());
  texels.set(pointers.flat(), FIRST_POINTER * 4);
  const none = [0, 0, 0, 0];
  texels.set(
    obstacles.flatMap(({ box, field = none, radii = none }) => [...box, ...field, ...radii]),
    FIRST_OBSTACLE * 4,
  );
  return texels;
}
