import { Failure } from '../util/failure.js';
import { inBatches, type YieldIfDue } from './batches.js';
import type { Part } from './parts.js';
import { CLEAR, type Solid } from './solid.js';
import { Triangle } from './triangle.js';

export interface Bounds {
  /** The indices of the triangles that are visible. */
  shown: Uint32Array;
  centre: number[];
  size: number[];
}

/** With `solid`, this leaves out what is clear. */
export async function measureBounds(parts: Part[], yieldIfDue: YieldIfDue, solid?: Solid): Promise<Bounds> {
  const shown = new Uint32Array(parts.at(-1)?.endTriangle ?? 0);
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  const triangle = new Triangle(parts);
  const include = (position: number, axis: number): void => {
    low[axis] = Math.min(low[axis], position);
    high[axis] = Math.max(high[axis], position);
  };
  let count = 0;
  await inBatches(shown.length, yieldIfDue, (id) => {
    triangle.moveTo(id);
    if (!triangle.isShown || solid?.clearness[id] === CLEAR) return;
    shown[count++] = id;
    if (solid?.clearness[id]) return;
    for (let index = 0; index < 9; index++) include(triangle.corners[index], index % 3);
  });
  const outline = solid?.outline ?? [];
  await inBatches(outline.length, yieldIfDue, (index) => include(outline[index], index % 3));
  const size = high.map((end, axis) => end - low[axis]);
  if (!(Math.max(...size) > 0)) {
    throw new Failure(
      'unsupported',
      'The model has no triangles to show. Export it with its meshes included.',
    );
  }
  return { shown: shown.subarray(0, count), centre: low.map((start, axis) => start + size[axis] / 2), size };
}
