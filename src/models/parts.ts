import { type mat4 as Matrix, MathUtils, type Node, type Primitive, type Scene } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { mat3, mat4 } from 'gl-matrix';
import type { Slice } from './batches.js';
import { type Geometry, readGeometry } from './geometry.js';

/** One geometry in one place. Triangles are numbered through all the parts of a model, in order. */
export interface Part {
  geometry: Geometry;
  matrix: Matrix;
  /** Null where the part is squashed flat. */
  normalMatrix: mat3 | null;
  isMirrored: boolean;
  firstTriangle: number;
  endTriangle: number;
}

// Plain arrays hold doubles, which a model far from the origin needs.
const identity = (): Matrix => mat4.identity([]) as Matrix;
const product = (left: Matrix, right: Matrix): Matrix => mat4.multiply([], left, right) as Matrix;

export async function listParts(scene: Scene, slice: Slice, withPoints: boolean): Promise<Part[]> {
  const worlds = new Map(scene.listChildren().map((node) => [node, node.getMatrix()]));
  for (const [node, world] of worlds) {
    await slice();
    if (node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() === false) worlds.delete(node);
    else for (const child of node.listChildren()) worlds.set(child, product(world, child.getMatrix()));
  }

  const geometries = new Map<Primitive, Geometry | undefined>();
  const parts: Part[] = [];
  for (const node of worlds.keys()) {
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      if (!geometries.has(primitive)) geometries.set(primitive, await readGeometry(primitive, slice));
      const geometry = geometries.get(primitive);
      if (!geometry || (geometry.isPoints && !withPoints)) continue;
      for (const matrix of placesOf(node, worlds)) {
        await slice();
        const firstTriangle = parts.at(-1)?.endTriangle ?? 0;
        parts.push({
          geometry,
          matrix,
          normalMatrix: mat3.normalFromMat4([], matrix),
          isMirrored: mat4.determinant(matrix) < 0,
          firstTriangle,
          endTriangle: firstTriangle + geometry.newCorners.length,
        });
      }
    }
  }
  return parts;
}

function* placesOf(node: Node, worlds: Map<Node, Matrix>): Generator<Matrix> {
  const world = bindPoseOf(node, worlds) ?? worlds.get(node)!;
  const instancing = node.getExtension<InstancedMesh>('EXT_mesh_gpu_instancing');
  const count = instancing?.listAttributes()[0]?.getCount();
  if (!count) return yield world;
  for (let index = 0; index < count; index++) {
    const read = <Value extends number[]>(name: string, value: Value): Value =>
      instancing?.getAttribute(name)?.getElement(index, value) ?? value;
    const local = MathUtils.compose(
      read('TRANSLATION', [0, 0, 0]),
      read('ROTATION', [0, 0, 0, 1]),
      read('SCALE', [1, 1, 1]),
      identity(),
    );
    yield product(world, local);
  }
}

/** A skinned mesh ignores its own node. In the bind pose every joint moves it alike, so the first will do. */
function bindPoseOf(node: Node, worlds: Map<Node, Matrix>): Matrix | undefined {
  const skin = node.getSkin();
  const joint = skin && worlds.get(skin.listJoints()[0]);
  if (!joint) return undefined;
  return product(joint, skin.getInverseBindMatrices()?.getElement(0, identity()) ?? identity());
}
