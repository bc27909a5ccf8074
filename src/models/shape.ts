import type { YieldIfDue } from './batches.js';
import { measureBounds } from './bounds.js';
import type { Part } from './parts.js';
import { Triangle } from './triangle.js';

/** Unindexed triangles, centred and fitted into a unit cube with their proportions kept. */
export async function flattenShape(parts: Part[], yieldIfDue: YieldIfDue): Promise<Float32Array> {
  const { shown, centre, size } = await measureBounds(parts, yieldIfDue);
  const triangle = new Triangle(parts);
  const vertices = new Float32Array(18 * shown.length);
  shown.forEach((id, index) => {
    triangle.moveTo(id);
    for (let corner = 0; corner < 3; corner++) {
      triangle.pickCorner(corner);
      triangle.writePoint(vertices, 18 * index + 6 * corner, centre, 1 / Math.max(...size));
    }
  });
  return vertices;
}
