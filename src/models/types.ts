export type Sampling = 'surface' | 'vertices';

/**
 * Blocks on a model. It is centred on its bounding box, y up, and scaled so that the larger of
 * `radius` and `halfHeight` is 0.5.
 */
export interface Samples {
  /** x, y and z for each block. A word's high half is the position, and its low half the surface's normal. */
  points: Int32Array;
  /** Four bytes a block: sRGB, premultiplied by alpha. Alpha 0 leaves the block out. */
  colors: Uint8Array;
  /** The edge of a cube, lying flat on the surface, that leaves no holes between the samples. */
  blockSize: number;
  /** The farthest that the model reaches from the y axis, round which it turns. */
  radius: number;
  halfHeight: number;
}

export interface Model {
  sample(count: number, sampling: Sampling, seed: number, signal: AbortSignal): Promise<Samples>;
}

/** What the separately loaded model code offers. Both reject with an error that has a `code`. */
export interface ModelSupport {
  openModel(response: Response, signal: AbortSignal): Promise<Model>;
  /** A block's shape: unindexed triangles, with a position within ±0.5 and a normal for each vertex. */
  openShape(response: Response, signal: AbortSignal): Promise<Float32Array>;
}
