import { createContext } from '../util/canvas.js';
import type { Size } from '../util/geometry.js';

export interface HalvingPainter {
  /** The result, at the size that was asked for. */
  canvas: HTMLCanvasElement;
  /** The size of the first canvas. */
  large: Size;
  /** `paintLarge` paints the picture so that it fills the canvas of the context. */
  paint(paintLarge: (context: CanvasRenderingContext2D) => void): void;
}

/**
 * Shrinks a picture that is `ratio` times as wide as `size`. It halves it step by step, because halving averages exactly
 * in every browser, and scaling down at one go does not.
 */
export function halvingPainter({ width, height }: Size, ratio: number): HalvingPainter {
  const halvings = Math.max(Math.floor(Math.log2(ratio)), 0);
  const chain = Array.from({ length: halvings + 1 }, (_, at) =>
    createContext(width << (halvings - at), height << (halvings - at)),
  );
  chain[0].imageSmoothingEnabled = ratio > 1;
  return {
    canvas: chain[halvings].canvas,
    large: chain[0].canvas,
    paint(paintLarge) {
      for (const [at, context] of chain.entries()) {
        const { canvas } = context;
        context.clearRect(0, 0, canvas.width, canvas.height);
        if (at) context.drawImage(chain[at - 1].canvas, 0, 0, canvas.width, canvas.height);
        else paintLarge(context);
      }
    },
  };
}
