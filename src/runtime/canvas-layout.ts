// The canvas's pixels, its place over the box, and the look. These last from one request to the next.
import { frame, type Framing, type SharpBox } from '../core/camera.js';
import type { Quality } from '../core/governor.js';
import type { Shot } from '../core/shot.js';
import { keepsShape } from '../sources/crop.js';
import type { Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import { type Blocks, sizeToDraw } from './blocks.js';
import { lookOf } from './look.js';
import type { Request } from './types.js';

/** A photo is kept at up to this many times the display's resolution, for a camera that zooms in. */
const MAX_SHARP_ZOOM = 4;

export interface CanvasLayout extends Pick<Shot, 'framing' | 'sharpBox' | 'look'> {
  css: string;
}

/** `memoryShare` is the share of the display's resolution that there is memory for. */
export function canvasLayoutFor(
  request: Request,
  blocks: Blocks,
  memoryShare: number,
  quality: Quality,
  maxSide: number,
): CanvasLayout {
  const { settings, box, fittings } = request;
  const size = sizeToDraw(request, blocks.sizedBy);
  const snapped = size === box.size ? box.snapped : size;
  const { width = 0, height = 1 } = blocks.sizedBy ?? {};
  const aspect = keepsShape(fittings[0]) ? width / height || 0 : 0;
  const frameAt = (share: number, bleed: number): Framing =>
    frame(snapped, box.pixelRatio * memoryShare * share, aspect, bleed, maxSide);

  const framing = frameAt(quality.resolution, settings.bleed);
  const sharp = frameAt(clamp(2 ** Math.ceil(Math.log2(settings.cameraZoom)), 1, MAX_SHARP_ZOOM), 0);
  const [across, down] = [sharp.width / snapped.width, sharp.height / snapped.height];
  const exact = {
    x: box.offset.x * across,
    y: box.offset.y * down,
    width: size.width * across,
    height: size.height * down,
  };
  const sharpBox: SharpBox = {
    width: sharp.width,
    height: sharp.height,
    exact,
    inCss: size,
    resolution: quality.resolution,
  };
  const look = lookOf(settings, blocks, box.isPixelated, quality.hasSoftShadows);
  return { framing, sharpBox, look, css: cssOverBox(framing, size, snapped) };
}

/** It is in percentages, so that the canvas follows the box through a resize until the next frame is drawn. */
function cssOverBox({ width, height, bleed }: Framing, size: Size, snapped: Size): string {
  const [wide, tall] = [(100 * snapped.width) / size.width, (100 * snapped.height) / size.height];
  const [across, down] = [(wide * bleed) / width, (tall * bleed) / height];
  return `inset:${-down}% auto auto ${-across}%;width:${wide + 2 * across}%;height:${tall + 2 * down}%`;
}
