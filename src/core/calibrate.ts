import { TILE_BLOCKS } from './passes.js';
import type { Scene } from './scene.js';
import type { Shot } from './shot.js';

/** A draw must take this long before its time can be told apart from the delay of waiting for the GPU. */
const MEASURABLE_MS = 60;
/**
 * The longest first frame that is allowed, well under the time after which a driver resets the GPU. The governor lowers
 * the quality further if it must.
 */
const MAX_FRAME_MS = 250;

/**
 * Times the drawing of larger and larger parts of a big grid. Returns the share of its columns that the GPU can safely
 * draw in one frame.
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
  // The first draw includes the uploads, so it is ignored. The second measures the fixed cost of a frame.
  await time(1);
  const fixedMs = await time(1);
  for (let tiles = 256; tiles < all; tiles *= 4) {
    const ms = (await time(tiles)) - fixedMs;
    if (ms > MEASURABLE_MS) return Math.min(Math.sqrt((MAX_FRAME_MS * tiles) / (ms * all)), 1);
  }
  return 1;
}
