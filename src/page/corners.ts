// Finds where a point of the viewport lies in the box, however CSS has transformed that.
import type { Point } from '../util/geometry.js';
import { matrixOf } from '../util/transforms.js';
import { contentSizeOf } from './box.js';
import { insetsOf } from './fitting.js';

/** Twice the signed area of a triangle. */
function area(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Where a point lies in a quadrilateral, from 0 to 1 across and down. It is exact under a perspective too. */
export function placeIn([topLeft, topRight, bottomRight, bottomLeft]: Point[], point: Point): Point {
  const near = area(topRight, bottomLeft, topLeft);
  const share = near / (near - area(topRight, bottomLeft, bottomRight));
  const middle = {
    x: topLeft.x + (bottomRight.x - topLeft.x) * share,
    y: topLeft.y + (bottomRight.y - topLeft.y) * share,
  };
  const from = (a: Point, b: Point): number => area(a, b, point) / area(a, b, middle);
  const [left, top] = [from(topLeft, bottomLeft), from(topLeft, topRight)];
  return { x: left / (left + from(topRight, bottomRight)), y: top / (top + from(bottomLeft, bottomRight)) };
}

/** The corners of the box in the viewport, clockwise from the top left. */
export function cornersOf(host: Element, subject: Element): Point[] {
  if (host.isConnected)
    return [...host.shadowRoot!.querySelectorAll('.corner')].map((each) => each.getBoundingClientRect());
  // At rest a marked image has no element in the page, so they are worked out from its middle.
  const [top, right, bottom, left] = insetsOf(getComputedStyle(subject));
  const { width, height } = contentSizeOf(subject);
  const [bounds, matrix] = [subject.getBoundingClientRect(), matrixOf(subject)];
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, down]) => {
    const { x, y } = matrix.transformPoint({
      x: (across * width + left - right) / 2,
      y: (down * height + top - bottom) / 2,
    });
    return { x: bounds.x + bounds.width / 2 + x, y: bounds.y + bounds.height / 2 + y };
  });
}
