import type { Samples } from '../core/formation.js';

export type Sampling = 'surface' | 'vertices';

export interface Model {
  sample(count: number, sampling: Sampling, seed: number, signal: AbortSignal): Promise<Samples>;
  /** A block for each cell that the surface passes through, with `side` cells along the longest side. */
  voxelize(side: number, signal: AbortSignal): Promise<Samples>;
}

/** What the separately loaded model code offers. Both reject with an error that has a `code`. */
export interface ModelSupport {
  openModel(response: Response, signal: AbortSignal): Promise<Model>;
  /** A block's shape: unindexed triangles, with a position within ±0.5 and a normal for each vertex. */
  openShape(response: Response, signal: AbortSignal): Promise<Float32Array>;
}
