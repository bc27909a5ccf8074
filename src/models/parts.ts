import type { GLTF, mat4 as Matrix, Primitive } from '@gltf-transform/core';
import { mat3, mat4 } from 'gl-matrix';
import type { YieldIfDue } from './batches.js';
import { type Geometry, readGeometry } from './geometry.js';
import { instanceAttributes, morphWeights } from './inspect.js';
import { identity, localMatrix, type Place, placeNodes, product } from './nodes.js';
import { morph, skin } from './pose.js';
import type { Scene } from './scene.js';

/** One geometry in one place. Triangles are numbered through all the parts of a model, in order. */
export interface Part {
  geometry: Geometry;
  matrix: Matrix;
  /** This is null if the part is scaled to zero along some axis. */
  normalMatrix: mat3 | null;
  isMirrored: boolean;
  firstTriangle: number;
  endTriangle: number;
}

export async function listParts(scene: Scene, yieldIfDue: YieldIfDue, withPoints: boolean): Promise<Part[]> {
  const { json, meshes } = scene;
  const places = await placeNodes(json, yieldIfDue);
  const skins = new Map<number | undefined, Matrix[] | undefined>();
  const geometries = new Map<Primitive, Geometry | undefined>();
  const parts: Part[] = [];
  for (const [index, place] of places) {
    const node = json.nodes![index];
    if (!place.isShown || node.mesh === undefined) continue;
    if (!skins.has(node.skin)) skins.set(node.skin, jointsOf(node, scene, places));
    const joints = skins.get(node.skin);
    const weights = morphWeights(node, json);
    for (const primitive of meshes[node.mesh].listPrimitives()) {
      if (!geometries.has(primitive)) geometries.set(primitive, await readGeometry(primitive, yieldIfDue));
      let geometry = geometries.get(primitive);
      if (!geometry || (geometry.isPoints && !withPoints)) continue;
      if (weights) geometry = await morph(geometry, weights, yieldIfDue);
      if (joints) geometry = await skin(geometry, joints, yieldIfDue);
      // A skinned mesh ignores its own node: its joints have put it in the scene.
      const isSkinMirrored = !!joints && mat4.determinant(joints[0]) < 0;
      for (const matrix of instancesOf(node, joints ? identity() : place.matrix, scene)) {
        await yieldIfDue();
        const firstTriangle = parts.at(-1)?.endTriangle ?? 0;
        parts.push({
          geometry,
          matrix,
          normalMatrix: mat3.normalFromMat4([], matrix),
          isMirrored: mat4.determinant(matrix) < 0 !== isSkinMirrored,
          firstTriangle,
          endTriangle: firstTriangle + geometry.newCorners.length,
        });
      }
    }
  }
  return parts;
}

function* instancesOf(node: GLTF.INode, world: Matrix, { accessors }: Scene): Generator<Matrix> {
  const attributes = instanceAttributes(node);
  const count = accessors[Object.values(attributes)[0]]?.getCount();
  if (!count) return yield world;
  for (let index = 0; index < count; index++) {
    const read = (name: string): number[] | undefined => accessors[attributes[name]]?.getElement(index, []);
    const instance = { translation: read('TRANSLATION'), rotation: read('ROTATION'), scale: read('SCALE') };
    yield product(world, localMatrix(instance));
  }
}

/** Returns the matrix of each joint, or `undefined` if the node has no skin or its skeleton is not in the scene. */
function jointsOf(
  node: GLTF.INode,
  { json, accessors }: Scene,
  places: Map<number, Place>,
): Matrix[] | undefined {
  const { joints, inverseBindMatrices } = json.skins?.[node.skin!] ?? {};
  if (!joints || !places.has(joints[0])) return undefined;
  return joints.map((joint, index) =>
    product(
      places.get(joint)?.matrix ?? localMatrix(json.nodes![joint]),
      accessors[inverseBindMatrices!]?.getElement(index, identity()) ?? identity(),
    ),
  );
}
