// Paints a picture as the browser paints an <img>, both for the cells and, in the photo look, at the display's resolution.
import type { DetailLayout } from '../core/formation.js';
import { resizeCanvas } from '../util/canvas.js';
import { contained, type Rect, type Size } from '../util/geometry.js';
import { pictureIn } from './crop.js';
import { innerRadii } from './fitting.js';
import type { FormOptions } from './source.js';

/** Chromium puts a rounded image's border on whole pixels, so its padding can end within one. Other browsers round that too. */
const CLIPS_FROM_BORDER = 'chrome' in globalThis;

/** Draws a whole picture at the origin, at this size. */
export type Paint = (context: CanvasRenderingContext2D, width: number, height: number) => void;

/**
 * Paints the part of a picture that shows in its box, into the `area` of the canvas that the blocks cover. It crops
 * by moving the picture, as a source rectangle goes wrong on SVG, and on rotated JPEG in Chromium.
 * `displayBox` is the box's exact size, for a canvas whose pixels are the display's.
 */
export function paintPart(
  context: CanvasRenderingContext2D,
  paint: Paint,
  options: Pick<FormOptions, 'aspect' | 'natural' | 'fitting' | 'box'>,
  area: Rect,
  displayBox?: Size,
): void {
  const { aspect, natural, fitting } = options;
  const box = displayBox ?? options.box;
  const covered = contained(box, aspect);
  const [across, down] = [area.width / covered.width, area.height / covered.height];
  const left = area.x - ((box.width - covered.width) / 2) * across;
  const top = area.y - ((box.height - covered.height) / 2) * down;
  const onWholePixels = ({ x, y, width, height }: Rect): [number, number, number, number] => {
    const [startX, startY, endX, endY] = [
      left + x * across,
      top + y * down,
      left + (x + width) * across,
      top + (y + height) * down,
    ].map((edge) => Math.round(edge + 1e-4));
    return [startX, startY, Math.max(endX - startX, 1), Math.max(endY - startY, 1)];
  };
  context.save();
  if (fitting.corners) {
    const radii = innerRadii(box, fitting.corners).map(({ x, y }) => ({ x: x * across, y: y * down }));
    const [top, right, bottom, left] =
      displayBox && CLIPS_FROM_BORDER ? fitting.corners.insets : [0, 0, 0, 0];
    const [x, y, width, height] = onWholePixels({
      x: -left,
      y: -top,
      width: box.width + left + right,
      height: box.height + top + bottom,
    });
    const inner = [width - (left + right) * across, height - (top + bottom) * down] as const;
    context.beginPath();
    context.roundRect(x + left * across, y + top * down, ...inner, radii);
    context.clip();
  }
  const [x, y, width, height] = onWholePixels(pictureIn(box, natural, fitting));
  context.translate(x, y);
  paint(context, width, height);
  context.restore();
}

export function paintDetail(
  context: CanvasRenderingContext2D,
  paint: Paint,
  options: FormOptions,
  { width, height, picture, box, isPixelated }: DetailLayout,
): HTMLCanvasElement {
  resizeCanvas(context.canvas, width, height);
  context.clearRect(0, 0, width, height);
  context.imageSmoothingEnabled = !isPixelated;
  // This is the filter that browsers give an <img>.
  context.imageSmoothingQuality = 'medium';
  paintPart(context, paint, options, picture, box);
  return context.canvas;
}
