import { TILE_BLOCKS } from './passes.js';
import type { Scene } from './scene.js';
import type { Shot } from './shot.js';

/** Long enough to stand out from the wait for the GPU's answer. */
const TELLING_MS = 60;
/** Well short of any GPU watchdog. The governor takes it from there. */
const MAX_FRAME_MS = 250;

/**
 * Draws ever larger parts of a big shot, and returns the share of its columns that the device can draw
 * in one frame safely.
 */
export async function affordableShare(scene: Scene, shot: Shot, signal: AbortSignal): Promise<number> {
  const all = (shot.action.mapping.columns * shot.action.mapping.rows) / TILE_BLOCKS;
  const time = async (tiles: number): Promise<number> => {
    signal.throwIfAborted();
    const start = performance.now();
    scene.draw(shot, tiles);
    await scene.backend.finished();
    return performance.now() - start;
  };
  // The first pays for the uploads, and the second tells the cost of the canvas itself.
  await time(1);
  const fixedMs = await time(1);
  for (let tiles = 256; tiles < all; tiles *= 4) {
    const ms = (await time(tiles)) - fixedMs;
    if (ms > TELLING_MS) return Math.min(Math.sqrt((MAX_FRAME_MS * tiles) / (ms * all)), 1);
  }
  return 1;
}
