import type { Samples } from '../core/formation.js';

export type Sampling = 'surface' | 'vertices';

/** A cubic lattice whose walls hold every face of a model. */
export interface OwnLattice {
  /** The cells along the model's longest side. */
  side: number;
  /** Each cell is meant as one block, of one colour on each face. */
  isVoxelArt: boolean;
}

export interface Model {
  ownLattice?: OwnLattice;
  sample(count: number, sampling: Sampling, seed: number, signal: AbortSignal): Promise<Samples>;
  /** A block for each cell that the surface passes through, with `side` cells along the longest side. */
  voxelize(side: number, signal: AbortSignal): Promise<Samples>;
}

export interface OpenedModel extends Model {
  /** Fits the side that suits the element's size to the model's own lattice, if it has one. */
  autoSide(suggested: number): number;
}

/** What the separately loaded model code offers. Both reject with an error that has a `code`. */
export interface ModelSupport {
  openModel(response: Response, signal: AbortSignal): Promise<OpenedModel>;
  /** A block's shape: unindexed triangles, with a position within ±0.5 and a normal for each vertex. */
  openShape(response: Response, signal: AbortSignal): Promise<Float32Array>;
}
