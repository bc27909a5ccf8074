// A browser's fast path for video may differ from what its <video> shows: it may drop the alpha, ignore a rotation, or
// skip the conversion of the colours. Nothing says so, and it depends on the file, so the pixels are compared.
import type { TextureBackend } from '../../core/texture.js';
import { createContext } from '../../util/canvas.js';
import { halvingPainter } from '../halving.js';
import type { Scaler } from './scaler.js';

/** WebGPU reads back rows of 256 bytes. */
const SIDE = 64;
/** The largest mean difference of a colour channel, out of 255, that counts as the same picture. */
const TOLERANCE = 3;

/** `unclear` is for a frame that would hide a fault, such as the black that a video fades in from. */
export type Verdict = 'same' | 'different' | 'unclear';

/** Compares the video's present frame as the scaler draws it with the same frame on a 2D canvas. */
export async function compareFrame(
  video: HTMLVideoElement,
  scaler: Scaler,
  backend: TextureBackend,
): Promise<Verdict> {
  const context = createContext(SIDE, SIDE, true);
  const mask = backend.createTexture('color', SIDE, SIDE, () => {});
  mask.write(new Uint8Array(SIDE * SIDE * 4).fill(255), 0, SIDE, SIDE);
  const halving = halvingPainter(
    { width: SIDE, height: SIDE },
    Math.max(video.videoWidth, video.videoHeight) / SIDE,
  );
  halving.paint((large) => large.drawImage(video, 0, 0, large.canvas.width, large.canvas.height));
  const sampled = await scaler.sample(mask).finally(() => mask.destroy());
  context.drawImage(halving.canvas, 0, 0);
  const { data } = context.getImageData(0, 0, SIDE, SIDE);
  const wanted = Uint8Array.from(data, (byte, at) => (at % 4 < 3 ? (byte * data[at | 3]) / 255 : byte));
  if (distance(sampled, wanted) > TOLERANCE) return 'different';
  const upsideDown = new Uint8Array(new Uint32Array(wanted.buffer).slice().reverse().buffer);
  return distance(upsideDown, wanted) > 2 * TOLERANCE ? 'same' : 'unclear';
}

/** The mean difference of the channel that differs most. */
function distance(a: Uint8Array, b: Uint8Array): number {
  const sums = [0, 0, 0, 0];
  for (let at = 0; at < a.length; at++) sums[at % 4] += Math.abs(a[at] - b[at]);
  return Math.max(...sums) / (SIDE * SIDE);
}
