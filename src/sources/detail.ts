// The picture at the display's resolution, for the photo look.
import type { Plate } from '../core/formation.js';
import { resizeCanvas } from '../util/canvas.js';
import { contained, type Size } from '../util/geometry.js';
import type { Recipe } from './source.js';

/** Draws a whole picture at the origin, at this size. */
export type Paint = (context: CanvasRenderingContext2D, width: number, height: number) => void;

/**
 * Fills `width` × `height` with the part of a picture that shows. It crops by moving the picture, as a source
 * rectangle goes wrong on SVG, and on rotated JPEG in Chromium.
 */
export function paintPart(
  context: CanvasRenderingContext2D,
  paint: Paint,
  size: Size,
  recipe: Recipe,
  { width, height }: Size,
): void {
  const part = contained(size, recipe.crop && width / height);
  const wholeWidth = Math.round((size.width / part.width) * width);
  const wholeHeight = Math.round((size.height / part.height) * height);
  context.save();
  context.translate(Math.round((width - wholeWidth) / 2), Math.round((height - wholeHeight) / 2));
  paint(context, wholeWidth, wholeHeight);
  context.restore();
}

export function paintPlate(
  context: CanvasRenderingContext2D,
  paint: Paint,
  size: Size,
  recipe: Recipe,
  plate: Plate,
): HTMLCanvasElement {
  const { width, height, picture, isPixelated } = plate;
  resizeCanvas(context.canvas, width, height);
  context.resetTransform();
  context.clearRect(0, 0, width, height);
  context.translate(picture.x, picture.y);
  context.imageSmoothingEnabled = !isPixelated;
  // This is the filter that browsers give an <img>.
  context.imageSmoothingQuality = 'medium';
  paintPart(context, paint, size, recipe, picture);
  return context.canvas;
}
