import type { Size } from '../util/geometry.js';
import { createContext } from '../util/canvas.js';

const SNAPSHOT_PIXELS = 4_000_000;

/** A copy of what a canvas, bitmap or video shows now. */
export function snapshot(image: CanvasImageSource, { width, height }: Size): HTMLCanvasElement {
  const scale = Math.min(Math.sqrt(SNAPSHOT_PIXELS / width / height), 1);
  const context = createContext(Math.ceil(width * scale), Math.ceil(height * scale));
  context.drawImage(image, 0, 0, context.canvas.width, context.canvas.height);
  return context.canvas;
}
