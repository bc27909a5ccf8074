// Finds the parts of a model that are opaque enough to become blocks. Only those decide its size and its middle.
import { BATCH_SIZE, inBatches, type YieldIfDue } from './batches.js';
import type { Geometry } from './geometry.js';
import { Lattice } from './lattice.js';
import { BLEND_CUTOFFS, type Paint } from './paint.js';
import type { Part } from './parts.js';
import { Triangle } from './triangle.js';

/** Alpha is read this many times along the model's longest side, unless that makes too many readings in all. */
const READINGS_PER_SIDE = 256;
const MAX_READINGS = 2_000_000;

export const CLEAR = 1;
const PARTLY_CLEAR = 2;

export interface Solid {
  /** For each triangle, `CLEAR`, `PARTLY_CLEAR`, or 0 if all of it is solid. */
  clearness: Uint8Array;
  /** The x, y and z of points on the outline of what is solid in the triangles that are partly clear. */
  outline: number[];
  /** The share that is solid, of the area of all triangles that are not clear. */
  share: number;
}

/**
 * Gives the paints the strictest cutoffs that leave something of the model. Returns `undefined` if the whole model
 * counts, because it is opaque, or because nothing of it shows at all.
 */
export async function findSolid(
  parts: Part[],
  paints: Map<Geometry, Paint>,
  { shown, size }: { shown: Uint32Array; size: number[] },
  yieldIfDue: YieldIfDue,
): Promise<Solid | undefined> {
  if ([...paints.values()].every(({ isOpaque }) => isOpaque)) return undefined;
  const reader = new AlphaReader(parts, paints);
  await reader.chooseSpacing(shown, Math.max(...size), yieldIfDue);
  for (const cutoffs of BLEND_CUTOFFS) {
    for (const paint of paints.values()) paint.blendCutoffs = cutoffs;
    const solid = await reader.read(shown, yieldIfDue);
    if (solid) return solid;
  }
  return undefined;
}

/** Reads the alpha of triangles at evenly spaced points. */
class AlphaReader {
  readonly #triangle: Triangle;
  readonly #lattice: Lattice;
  readonly #paints: Map<Geometry, Paint>;
  readonly #triangleCount: number;
  readonly #color = new Uint8Array(4);
  #spacing = 1;

  constructor(parts: Part[], paints: Map<Geometry, Paint>) {
    this.#triangle = new Triangle(parts);
    this.#lattice = new Lattice(this.#triangle);
    this.#paints = paints;
    this.#triangleCount = parts.at(-1)!.endTriangle;
  }

  async chooseSpacing(shown: Uint32Array, longestSide: number, yieldIfDue: YieldIfDue): Promise<void> {
    let squares = 0;
    await inBatches(shown.length, yieldIfDue, (index) => {
      squares += this.#lengthToRead(this.#moveTo(shown[index])) ** 2 / 2;
    });
    this.#spacing = Math.max(longestSide / READINGS_PER_SIDE, Math.sqrt(squares / MAX_READINGS));
  }

  /** Returns `undefined` if too little is solid to have a size. */
  async read(shown: Uint32Array, yieldIfDue: YieldIfDue): Promise<Solid | undefined> {
    const clearness = new Uint8Array(this.#triangleCount);
    const outline: number[] = [];
    let [area, solidArea, solidPoints, work] = [0, 0, 0, 0];
    for (const id of shown) {
      const paint = this.#moveTo(id);
      const rows = Math.ceil(this.#lengthToRead(paint) / this.#spacing) || 1;
      const outlineStart = outline.length;
      let found = 0;
      for (let row = 0; row < rows; row++) {
        found += paint.isOpaque ? 1 : this.#readRow(paint, row, rows, outline);
        if ((work += rows - row) < BATCH_SIZE) continue;
        work = 0;
        await yieldIfDue();
      }
      const share = found / ((rows * (rows + 1)) / 2);
      if (share === 1) outline.length = outlineStart;
      else clearness[id] = found ? PARTLY_CLEAR : CLEAR;
      if (found) area += this.#triangle.area;
      solidArea += share * this.#triangle.area;
      solidPoints += share === 1 && this.#triangle.area ? 3 : found;
    }
    return solidPoints > 1 ? { clearness, outline, share: solidArea / area || 1 } : undefined;
  }

  #moveTo(id: number): Paint {
    this.#triangle.moveTo(id);
    return this.#paints.get(this.#triangle.part.geometry)!;
  }

  /** Returns the triangle's longest edge, or 0 if one reading holds for all of it. */
  #lengthToRead(paint: Paint): number {
    return paint.isOpaque || paint.isOneColor(this.#triangle) ? 0 : this.#lattice.fit();
  }

  /** Counts the solid points of a row, and adds the first and the last of them to the outline. */
  #readRow(paint: Paint, row: number, rows: number, outline: number[]): number {
    const triangle = this.#triangle;
    const { weights, corners } = triangle;
    const level = paint.levelFor(triangle, Math.min(this.#spacing, Math.sqrt(triangle.area)));
    const pick = (column: number): void => {
      weights[1] = (column + 1 / 3) / rows;
      weights[2] = (row + 1 / 3) / rows;
      weights[0] = 1 - weights[1] - weights[2];
    };
    let [count, first, last] = [0, 0, 0];
    for (let column = 0; column < rows - row; column++) {
      pick(column);
      paint.writeColor(triangle, level, this.#color, 0);
      if (!this.#color[3]) continue;
      if (!count++) first = column;
      last = column;
    }
    for (const column of count ? [first, last] : []) {
      pick(column);
      for (let axis = 0; axis < 3; axis++)
        outline.push(
          weights[0] * corners[axis] + weights[1] * corners[3 + axis] + weights[2] * corners[6 + axis],
        );
    }
    return count;
  }
}
