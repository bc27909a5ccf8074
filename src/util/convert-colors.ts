import { createContext } from './canvas.js';
import { displayColorSpace } from './color-space.js';

/** The colours pass through a canvas with this many pixels a side, one batch at a time. */
const BATCH_SIDE = 128;

/** Converts sRGB colours to the display's colour space, in place. Each is four bytes, and is opaque or fully clear. */
export async function convertFromSrgb(colors: Uint8Array, yieldIfDue: () => Promise<void>): Promise<void> {
  if (displayColorSpace() === 'srgb') return;
  const context = createContext(BATCH_SIDE, BATCH_SIDE, true);
  const srgb = new ImageData(BATCH_SIDE, BATCH_SIDE);
  for (let start = 0; start < colors.length; start += srgb.data.length) {
    const batch = colors.subarray(start, start + srgb.data.length);
    srgb.data.set(batch);
    context.putImageData(srgb, 0, 0);
    batch.set(context.getImageData(0, 0, BATCH_SIDE, BATCH_SIDE).data.subarray(0, batch.length));
    await yieldIfDue();
  }
}
