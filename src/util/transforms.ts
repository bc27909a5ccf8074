// Measures boxes that CSS moves, turns or scales.
import type { Point } from './geometry.js';
import { selfAndAncestors } from './tree.js';

/** A transform has no effect on an inline box, unless that is an image. */
export function isTransformable(element: Element, { display }: CSSStyleDeclaration): boolean {
  return display !== 'contents' && (display !== 'inline' || element.localName === 'img');
}

export function hasTransform(element: Element, style = getComputedStyle(element)): boolean {
  const values = [style.transform, style.translate, style.rotate, style.scale];
  return isTransformable(element, style) && values.some((value) => value && value !== 'none');
}

/** How an element's own CSS turns and scales it. Moves, and turns in 3D, are left out. */
function turnAndScaleOf(element: Element): DOMMatrix {
  const style = getComputedStyle(element);
  if (!hasTransform(element, style)) return new DOMMatrix();
  const { transform, rotate, scale } = style;
  const functions = [
    rotate !== 'none' && !rotate.includes(' ') && `rotate(${rotate})`,
    scale !== 'none' && `scale(${scale.split(' ', 2)})`,
    // An element without a box reports its transform as it was written, which may be in percent.
    transform.startsWith('matrix') && transform,
  ];
  const { a, b, c, d } = new DOMMatrix(functions.filter(Boolean).join(' '));
  return new DOMMatrix([a, b, c, d, 0, 0]);
}

/** The matrix from lengths in an element to lengths in the viewport. */
export function matrixOf(element: Element): DOMMatrix {
  const zoom = new DOMMatrix().scale(element.currentCSSZoom ?? 1);
  return selfAndAncestors(element).reduce((all, box) => turnAndScaleOf(box).multiply(all), zoom);
}

function turnedOrScaledBoxes(element: Element): Element[] {
  return selfAndAncestors(element).filter((box) => !turnAndScaleOf(box).isIdentity);
}

/**
 * Where a box lies from the corner that the browser counts whole pixels from. That is the corner of the nearest box
 * that is turned or scaled, or else of the page.
 */
export function paintOffsetOf(element: Element): Point {
  const transformed = turnedOrScaledBoxes(element);
  return withoutTransforms(transformed, () => {
    const { x, y } = element.getBoundingClientRect();
    const corner = transformed[0]?.getBoundingClientRect() ?? { x: -scrollX, y: -scrollY };
    return { x: x - corner.x, y: y - corner.y };
  });
}

/** Runs `measure` while nothing turns or scales the element, so that its rectangles have its own lengths. */
export function untransformed<T>(element: Element, measure: () => T): T {
  return withoutTransforms(turnedOrScaledBoxes(element), measure);
}

export function withoutTransforms<T>(boxes: Element[], measure: () => T): T {
  // Unlike `none`, these keep each box the containing block of what is positioned in it.
  const identity = { transform: 'scale(1)', translate: '0px', rotate: '0deg', scale: '1' };
  const overrides = boxes.map((box) => box.animate([identity, identity], { fill: 'forwards' }));
  try {
    return measure();
  } finally {
    for (const override of overrides) override.cancel();
  }
}
