// Computes the world transform of each node of a glTF scene.
import { type GLTF, type mat4 as Matrix, MathUtils, type vec3, type vec4 } from '@gltf-transform/core';
import { mat4 } from 'gl-matrix';
import type { YieldIfDue } from './batches.js';
import { rootNodes } from './inspect.js';

// Plain arrays hold doubles, which a model far from the origin needs.
export const identity = (): Matrix => mat4.identity([]) as Matrix;
export const product = (left: Matrix, right: Matrix): Matrix => mat4.multiply([], left, right) as Matrix;

export function localMatrix(node: GLTF.INode): Matrix {
  const { matrix, translation = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = node;
  return (
    (matrix as Matrix) ?? MathUtils.compose(translation as vec3, rotation as vec4, scale as vec3, identity())
  );
}

export interface Place {
  matrix: Matrix;
  /** A hidden node may still be the joint of a mesh that shows. */
  isShown: boolean;
}

/** Returns the transform and the visibility of each node of the scene, by the node's index. */
export async function placeNodes(json: GLTF.IGLTF, yieldIfDue: YieldIfDue): Promise<Map<number, Place>> {
  const { nodes = [] } = json;
  const places = new Map<number, Place>();
  const origin: Place = { matrix: identity(), isShown: true };
  const pending = [{ parent: origin, children: rootNodes(json) }];
  for (const { parent, children } of pending) {
    for (const index of children) {
      await yieldIfDue();
      // The nodes of a damaged file may form a cycle.
      if (places.has(index)) continue;
      const node = nodes[index];
      const visibility = node.extensions?.KHR_node_visibility as { visible?: boolean } | undefined;
      const place = {
        matrix: product(parent.matrix, localMatrix(node)),
        isShown: parent.isShown && visibility?.visible !== false,
      };
      places.set(index, place);
      if (node.children) pending.push({ parent: place, children: node.children });
    }
  }
  return places;
}
