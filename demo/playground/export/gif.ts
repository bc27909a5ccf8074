// @ts-expect-error The package has no typings.
import { applyPalette, GIFEncoder, quantize } from 'gifenc';
import type { Encoder, Take } from './take.js';

/** The last of a GIF's 256 colours stands for "as in the frame before". */
const UNCHANGED = 255;
/** The GIF's word for leaving a frame in place under the next. */
const KEEP_FRAME = 1;
/** The encoder's values for how often a GIF plays. */
const [FOR_EVER, ONCE] = [0, -1];

export async function createEncoder({ frame: { width, height }, rate, loops }: Take): Promise<Encoder> {
  const gif = GIFEncoder();
  let before: Uint32Array | undefined;
  return {
    add(picture) {
      const { data } = picture.getContext('2d')!.getImageData(0, 0, width, height);
      const pixels = new Uint32Array(data.buffer);
      const colors: number[][] = quantize(data, UNCHANGED);
      const indices: Uint8Array = applyPalette(data, colors);
      // Each frame has its own palette, so what stands still would flicker if it were drawn again.
      if (before)
        for (let at = 0; at < pixels.length; at++) if (pixels[at] === before[at]) indices[at] = UNCHANGED;
      gif.writeFrame(indices, width, height, {
        palette: Array.from({ length: UNCHANGED + 1 }, (_, index) => colors[index] ?? [0, 0, 0]),
        delay: 1000 / rate,
        transparent: !!before,
        transparentIndex: UNCHANGED,
        dispose: KEEP_FRAME,
        repeat: loops ? FOR_EVER : ONCE,
      });
      before = pixels;
    },
    async finish() {
      gif.finish();
      return new Blob([gif.bytes()], { type: 'image/gif' });
    },
  };
}
