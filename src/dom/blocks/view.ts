// Which part of an element can be seen, and where a picture of it lies once the element has moved.
import { fittingOf, sidesOf } from '../../page/fitting.js';
import { innerRadii } from '../../sources/fitting.js';
import type { Rect } from '../../util/geometry.js';
import { areaOf, intersection } from '../../util/rects.js';
import { clamp } from '../../util/math.js';
import { isFixed, snapped } from '../../util/top-layer.js';
import { selfAndAncestors } from '../../util/tree.js';
import type { Run } from '../run.js';
import type { Picture } from './types.js';

/** No picture reaches farther than this from its element, and no observer's margin need be wider. */
const FAR = 100_000;

export function viewport(): Rect {
  return { x: 0, y: 0, width: innerWidth, height: innerHeight };
}

export function isRoot(element: Element): boolean {
  return element.matches('html, body');
}

export function isInView(element: Element): boolean {
  return isRoot(element) || areaOf(intersection(element.getBoundingClientRect(), viewport())) > 0;
}

export function snappedRect({ x, y, width, height }: Rect): Rect {
  const [left, top] = [snapped(x), snapped(y)];
  return { x: left, y: top, width: snapped(x + width) - left, height: snapped(y + height) - top };
}

function observe(
  elements: Element[],
  options: IntersectionObserverInit,
  signal: AbortSignal,
  onEntry: (entry: IntersectionObserverEntry) => void,
): void {
  signal.throwIfAborted();
  const observer = new IntersectionObserver((entries) => entries.forEach(onEntry), options);
  for (const element of elements) observer.observe(element);
  signal.addEventListener('abort', () => observer.disconnect());
}

/** A handle that waits for a scroll needs no blocks until one of its elements can be seen, or it is played. */
export function whenInView(elements: Element[], run: Run): Promise<void> {
  return new Promise((resolve) => {
    if (elements.some(isInView)) return resolve();
    const check = (): unknown => (!run.isPaused || elements.some(isInView)) && resolve();
    run.onChange = check;
    observe(elements, { threshold: [0, 0.01] }, run.stop.signal, check);
  });
}

/**
 * The rectangle outside which the element's ancestors clip it, or nothing if they hide it all. The edge of the window
 * doesn't count, because the visitor may scroll the rest into view.
 */
export async function clipOf(element: Element, signal: AbortSignal): Promise<Rect | undefined> {
  const clips = (box: Element): boolean => {
    const { overflow, clipPath, contain } = getComputedStyle(box);
    return !isRoot(box) && (overflow !== 'visible' || clipPath !== 'none' || contain !== 'none');
  };
  // An observer takes a frame to answer, so it is asked only if it might have something to tell.
  if (!selfAndAncestors(element).slice(1).some(clips))
    return { x: -FAR, y: -FAR, width: 2 * FAR, height: 2 * FAR };
  const entry = await new Promise<IntersectionObserverEntry>((resolve) =>
    observe([element], { root: document, rootMargin: `${FAR}px` }, signal, resolve),
  );
  if (!entry.isIntersecting) return;
  const box = element.getBoundingClientRect();
  const [left, top, right, bottom] = (['left', 'top', 'right', 'bottom'] as const).map((side, at) => {
    const inset = entry.intersectionRect[side] - entry.boundingClientRect[side];
    return Math.abs(inset) < 1 ? (at < 2 ? -FAR : FAR) : box[side] + inset;
  });
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** The outlines of the ancestors whose round corners cut the element off. */
export function roundClipsOf(element: Element): Path2D[] {
  return selfAndAncestors(element)
    .slice(1)
    .flatMap((ancestor) => {
      const style = getComputedStyle(ancestor);
      const radii = style.overflow !== 'visible' && !isRoot(ancestor) && fittingOf(ancestor).corners?.radii;
      if (!radii) return [];
      const [box, insets] = [snappedRect(ancestor.getBoundingClientRect()), sidesOf(style, 'border')];
      const [top, right, bottom, left] = insets;
      const size = { width: box.width - left - right, height: box.height - top - bottom };
      const path = new Path2D();
      path.roundRect(box.x + left, box.y + top, size.width, size.height, innerRadii(size, { radii, insets }));
      // An element that lies outside such an ancestor has escaped it.
      return areaOf(intersection(box, element.getBoundingClientRect())) ? [path] : [];
    });
}

/** Of an element that is larger than the window, the part that is in view, or else nearest to it. */
export function partInView(box: Rect): Rect | undefined {
  if (box.width <= innerWidth + 1 && box.height <= innerHeight + 1) return;
  const [width, height] = [Math.min(box.width, innerWidth), Math.min(box.height, innerHeight)];
  const [x, y] = [clamp(0, box.x, box.x + box.width - width), clamp(0, box.y, box.y + box.height - height)];
  return snappedRect({ x, y, width, height });
}

/** The rectangles of the headers and bars that stay in the window and lie over the element. Blocks must not hide them. */
export function barsOver(element: Element, rect: Rect): Rect[] {
  const { x, y, width, height } = intersection(rect, viewport());
  const own = selfAndAncestors(element);
  const bars = [0.02, 0.5, 0.98].flatMap((across) =>
    [y + 2, y + height - 2].flatMap((down) => {
      const stack = (element.getRootNode() as Document).elementsFromPoint?.(x + width * across, down) ?? [];
      const above = stack.slice(
        0,
        Math.max(
          stack.findIndex((hit) => element.contains(hit)),
          0,
        ),
      );
      return above.filter((hit) => !own.includes(hit) && isFixed(hit));
    }),
  );
  return bars.map((bar) => snappedRect(bar.getBoundingClientRect()));
}

/** Follows a picture's element. One that is gone leaves its picture where it last was. */
export function tracker(
  { element, box, isPart }: Pick<Picture, 'element' | 'box' | 'isPart'>,
  rect: Rect,
): () => Rect {
  let last = rect;
  return () => {
    if (!element.getClientRects().length) return last;
    const now = element.getBoundingClientRect();
    const [across, down] = (['width', 'height'] as const).map((side) =>
      isPart || Math.abs(now[side] - box[side]) < 0.5 ? 1 : now[side] / box[side],
    );
    return (last = {
      x: snapped(now.x + (rect.x - box.x) * across),
      y: snapped(now.y + (rect.y - box.y) * down),
      width: rect.width * across,
      height: rect.height * down,
    });
  };
}
