// Canvases that hold a rectangle of the viewport at the display's resolution.
import type { PixelBlocks } from '../element/pixel-blocks.js';
import { createContext } from '../util/canvas.js';
import type { Rect } from '../util/geometry.js';
import { areaOf } from '../util/rects.js';

/** A larger rectangle gets a lower resolution. */
const MAX_CAPTURE_PIXELS = 8_388_608;

export interface Painting {
  canvas: HTMLCanvasElement;
  rect: Rect;
}

export function pixelRatioFor(rect: Rect): number {
  return Math.min(devicePixelRatio, Math.sqrt(MAX_CAPTURE_PIXELS / areaOf(rect)));
}

/** An empty painting. Its context draws in the viewport's coordinates. */
export function paintingAt(
  rect: Rect,
  ratio = pixelRatioFor(rect),
): Painting & { context: CanvasRenderingContext2D } {
  const [width, height] = [rect.width, rect.height].map((side) => Math.max(Math.round(side * ratio), 1));
  const context = createContext(width, height, true);
  context.scale(width / rect.width, height / rect.height);
  context.translate(-rect.x, -rect.y);
  return { canvas: context.canvas, rect, context };
}

/** The canvas of one of our elements, if that is what it shows. It can be read only in the task that draws it. */
export function drawnCanvasOf(element: PixelBlocks): HTMLCanvasElement | undefined {
  const shown = (): HTMLCanvasElement | undefined =>
    [...(element.shadowRoot?.querySelectorAll<HTMLCanvasElement>('[part=canvas]') ?? [])].find(
      (canvas) => canvas.getClientRects().length,
    );
  if (!shown() || element.bleed === 'page') return;
  // This submits a frame before it returns.
  element.advance(0);
  return shown();
}

/** What one of our elements shows, with the blocks that are outside its box. Gives nothing if it has no blocks. */
export async function frameOf(element: PixelBlocks): Promise<Painting | undefined> {
  const canvas = drawnCanvasOf(element);
  const blob = !canvas && (await element.toBlob());
  const image = canvas ?? (blob && (await createImageBitmap(blob)));
  if (!image) return;
  const { rect, context } = paintingAt(
    (canvas ?? element.shadowRoot!.querySelector('.box')!).getBoundingClientRect(),
  );
  context.drawImage(image, rect.x, rect.y, rect.width, rect.height);
  return { canvas: context.canvas, rect };
}
