import { Glb } from '../support/glb.js';
import { openModel, responseOf, signal } from './helpers.js';

const OFFSETS = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => [x, y, z])));

/** The lattice of a file, with each block also as an object. Cells count from the lowest that has a block. */
export async function voxelize(file, side) {
  const samples = await (await openModel(responseOf(file), signal)).voxelize(side, signal);
  const blocks = Array.from({ length: samples.points.length / 3 }, (_, index) => {
    const words = [...samples.points.subarray(3 * index, 3 * index + 3)];
    const [x, y, z] = words.map((word) => (word >> 16) / 32768);
    const color = [...samples.colors.subarray(4 * index, 4 * index + 4)];
    return { x, y, z, color, bits: words.map((word) => word & 0xffff), cell: [] };
  });
  const counts = ['x', 'y', 'z'].map((name) => {
    const low = Math.min(...blocks.map((block) => block[name]));
    for (const block of blocks) block.cell.push((block[name] - low) / samples.blockSize);
    return Math.max(...blocks.map(({ cell }) => cell.at(-1))) + 1;
  });
  return { ...samples, blocks, counts };
}

/** The 27 cells round a cell, itself included. */
export const neighborsOf = (cell) => OFFSETS.map((offset) => offset.map((step, axis) => cell[axis] + step));

/** The empty cells that can be reached from outside, even by a diagonal step between two blocks. */
export function floodOutside(blocks, counts) {
  const taken = new Set(blocks.map(({ cell }) => `${cell}`));
  const outside = new Set(['-1,-1,-1']);
  for (const key of outside) {
    for (const next of neighborsOf(key.split(',').map(Number))) {
      const isNear = next.every((place, axis) => place >= -1 && place <= counts[axis]);
      if (isNear && !taken.has(`${next}`)) outside.add(`${next}`);
    }
  }
  return outside;
}

export const moved = (mesh, offset) => ({
  ...mesh,
  positions: mesh.positions.map((value, at) => value + offset[at % 3]),
});

export function sceneOf(...meshes) {
  const file = meshes.reduce((glb, mesh) => glb.mesh(mesh), new Glb());
  return file.with({ scenes: [{ nodes: [...meshes.keys()] }], nodes: meshes.map((_, mesh) => ({ mesh })) });
}
