// Paints a picture as the browser paints an <img>, both for the cells and, in the photo look, at the display's resolution.
import type { DetailLayout } from '../core/formation.js';
import { resizeCanvas } from '../util/canvas.js';
import { contained, type Rect } from '../util/geometry.js';
import { innerRadii, pictureIn } from './fitting.js';
import type { FormOptions } from './source.js';

/** Draws a whole picture at the origin, at this size. */
export type Paint = (context: CanvasRenderingContext2D, width: number, height: number) => void;

/**
 * Paints the part of a picture that shows in `box`, into the `area` of the canvas that the blocks cover. It crops
 * by moving the picture, as a source rectangle goes wrong on SVG, and on rotated JPEG in Chromium.
 */
export function paintPart(
  context: CanvasRenderingContext2D,
  paint: Paint,
  options: FormOptions,
  area: Rect,
  box = options.box,
): void {
  const { aspect, natural, fitting } = options;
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
    context.beginPath();
    context.roundRect(...onWholePixels({ ...box, x: 0, y: 0 }), radii);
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
