// Where the browser paints a box, in the display's pixels.
import type { Box } from '../util/geometry.js';
import { paintOffsetOf } from '../util/transforms.js';
import { contentSizeOf } from './box.js';
import { insetsOf } from './fitting.js';

const NO_SIZE = { width: 0, height: 0 };
export const NO_BOX: Box = {
  size: NO_SIZE,
  snapped: NO_SIZE,
  offset: { x: 0, y: 0 },
  pixelRatio: 1,
  isPixelated: false,
};

function pixelRatioOf(element: Element): number {
  return devicePixelRatio * (element.currentCSSZoom ?? 1);
}

export function hasResized(element: Element, { size, pixelRatio }: Box): boolean {
  const { width, height } = contentSizeOf(element);
  return width !== size.width || height !== size.height || pixelRatioOf(element) !== pixelRatio;
}

/**
 * Measures an element's content box, and gives `last` again if nothing has changed. Finding the offset reads the
 * style of every ancestor, so for a box of the same size that is done only with `mayHaveMoved`.
 */
export function readBox(element: Element, last: Box, mayHaveMoved: boolean): Box {
  // The page of a frame that has been removed is on no display.
  if (!devicePixelRatio) return last;
  const style = getComputedStyle(element);
  const isPixelated = /pixelated|crisp/.test(style.imageRendering);
  if (!mayHaveMoved && isPixelated === last.isPixelated && !hasResized(element, last)) return last;

  const [size, pixelRatio, corner] = [contentSizeOf(element), pixelRatioOf(element), paintOffsetOf(element)];
  const [top, , , left] = insetsOf(style);
  const [x, y] = [
    corner.x * devicePixelRatio + left * pixelRatio,
    corner.y * devicePixelRatio + top * pixelRatio,
  ]
    // Layout keeps lengths in sixty-fourths of a pixel, so finer fractions are rounding errors.
    .map((edge) => Math.round(edge * 64) / 64)
    .map((edge) => edge - Math.round(edge));
  const snap = (start: number, length: number): number =>
    Math.max(Math.round(start + length * pixelRatio), 1) / pixelRatio;
  const snapped = { width: snap(x, size.width), height: snap(y, size.height) };
  const box = { size, snapped, offset: { x: x / pixelRatio, y: y / pixelRatio }, pixelRatio, isPixelated };
  return JSON.stringify(box) === JSON.stringify(last) ? last : box;
}
