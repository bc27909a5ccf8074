// Measures the box that the picture lies in, in CSS pixels and in the display's.
import type { Box, Size } from '../util/geometry.js';
import { Listeners } from '../util/listeners.js';
import { paintOffsetOf } from '../util/tree.js';
import { insetsOf } from './fitting.js';

const NO_SIZE = { width: 0, height: 0 };
export const NO_BOX: Box = {
  size: NO_SIZE,
  snapped: NO_SIZE,
  offset: { x: 0, y: 0 },
  pixelRatio: 1,
  isPixelated: false,
};

/** Unlike a bounding rectangle, this is untransformed. Unlike `clientWidth`, it has fractions. */
export function contentSizeOf(element: Element): Size {
  const style = getComputedStyle(element);
  const [top, right, bottom, left] = style.boxSizing === 'border-box' ? insetsOf(style) : [0, 0, 0, 0];
  const inPixels = (length: string, insets: number): number =>
    length.endsWith('px') ? Math.max(parseFloat(length) - insets, 0) : 0;
  return { width: inPixels(style.width, left + right), height: inPixels(style.height, top + bottom) };
}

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

/** Calls `onChange` when one of the elements is resized, or the window moves to a screen with another pixel ratio. */
export function watchSizes(elements: Element[], listeners: Listeners, onChange: () => void): void {
  const sizes = new Map<Element, string>();
  let request = 0;
  const observer = new ResizeObserver((entries) => {
    const before = `${[...sizes.values()]}`;
    for (const { target, contentRect } of entries) sizes.set(target, JSON.stringify(contentRect));
    if (`${[...sizes.values()]}` === before) return;
    onChange();
    // The update that follows may resize the element again, which an observer would report to the page as an error.
    for (const element of elements) observer.unobserve(element);
    request = requestAnimationFrame(observe);
  });
  const observe = (): void => elements.forEach((element) => observer.observe(element));
  const ratioListener = new Listeners();
  const watchRatio = (): void => {
    ratioListener.clear();
    ratioListener.on(matchMedia(`(resolution: ${devicePixelRatio}dppx)`), 'change', () => {
      watchRatio();
      onChange();
    });
  };
  observe();
  watchRatio();
  listeners.keep(observer);
  listeners.keep({ disconnect: () => (cancelAnimationFrame(request), ratioListener.clear()) });
}
