// How CSS fits a picture in its box, and how it rounds it.
import type { Point, Size } from '../util/geometry.js';

export const CENTRED = '50% 50%';
/** A length, or a function of lengths. */
const TERM = /[^\s(]+(\(([^()]|\([^()]*\))*\))?/g;

/** Computed CSS values. They hold for a box of any size. */
export interface Fitting {
  fit: string;
  position: string;
  /** The radii clockwise from the top left, and the border and padding clockwise from the top. */
  corners?: { radii: string[]; insets: number[] };
}

export const FILLED: Fitting = { fit: 'fill', position: CENTRED };

/** One or two lengths, in pixels. The browser works out any `calc()`. */
export function resolvePair(value: string, { width, height }: Size): Point {
  const [across = '0px', down = across] = value.match(TERM) ?? [];
  const inPixels = (term: string, whole: number): string =>
    term.replace(/-?[\d.]+(e[+-]?\d+)?%/g, (share) => `calc(${parseFloat(share) / 100} * ${whole}px)`);
  const { e: x, f: y } = new DOMMatrix(`translate(${inPixels(across, width)}, ${inPixels(down, height)})`);
  return { x, y };
}

/** The radii of the content box, which are those of the border box less what lies between. */
export function innerRadii(box: Size, { radii, insets }: Required<Fitting>['corners']): Point[] {
  const [top, right, bottom, left] = insets;
  const outer = { width: box.width + left + right, height: box.height + top + bottom };
  const corners = radii.map((radius) => resolvePair(radius, outer));
  const [topLeft, topRight, bottomRight, bottomLeft] = corners;
  // Corners that would overlap all shrink alike.
  const share = Math.min(
    1,
    outer.width / Math.max(topLeft.x + topRight.x, bottomLeft.x + bottomRight.x, 1e-6),
    outer.height / Math.max(topLeft.y + bottomLeft.y, topRight.y + bottomRight.y, 1e-6),
  );
  return corners.map(({ x, y }, at) => ({
    x: Math.max(x * share - (at % 3 ? right : left), 0),
    y: Math.max(y * share - (at < 2 ? top : bottom), 0),
  }));
}
