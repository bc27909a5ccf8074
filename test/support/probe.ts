// One block, alone in its picture, whose place on screen is compared with a formula's.
import { expect } from '@open-wc/testing';
import { mount } from './element.js';
import { picture } from './pictures.js';
import { coverage, frameOf } from './pixels.js';

export const GRID = 64;
export const PIXELS = 384;
export const CELL = 1 / GRID;

/** As random.wgsl. */
export function random(id: number, salt = 0, seed = 0) {
  return [0, 1, 2, 3].map((lane) => {
    let bits = lane + id * 4 + Math.imul(seed * 1024 + salt, 0x9e3779b9);
    bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
    return (bits >>> 8) / 2 ** 24;
  });
}

export const clamp01 = (value: number) => Math.min(Math.max(value, 0), 1);
export const staggered = (progress, order, share) => clamp01((progress - order * share) / (1 - share));
export const smooth = (t: number) => t * t * (3 - 2 * t);
export const plus = (a: number[], b: number[], times = 1) => a.map((value, axis) => value + b[axis] * times);
export const between = (a: number[], b: number[], t: number) => plus(a, plus(b, a, -1), t);

/** The eye is two picture widths away. */
export const project = ([x, y, z]: number[]) =>
  [0.5 + x / (1 - z / 2), 0.5 - y / (1 - z / 2)].map((at) => at * PIXELS);

export async function probe(column: number, row: number, attributes = {}) {
  const src = picture(GRID, GRID, (x, y) => [255, 255, 255, x === column && y === row ? 255 : 0]);
  const element = await mount({
    src,
    grid: GRID,
    width: PIXELS,
    bleed: 0,
    shadow: 0,
    trigger: 'manual',
    ...attributes,
  });
  const place = [(column + 0.5) / GRID, 1 - (row + 0.5) / GRID];
  const seen = async () => coverage(await frameOf(element));
  return {
    element,
    id: row * GRID + column,
    dice: random(row * GRID + column, 0, element.seed),
    /** From 0 at the bottom left to 1. */
    place,
    home: [place[0] - 0.5, place[1] - 0.5, -CELL / 2],
    seen,
    async expectAt(point: number[], note = '', tolerancePixels = 0.75) {
      const [{ x, y }, [wantedX, wantedY]] = [await seen(), project(point)];
      expect(
        Math.hypot(x - wantedX, y - wantedY),
        `${note}: ${[x, y]} for ${[wantedX, wantedY]}`,
      ).to.be.below(tolerancePixels);
    },
  };
}
