// The way from one rectangle of the viewport to another.
import type { Point, Rect } from '../../util/geometry.js';
import { middleOf } from '../../util/rects.js';
import { mix } from '../../util/math.js';

/** Without an `arc`, the path takes the first of these that keeps it in the window. */
const ARCS = [0.2, 0.12, -0.15, 0.06];

/** Where the middle of the path lies, from that of the straight line. A positive `arc` bows it to its left. */
export function bowOf(from: Rect, to: Rect, arc: number): Point {
  const [start, end] = [middleOf(from), middleOf(to)];
  const [x, y] = [end.x - start.x, end.y - start.y];
  return { x: y * arc, y: -x * arc };
}

export function boxAt(from: Rect, to: Rect, bow: Point, share: number): Rect {
  const bowed = 4 * share * (1 - share);
  return {
    x: mix(from.x, to.x, share) + bow.x * bowed,
    y: mix(from.y, to.y, share) + bow.y * bowed,
    width: Math.max(mix(from.width, to.width, share), 1),
    height: Math.max(mix(from.height, to.height, share), 1),
  };
}

/** The `arc` for `bowOf`. It is chosen once, so that the path doesn't change sides when the target moves. */
export function arcFor(from: Rect, to: Rect, asked?: number): number {
  const upward = middleOf(to).x < middleOf(from).x ? -1 : 1;
  const outside = ({ x, y, width, height }: Rect): number =>
    Math.max(0, -x, -y, x + width - innerWidth, y + height - innerHeight);
  const fits = (arc: number): boolean =>
    [0.3, 0.5, 0.7, 0.85].every(
      (share) =>
        outside(boxAt(from, to, bowOf(from, to, arc * upward), share)) <=
        mix(outside(from), outside(to), share) + 1,
    );
  return (asked ?? ARCS.find(fits) ?? 0) * upward;
}
