import { inBatches, type YieldIfDue } from './batches.js';
import { measureBounds } from './bounds.js';
import type { Geometry } from './geometry.js';
import type { Paint } from './paint.js';
import type { Part } from './parts.js';
import { findSolid } from './solid.js';
import { Triangle } from './triangle.js';

const BITS_PER_AXIS = 10;
const CELLS_PER_AXIS = 1 << BITS_PER_AXIS;

/** A model, measured for sampling. Lengths and areas are after `scale`. */
export interface Surface {
  parts: Part[];
  /** The indices of the triangles, sorted so that neighbours are close together. */
  order: Uint32Array;
  /** For each triangle, its area, and the number of its vertices that no earlier triangle has used. */
  areas: Float32Array;
  vertexCounts: Uint8Array;
  /** These say what is clear, as in `Solid`. The middle, the size and the radius are those of the rest. */
  clearness?: Uint8Array;
  solidShare: number;
  centre: number[];
  scale: number;
  size: number[];
  radius: number;
}

export async function measureSurface(
  parts: Part[],
  paints: Map<Geometry, Paint>,
  yieldIfDue: YieldIfDue,
): Promise<Surface> {
  const whole = await measureBounds(parts, yieldIfDue);
  const solid = await findSolid(parts, paints, whole, yieldIfDue);
  const { shown, centre, size } = solid ? await measureBounds(parts, yieldIfDue, solid) : whole;
  const { clearness, outline = [], share: solidShare = 1 } = solid ?? {};
  const total = parts.at(-1)!.endTriangle;
  const keys = new Uint32Array(total);
  const areas = new Float32Array(total);
  const vertexCounts = new Uint8Array(total);
  const longest = Math.max(...size);
  const triangle = new Triangle(parts);
  const { corners } = triangle;
  const cellOn = (axis: number): number => {
    const middle = (corners[axis] + corners[3 + axis] + corners[6 + axis]) / 3;
    return ((middle - centre[axis]) / longest + 0.5) * (CELLS_PER_AXIS - 1);
  };

  let radiusSquared = 0;
  const reach = (points: ArrayLike<number>, index: number): void => {
    const squared = (points[3 * index] - centre[0]) ** 2 + (points[3 * index + 2] - centre[2]) ** 2;
    radiusSquared = Math.max(radiusSquared, squared);
  };
  await inBatches(outline.length / 3, yieldIfDue, (index) => reach(outline, index));
  await inBatches(shown.length, yieldIfDue, (index) => {
    const id = shown[index];
    triangle.moveTo(id);
    for (let corner = 0; corner < 3; corner++) {
      if (!clearness?.[id]) reach(corners, corner);
      vertexCounts[id] += (triangle.newCorners >> corner) & 1;
    }
    areas[id] = triangle.area / longest ** 2;
    keys[id] = mortonKey(cellOn(0), cellOn(1), cellOn(2));
  });

  const radius = Math.sqrt(radiusSquared);
  const scale = 0.5 / Math.max(radius, size[1] / 2);
  await inBatches(total, yieldIfDue, (id) => (areas[id] *= (longest * scale) ** 2));
  const order = await sortByKey(shown, keys, yieldIfDue);
  const scaledSize = size.map((length) => length * scale);
  return {
    parts,
    order,
    areas,
    vertexCounts,
    clearness,
    solidShare,
    centre,
    scale,
    size: scaledSize,
    radius: radius * scale,
  };
}

/** Interleaves the bits of a cell's place, so that near cells mostly get near keys. */
function mortonKey(x: number, y: number, z: number): number {
  let key = 0;
  for (let bit = BITS_PER_AXIS - 1; bit >= 0; bit--) {
    key = (key << 3) | (((y >> bit) & 1) << 2) | (((x >> bit) & 1) << 1) | ((z >> bit) & 1);
  }
  return key;
}

/** A radix sort: unlike `sort`, it takes linear time and can pause. */
async function sortByKey(ids: Uint32Array, keys: Uint32Array, yieldIfDue: YieldIfDue): Promise<Uint32Array> {
  let sorted: Uint32Array = new Uint32Array(ids.length);
  for (let shift = 0; shift < 3 * BITS_PER_AXIS; shift += BITS_PER_AXIS) {
    const digitOf = (index: number): number => (keys[ids[index]] >> shift) & (CELLS_PER_AXIS - 1);
    const starts = new Uint32Array(CELLS_PER_AXIS + 1);
    await inBatches(ids.length, yieldIfDue, (index) => starts[digitOf(index) + 1]++);
    for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
    await inBatches(ids.length, yieldIfDue, (index) => (sorted[starts[digitOf(index)]++] = ids[index]));
    [ids, sorted] = [sorted, ids];
  }
  return ids;
}
