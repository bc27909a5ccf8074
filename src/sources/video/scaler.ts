import type { Texture } from '../../core/texture.js';
import type { Rect } from '../../util/geometry.js';

/** Each back end has one of these. It scales the frames of one video into textures, all on the GPU. */
export interface Scaler {
  /**
   * Draws the video's frame at `place`, in the target's pixels. Each pixel is the mean of what it covers, multiplied by the
   * alpha of the mask, which has the target's size. The frame is taken from the video again only if `version` is new.
   */
  draw(target: Texture, place: Rect, mask: Texture, version: number): void;
  /** Draws the whole frame into a square of the mask's size, and reads that back. Rejects if the browser refuses. */
  sample(mask: Texture): Promise<Uint8Array>;
  destroy(): void;
}

/** A read of a texture averages two pixels each way. Beyond this many reads a side, some pixels are skipped. */
const MAX_READS = 32;

/** The two vectors that both shaders take: the place, and the number of reads across and down for each pixel. */
export function scalerUniforms(
  video: HTMLVideoElement,
  { x, y, width, height }: Rect,
): Float32Array<ArrayBuffer> {
  const reads = [video.videoWidth / width, video.videoHeight / height].map((ratio) =>
    Math.min(Math.ceil(ratio / 2), MAX_READS),
  );
  return new Float32Array([x, y, width, height, ...reads, 0, 0]);
}
