// From the element's box to the canvas's pixels, and back.
import { frame, type Framing, type SharpBox } from '../core/camera.js';
import type { Point, Size } from '../util/geometry.js';
import type { Lineup } from './lineup.js';

export interface Layout {
  lineup: Lineup;
  box: Size;
  /** The box, with its edges on whole pixels of the display. */
  snapped: Size;
  /** From the corner of `snapped` to that of `box`. */
  offset: Point;
  /** The blocks cover the picture, and not the box. */
  keepsShape: boolean;
  pixelRatio: number;
}

/** At this share of the display's resolution. */
export function frameAt(layout: Layout, share: number, bleed: number, maxSide: number): Framing {
  const { keepsShape, lineup, snapped, pixelRatio } = layout;
  const { width = 0, height = 1 } = lineup.sizing ?? {};
  const aspect = keepsShape ? width / height || 0 : 0;
  return frame(snapped, pixelRatio * share, aspect, bleed, maxSide);
}

export function sharpBoxAt(layout: Layout, share: number, maxSide: number): SharpBox {
  const { box, snapped, offset } = layout;
  const { width, height } = frameAt(layout, share, 0, maxSide);
  const [across, down] = [width / snapped.width, height / snapped.height];
  const exact = {
    x: offset.x * across,
    y: offset.y * down,
    width: box.width * across,
    height: box.height * down,
  };
  return { width, height, exact, inCss: box };
}

/** In percentages, the canvas follows the box through a resize until the next frame is drawn. */
export function layoutOverBox({ width, height, bleed }: Framing, { box, snapped }: Layout): string {
  const [wide, tall] = [(100 * snapped.width) / box.width, (100 * snapped.height) / box.height];
  const [across, down] = [(wide * bleed) / width, (tall * bleed) / height];
  return `inset:${-down}% auto auto ${-across}%;width:${wide + 2 * across}%;height:${tall + 2 * down}%`;
}
