import { type Accessor, MathUtils, type Primitive } from '@gltf-transform/core';
import { FAN, POINTS, STRIP, triangleCount, TRIANGLES } from './inspect.js';
import { inBatches, type YieldIfDue } from './batches.js';

/** An attribute as it is stored. `scale` turns quantized values into real ones. */
export interface Channel {
  values: ArrayLike<number>;
  size: number;
  scale: number;
}

/** A primitive as a plain list of triangles, shared by all its instances. */
export interface Geometry {
  primitive: Primitive;
  /** Three vertex indices a triangle. */
  corners: Uint32Array;
  /** For each triangle, a bit for each corner whose vertex no earlier corner has used. */
  newCorners: Uint8Array;
  isPoints: boolean;
  position: Channel;
  normal?: Channel;
  color?: Channel;
}

export function channelOf(accessor: Accessor | null): Channel | undefined {
  const values = accessor?.getArray();
  if (!accessor || !values) return undefined;
  const scale = accessor.getNormalized() ? MathUtils.decodeNormalizedInt(1, accessor.getComponentType()) : 1;
  return { values, size: accessor.getElementSize(), scale };
}

export async function readGeometry(
  primitive: Primitive,
  yieldIfDue: YieldIfDue,
): Promise<Geometry | undefined> {
  const position = channelOf(primitive.getAttribute('POSITION'));
  if (!position) return undefined;
  const mode = primitive.getMode();
  const indices = primitive.getIndices()?.getArray();
  const vertexCount = position.values.length / position.size;
  const count = triangleCount(mode, indices?.length ?? vertexCount);
  if (!count) return undefined;

  const corners = new Uint32Array(3 * count);
  const newCorners = new Uint8Array(count);
  const used = new Uint8Array(vertexCount);
  await inBatches(count, yieldIfDue, (triangle) => {
    for (let corner = 0; corner < 3; corner++) {
      const place = placeOf(mode, triangle, corner);
      const vertex = indices ? indices[place] : place;
      if (!(vertex < vertexCount)) throw new RangeError(`it uses vertex ${vertex} of ${vertexCount}`);
      corners[3 * triangle + corner] = vertex;
      if (!used[vertex]) newCorners[triangle] |= 1 << corner;
      used[vertex] = 1;
    }
  });
  const normal = channelOf(primitive.getAttribute('NORMAL'));
  const color = channelOf(primitive.getAttribute('COLOR_0'));
  return { primitive, corners, newCorners, isPoints: mode === POINTS, position, normal, color };
}

/** Where in the index list a triangle's corner is. */
function placeOf(mode: number, triangle: number, corner: number): number {
  if (mode === TRIANGLES) return 3 * triangle + corner;
  // Every other triangle of a strip is wound the other way.
  if (mode === STRIP) return triangle + (triangle % 2 && corner ? 3 - corner : corner);
  if (mode === FAN) return corner && triangle + corner;
  return triangle;
}
