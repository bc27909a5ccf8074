// Chooses the drawing path that is cheapest for a shot. Every path gives nearly the same pixels.
import { FEATURE } from 'virtual:shaders/layout';
import type { Backend } from './backend.js';
import type { DrawPass } from './passes.js';
import { blockPixels, isFlat, type Shot } from './shot.js';

/** A block under this size stays small enough for the `small` pass, even when it flies near the camera. */
const NEVER_LARGE_PIXELS = 2;
/** The bevel of a photo's block is too thin to see below this size, so its lighting can be simpler. */
const FINE_PIXELS = 5;

export interface DrawingPath {
  /** The pass that draws the blocks. */
  pass: DrawPass;
  /** The shader features that this path turns on. */
  features: number;
}

/** `features` are those that the shot needs on any path. */
export function choosePath(shot: Shot, backend: Backend, features: number): DrawingPath {
  const { look, framing } = shot;
  if (look.shape) return { pass: 'shape', features: 0 };
  const size = shot.blockPixels ?? blockPixels(shot);
  const canvasPixels = framing.canvas.width * framing.canvas.height;
  // The `small` pass has a cost for every pixel of the canvas, which is too much for a few moving blocks.
  const hasFewMoving = !look.isMatte && isFlat(shot) && shot.action.effects.length === 1;
  if (!(hasFewMoving && size > NEVER_LARGE_PIXELS) && backend.suitsSmall(size, canvasPixels, look.isMatte)) {
    const mayGrowLarge = size + look.depth * framing.zoom > NEVER_LARGE_PIXELS;
    return { pass: 'small', features: mayGrowLarge ? FEATURE.large : 0 };
  }
  if (look.isMatte) return { pass: 'matte', features: 0 };
  const isFine = features & FEATURE.photo && size < FINE_PIXELS;
  return { pass: 'glossy', features: FEATURE.outlined | (isFine ? FEATURE.fine : 0) };
}

/**
 * Whether one flat picture can replace the blocks that are at home, so that only the tiles near a pointer are
 * simulated and drawn as blocks. That is not so while blocks anywhere may still be on their way home.
 */
export function canDrawSparsely(shot: Shot, mayAllBeMoving: boolean): boolean {
  return isFlat(shot) && !mayAllBeMoving;
}
