import { GIFEncoder } from 'gifenc/dist/gifenc.esm.js';
import { BLUE, RED } from './browser.js';
import { servedFile } from './served.js';

/** The URL of a GIF that is red and blue by turns, for ever. */
export function blinkingGif() {
  const gif = GIFEncoder();
  for (const index of [0, 1])
    gif.writeFrame(new Uint8Array(64).fill(index), 8, 8, { palette: [RED, BLUE], delay: 70 });
  gif.finish();
  return servedFile(new Blob([gif.bytes()], { type: 'image/gif' }));
}
