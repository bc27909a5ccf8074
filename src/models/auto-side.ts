import type { OwnLattice } from './types.js';

/**
 * Returns the cells along a model's longest side for `grid="auto"`. Voxel art gets a block for each voxel. Any other
 * model on a lattice gets a whole number of blocks to a cell, so that its even parts stay even and its textures show.
 */
export function autoSide(lattice: OwnLattice | undefined, suggested: number): number {
  if (!lattice) return suggested;
  const { side, isVoxelArt } = lattice;
  return isVoxelArt ? side : side * Math.round(suggested / side) || suggested;
}
