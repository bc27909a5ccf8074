// The shape that a mesh has at rest: its morph targets at their default weights, then its skin.
import type { mat4 as Matrix } from '@gltf-transform/core';
import { mat3, mat4 } from 'gl-matrix';
import { inBatches, type YieldIfDue } from './batches.js';
import { type Channel, channelOf, type Geometry } from './geometry.js';

export async function morph(
  geometry: Geometry,
  weights: number[],
  yieldIfDue: YieldIfDue,
): Promise<Geometry> {
  const targets = geometry.primitive.listTargets();
  const moved = async (base: Channel, semantic: string): Promise<Channel> => {
    const shifts = targets.flatMap((target, index) => {
      const shift = weights[index] && channelOf(target.getAttribute(semantic));
      return shift ? { ...shift, scale: shift.scale * weights[index] } : [];
    });
    if (!shifts.length) return base;
    const values = new Float32Array(base.values.length);
    for (const { values: added, size, scale } of [base, ...shifts]) {
      await inBatches(values.length / base.size, yieldIfDue, (vertex) => {
        for (let component = 0; component < Math.min(size, base.size); component++)
          values[base.size * vertex + component] += added[size * vertex + component] * scale;
      });
    }
    return { values, size: base.size, scale: 1 };
  };
  const { position, normal, color } = geometry;
  return {
    ...geometry,
    position: await moved(position, 'POSITION'),
    normal: normal && (await moved(normal, 'NORMAL')),
    color: color && (await moved(color, 'COLOR_0')),
  };
}

/**
 * Applies a skin. Each matrix in `joints` takes a vertex from the bind pose to the scene. A vertex with no weights
 * follows the first joint.
 */
export async function skin(geometry: Geometry, joints: Matrix[], yieldIfDue: YieldIfDue): Promise<Geometry> {
  const { position, normal } = geometry;
  const influences = influencesOf(geometry);
  const count = position.values.length / position.size;
  const positions = new Float64Array(3 * count);
  const normals = normal && new Float32Array(3 * count);
  const matrix = mat4.identity([]);
  const normalMatrix = mat3.identity([]);
  await inBatches(count, yieldIfDue, (vertex) => {
    let total = 0;
    mat4.multiplyScalar(matrix, joints[0], 0);
    for (const [indices, weights] of influences) {
      for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
        const weight = weights.values[at];
        if (!weight) continue;
        const joint = joints[indices.values[at]];
        if (!joint) throw new RangeError(`it uses joint ${indices.values[at]} of ${joints.length}`);
        mat4.multiplyScalarAndAdd(matrix, matrix, joint, weight);
        total += weight;
      }
    }
    // Rounded weights don't quite add up to one.
    mat4.multiplyScalar(matrix, total ? matrix : joints[0], total ? 1 / total : 1);
    for (let axis = 0; axis < 3; axis++)
      positions[3 * vertex + axis] = rowTimes(matrix, 4, axis, position, vertex) + matrix[12 + axis];
    if (!normals || !mat3.normalFromMat4(normalMatrix, matrix)) return;
    for (let axis = 0; axis < 3; axis++)
      normals[3 * vertex + axis] = rowTimes(normalMatrix, 3, axis, normal, vertex);
  });
  return {
    ...geometry,
    position: { values: positions, size: 3, scale: 1 },
    normal: normals && { values: normals, size: 3, scale: 1 },
  };
}

/** The joints of each vertex and their weights, in sets of four. */
function influencesOf({ primitive }: Geometry): [Channel, Channel][] {
  const sets: [Channel, Channel][] = [];
  for (;;) {
    const indices = channelOf(primitive.getAttribute(`JOINTS_${sets.length}`));
    const weights = channelOf(primitive.getAttribute(`WEIGHTS_${sets.length}`));
    if (!indices || !weights) return sets;
    sets.push([indices, weights]);
  }
}

function rowTimes(
  matrix: ArrayLike<number>,
  rows: number,
  row: number,
  { values, size, scale }: Channel,
  vertex: number,
): number {
  let sum = 0;
  for (let axis = 0; axis < 3; axis++) sum += matrix[rows * axis + row] * values[size * vertex + axis];
  return sum * scale;
}
