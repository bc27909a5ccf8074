// With `magnet`, the pointers act on the bodies.
import type { Point, Size } from '../util/geometry.js';
import { MAX_POINTERS, type Scene } from './scene.js';

/** A plough is narrower than the magnet's field, which fades toward its edge. A magnet that gathers reaches farther. */
const [PLOUGH_SHARE, GATHER_SHARE] = [0.5, 1.5];
/** A pointer that rests lets go of what it has gathered after this long, so that the heap can sleep. */
const HOLD_SECONDS = 1.5;

export class Plough {
  #last = new Map<unknown, number[]>();
  #stillSeconds = 0;

  /** `size` is that of the box, in sides, and `side` is in lengths. */
  follow(
    seconds: number,
    given: Map<unknown, Point>,
    {
      effect,
      magnetRadius,
      magnetStrength,
    }: { effect: string; magnetRadius: number; magnetStrength: number },
    { width, height }: Size,
    side: number,
  ): Pick<Scene, 'pointers' | 'pointerRadius' | 'pointerStrength'> {
    const gathers = magnetStrength < 0;
    const shared = {
      pointerRadius: Math.max((magnetRadius * (gathers ? GATHER_SHARE : PLOUGH_SHARE)) / side, 1.5),
      pointerStrength: magnetStrength,
    };
    if (!seconds || !magnetStrength || !effect.split(' ').includes('magnet'))
      return { ...shared, pointers: [] };
    const now = new Map([...given].map(([id, { x, y }]) => [id, [(x - 0.5) * width, (0.5 - y) * height]]));
    const hasMoved = ([id, place]: [unknown, number[]]): boolean => `${place}` !== `${this.#last.get(id)}`;
    this.#stillSeconds = [...now].some(hasMoved) ? 0 : this.#stillSeconds + seconds;
    const acting = [...now].filter((pointer) =>
      gathers ? this.#stillSeconds < HOLD_SECONDS : hasMoved(pointer),
    );
    const pointers = acting
      .slice(0, MAX_POINTERS)
      .map(([id, place]) => [...place, ...(this.#last.get(id) ?? place)]);
    this.#last = now;
    return { ...shared, pointers };
  }
}
