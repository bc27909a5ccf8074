import { inBatches, type YieldIfDue } from '../batches.js';
import { type Grid, neighborOffset, OUTSIDE } from './grid.js';
import type { Pieces } from './pieces.js';

/** A surface that lies a tenth of a cell above another counts about three times as much as that one. */
const HEIGHT_PREFERENCE = 12;
/** A surface that faces into the model has a small weight. It isn't zero, because a mesh may be wound the wrong way. */
const INWARD_WEIGHT = 0.002;
/** The points of a point cloud have no area, but must still colour their cell. */
const MIN_AREA = 1e-12;
/** The sums are red, green, blue and alpha. Every piece is opaque, so the sum of alpha also gives the total weight. */
const SUMS_PER_BLOCK = 4;

const OFFSETS = Int8Array.from({ length: 27 * 3 }, (_, at) => neighborOffset(Math.floor(at / 3), at % 3));

/** The mean colour of the surface in each cell, by area, favouring what would be seen from outside. */
export async function paintCells(
  cells: number[],
  grid: Grid,
  pieces: Pieces,
  yieldIfDue: YieldIfDue,
): Promise<Uint8Array> {
  const outward = await outwardDirections(cells, grid, yieldIfDue);
  const sums = new Float32Array(SUMS_PER_BLOCK * cells.length);
  const { color, triangle } = pieces;
  await pieces.forEach(yieldIfDue, () => {
    const block = findSorted(cells, pieces.cell);
    if (block < 0) return;
    pieces.measure();
    if (!color[3]) return;
    let facing = 0;
    for (let axis = 0; axis < 3; axis++) facing += triangle.normal[axis] * outward[3 * block + axis];
    const lift = HEIGHT_PREFERENCE * pieces.heightInCell();
    const preference = facing < 0 ? INWARD_WEIGHT * Math.exp(-lift) : Math.exp(lift);
    const weight = Math.max(pieces.area, MIN_AREA) * preference;
    const at = SUMS_PER_BLOCK * block;
    for (let channel = 0; channel < 4; channel++) sums[at + channel] += weight * color[channel];
  });

  const colors = new Uint8Array(4 * cells.length);
  await inBatches(cells.length, yieldIfDue, (block) => {
    const at = SUMS_PER_BLOCK * block;
    const divisor = sums[at + 3] / 255;
    for (let channel = 0; channel < 4; channel++) {
      colors[4 * block + channel] = sums[at + channel] / divisor + 0.5;
    }
  });
  return colors;
}

/** For each cell, the sum of the offsets to its neighbours outside the model. */
async function outwardDirections(cells: number[], grid: Grid, yieldIfDue: YieldIfDue): Promise<Int8Array> {
  const directions = new Int8Array(3 * cells.length);
  await inBatches(cells.length, yieldIfDue, (block) => {
    const outside = grid.neighborsWith(OUTSIDE, cells[block]);
    for (let bit = 0; bit < 27; bit++) {
      if (!((outside >> bit) & 1)) continue;
      for (let axis = 0; axis < 3; axis++) directions[3 * block + axis] += OFFSETS[3 * bit + axis];
    }
  });
  return directions;
}

/**
 * Finds a value by binary search, and returns its index or -1. A lookup table would take half a gigabyte for the
 * largest grid.
 */
function findSorted(values: number[], value: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return values[low] === value ? low : -1;
}
