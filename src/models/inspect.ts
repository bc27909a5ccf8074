import { Accessor, type GLTF } from '@gltf-transform/core';
import { Failure } from '../util/failure.js';
import { excess } from '../util/limits.js';
import type { Purpose } from './job.js';

const MAX_TRIANGLES: Record<Purpose, number> = { model: 5_000_000, shape: 500 };
const MAX_PARTS = 250_000;
/** Each node that morphs or skins a mesh has a copy of its vertices. */
const MAX_POSED_VERTICES = 15_000_000;
/** A small compressed file can claim any size. */
const MAX_UNPACKED_BYTES = 1_000_000_000;

export const POINTS = 0;
export const TRIANGLES = 4;
export const STRIP = 5;
export const FAN = 6;

/** A point counts as a triangle with three equal corners; lines have none. */
export function triangleCount(mode: number, indexCount: number): number {
  if (mode === POINTS) return indexCount;
  if (mode === TRIANGLES) return Math.floor(indexCount / 3);
  return mode === STRIP || mode === FAN ? Math.max(indexCount - 2, 0) : 0;
}

/** Throws if the model is too large to decode. It reads only the JSON, so no memory is spent on such a model. */
export function checkLimits(json: GLTF.IGLTF, purpose: Purpose): void {
  const refuseOver = (limit: number, amount: number, unit: string, advice: string): void => {
    const over = excess(amount, limit, unit);
    if (over) throw new Failure('limit', `The ${purpose} has ${over}. ${advice}`);
  };
  const { accessors = [], meshes = [] } = json;
  const countOf = (accessor?: number): number => (accessor === undefined ? 0 : accessors[accessor].count);
  const trianglesOf = ({ mode = TRIANGLES, indices, attributes }: GLTF.IMeshPrimitive): number =>
    triangleCount(mode, countOf(indices ?? attributes.POSITION));
  const meshTriangles = meshes.map(({ primitives }) => sum(primitives.map(trianglesOf)));

  let triangles = 0;
  let parts = 0;
  let posedVertices = 0;
  for (const node of shownNodes(json)) {
    const { mesh } = node;
    if (mesh === undefined) continue;
    if (node.skin !== undefined || morphWeights(node, json))
      posedVertices += sum(meshes[mesh].primitives.map(({ attributes }) => countOf(attributes.POSITION)));
    const copies = Math.max(1, ...Object.values(instanceAttributes(node)).map(countOf));
    triangles += copies * meshTriangles[mesh];
    parts += copies * meshes[mesh].primitives.length;
  }
  refuseOver(MAX_TRIANGLES[purpose], triangles, 'triangles', 'Simplify it, as with a decimate modifier.');
  refuseOver(MAX_PARTS, parts, 'separate parts', 'Join its meshes.');
  refuseOver(MAX_POSED_VERTICES, posedVertices, 'morphed or skinned vertices', 'Apply its pose.');

  const accessorBytes = accessors.map(
    ({ count, type, componentType }) =>
      count * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType),
  );
  const viewBytes = (json.bufferViews ?? []).map(({ extensions }) => {
    const packed = extensions?.EXT_meshopt_compression as { count: number; byteStride: number } | undefined;
    return packed ? packed.count * packed.byteStride : 0;
  });
  const megabytes = Math.max(sum(accessorBytes), sum(viewBytes)) / 1e6;
  refuseOver(MAX_UNPACKED_BYTES / 1e6, megabytes, 'MB of unpacked data', 'Remove what it does not show.');
}

/** The accessors that place the copies of a node's mesh, by name. */
export function instanceAttributes({ extensions }: GLTF.INode): Record<string, number> {
  return (extensions?.EXT_mesh_gpu_instancing as GLTF.IMeshPrimitive | undefined)?.attributes ?? {};
}

/** The default weights of the morph targets of a node's mesh, unless they are all zero. */
export function morphWeights(node: GLTF.INode, { meshes = [] }: GLTF.IGLTF): number[] | undefined {
  const weights = node.weights ?? meshes[node.mesh!].weights;
  return weights?.some(Boolean) ? weights : undefined;
}

/** The nodes at the top of the scene to show. A file without scenes shows all that it has. */
export function rootNodes({ scene = 0, scenes, nodes = [] }: GLTF.IGLTF): number[] {
  if (scenes?.length) return scenes[scene].nodes ?? [];
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  return [...nodes.keys()].filter((index) => !children.has(index));
}

function shownNodes(json: GLTF.IGLTF): GLTF.INode[] {
  const { nodes = [] } = json;
  // Iterating over a set also visits what is added meanwhile, and each item only once, so a cycle of nodes can't loop
  // for ever.
  const shown = new Set(rootNodes(json));
  for (const index of shown) nodes[index].children?.forEach((child) => shown.add(child));
  return [...shown].map((index) => nodes[index]);
}

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
