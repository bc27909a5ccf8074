// The canvas's pixels, its place over the box, and the look. These last from one request to the next.
import { frame, type Framing, type SharpBox } from '../core/camera.js';
import type { Quality } from '../core/governor.js';
import type { Shot } from '../core/shot.js';
import { simulationOf } from '../playback/effects-in-force.js';
import { keepsShape } from '../sources/crop.js';
import type { Rect, Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import { type Blocks, sizeToDraw } from './blocks.js';
import { lookOf } from './look.js';
import type { Request } from './types.js';

/** A photo is kept at up to this many times the display's resolution, for a camera that zooms in. */
const MAX_SHARP_ZOOM = 4;
/** A simulation may take blocks to the far end of a long page, so the eye is this many times farther away still. */
const SIMULATION_PULL_BACK = 8;

export interface CanvasLayout extends Pick<Shot, 'framing' | 'sharpBox' | 'look'> {
  css: string;
}

/**
 * `memoryShare` is the share of the display's resolution that there is memory for. With `bleed="page"` the canvas covers
 * `view`, and without one just the box.
 */
export function canvasLayoutFor(
  request: Request,
  blocks: Blocks,
  memoryShare: number,
  quality: Quality,
  maxSide: number,
  view?: Rect,
): CanvasLayout {
  const { settings, inForce, box, fittings } = request;
  const size = sizeToDraw(request, blocks.sizedBy);
  const snapped = size === box.size ? box.snapped : size;
  const { width = 0, height = 1 } = blocks.sizedBy ?? {};
  const aspect = keepsShape(fittings[0]) ? width / height || 0 : 0;
  const frameAt = (share: number, reach: number | Rect): Framing =>
    frame(snapped, box.pixelRatio * memoryShare * share, aspect, reach, maxSide);

  const framing = frameAt(quality.resolution, inForce.crossesPage ? (view ?? 0) : +settings.bleed);
  if (inForce.crossesPage)
    framing.eye *= pullBackFor(size) * (simulationOf(inForce) ? SIMULATION_PULL_BACK : 1);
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

/**
 * How many times farther away the eye must be than usual. From near a small picture, a block at the far side of the
 * window would be seen from so flat an angle that it looks like a stick. The steps are coarse, as a change moves blocks.
 */
function pullBackFor({ width, height }: Size): number {
  const lengths = Math.max(innerWidth, innerHeight) / Math.max(width, height);
  return 2 ** Math.max(Math.ceil(Math.log2(lengths)) - 1, 0);
}

/** It is in percentages, so that the canvas follows the box through a resize until the next frame is drawn. */
function cssOverBox({ width, height, canvas }: Framing, size: Size, snapped: Size): string {
  const [across, down] = [
    (100 * snapped.width) / size.width / width,
    (100 * snapped.height) / size.height / height,
  ];
  return `inset:${canvas.y * down}% auto auto ${canvas.x * across}%;width:${canvas.width * across}%;height:${canvas.height * down}%`;
}
