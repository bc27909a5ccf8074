// Measures the box that the picture lies in, and notices when that changes.
import type { Size } from '../util/geometry.js';
import { Listeners } from '../util/listeners.js';
import { insetsOf } from './fitting.js';

/** Unlike a bounding rectangle, this is untransformed. Unlike `clientWidth`, it has fractions. */
export function contentSizeOf(element: Element): Size {
  const style = getComputedStyle(element);
  const [top, right, bottom, left] = style.boxSizing === 'border-box' ? insetsOf(style) : [0, 0, 0, 0];
  const inPixels = (length: string, insets: number): number =>
    length.endsWith('px') ? Math.max(parseFloat(length) - insets, 0) : 0;
  return { width: inPixels(style.width, left + right), height: inPixels(style.height, top + bottom) };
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
