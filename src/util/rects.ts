import type { Point, Rect, Size } from './geometry.js';

/** The part that two rectangles share. It has no area if they are apart. */
export function intersection(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  const [right, bottom] = [Math.min(a.x + a.width, b.x + b.width), Math.min(a.y + a.height, b.y + b.height)];
  return { x, y, width: Math.max(right - x, 0), height: Math.max(bottom - y, 0) };
}

/** The smallest rectangle that holds both. */
export function union(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  const [right, bottom] = [Math.max(a.x + a.width, b.x + b.width), Math.max(a.y + a.height, b.y + b.height)];
  return { x, y, width: right - x, height: bottom - y };
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

export function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** A CSS `clip-path` that cuts a hole, and leaves all else. */
export function allBut({ x, y, width, height }: Rect, unit: string): string {
  const ring = (left: string, top: string, right: string, bottom: string): string =>
    `${left} ${top},${right} ${top},${right} ${bottom},${left} ${bottom},${left} ${top}`;
  const [left, top, right, bottom] = [x, y, x + width, y + height].map((edge) => edge + unit);
  const [before, after] = ['-10000px', 'calc(100% + 10000px)'];
  return `polygon(evenodd,${ring(before, before, after, after)},${ring(left, top, right, bottom)})`;
}
