import { Failure } from '../util/failure.js';
import { inBatches, type YieldIfDue } from './batches.js';
import type { Part } from './parts.js';
import { Triangle } from './triangle.js';

export interface Bounds {
  /** The indices of the triangles that are visible. */
  shown: Uint32Array;
  centre: number[];
  size: number[];
}

export async function measureBounds(parts: Part[], yieldIfDue: YieldIfDue): Promise<Bounds> {
  const shown = new Uint32Array(parts.at(-1)?.endTriangle ?? 0);
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  const triangle = new Triangle(parts);
  let count = 0;
  await inBatches(shown.length, yieldIfDue, (id) => {
    triangle.moveTo(id);
    if (!triangle.isShown) return;
    shown[count++] = id;
    for (let index = 0; index < 9; index++) {
      low[index % 3] = Math.min(low[index % 3], triangle.corners[index]);
      high[index % 3] = Math.max(high[index % 3], triangle.corners[index]);
    }
  });
  const size = high.map((end, axis) => end - low[axis]);
  if (!(Math.max(...size) > 0)) {
    throw new Failure(
      'unsupported',
      'The model has no triangles to show. Export it with its meshes included.',
    );
  }
  return { shown: shown.subarray(0, count), centre: low.map((start, axis) => start + size[axis] / 2), size };
}
