import type { Point } from './geometry.js';

/** The element and the boxes round it, as they are laid out. */
export function* outward(element: Element): Generator<Element> {
  let node: Element | undefined = element;
  do yield node;
  while ((node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host));
}

/** How an element's own CSS turns and scales it, without any move. */
function ownDistortion(element: Element): DOMMatrix {
  const { transform, rotate, scale, display } = getComputedStyle(element);
  const isSet = (value?: string): boolean => !!value && value !== 'none';
  const isTransformable = display !== 'contents' && (display !== 'inline' || element.localName === 'img');
  const functions = [
    // A turn round another axis is left out.
    isSet(rotate) && !rotate.includes(' ') && `rotate(${rotate})`,
    isSet(scale) && `scale(${scale.split(' ', 2)})`,
    // Without a box it may be left as it was written, in percent.
    transform.startsWith('matrix') && transform,
  ];
  const { a, b, c, d } = new DOMMatrix(isTransformable ? functions.filter(Boolean).join(' ') : '');
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

/** From lengths in an element to lengths in the viewport. */
export function distortionOf(element: Element): DOMMatrix {
  const zoom = new DOMMatrix().scale(element.currentCSSZoom ?? 1);
  return [...outward(element)].reduce((all, box) => ownDistortion(box).multiply(all), zoom);
}

/** The element and the boxes round it that a transform turns or scales, from the inside out. */
export function distortedBoxes(element: Element): Element[] {
  return [...outward(element)].filter((box) => !ownDistortion(box).isIdentity);
}

/**
 * Where a box lies from the corner that the browser counts whole pixels from, in the viewport's lengths. That is
 * the corner of `root`, the first of its `distortedBoxes`, or else of the page.
 */
export function paintOffsetOf(element: Element, root: Element | undefined): Point {
  return undistorted(element, () => {
    const { x, y } = element.getBoundingClientRect();
    const corner = root?.getBoundingClientRect() ?? { x: -scrollX, y: -scrollY };
    return { x: x - corner.x, y: y - corner.y };
  });
}

/** Runs `measure` while no transform turns or scales the element, so that rectangles have its own lengths. */
export function undistorted<T>(element: Element, measure: () => T): T {
  const upright = { transform: 'scale(1)', rotate: '0deg', scale: '1' };
  const overrides = distortedBoxes(element).map((box) => box.animate(upright, { fill: 'forwards' }));
  try {
    return measure();
  } finally {
    for (const override of overrides) override.cancel();
  }
}
