// What the frames between two updates have in common: the canvas's pixels, its place over the box, and the look.
import { frame, type Framing, type SharpBox } from '../core/camera.js';
import type { Quality } from '../core/governor.js';
import type { Shot } from '../core/shot.js';
import type { Point, Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import type { Lineup } from './lineup.js';
import { type IsStated, lookOf } from './look.js';
import type { Settings } from './settings.js';

/** A photo is kept at up to this many times the display's resolution, for a camera that zooms in. */
const MAX_SHARP_ZOOM = 4;

export interface StagingInputs {
  settings: Settings;
  isStated: IsStated;
  lineup: Lineup;
  box: Size;
  /** The box, with its edges on whole pixels of the display. */
  snapped: Size;
  /** From the corner of `snapped` to that of `box`. */
  offset: Point;
  /** The blocks cover the picture, and not the box. */
  keepsShape: boolean;
  pixelRatio: number;
  isPixelated: boolean;
}

export interface Staging extends Pick<Shot, 'framing' | 'sharpBox' | 'look'> {
  /** The canvas's CSS. */
  layout: string;
}

/** `affordable` is the share of the display's resolution that there is memory for. */
export function stagingFor(
  inputs: StagingInputs,
  affordable: number,
  quality: Quality,
  maxSide: number,
): Staging {
  const { settings, lineup, isStated, isPixelated } = inputs;
  const sharpZoom = clamp(2 ** Math.ceil(Math.log2(settings.cameraZoom)), 1, MAX_SHARP_ZOOM);
  const framing = frameAt(inputs, affordable * quality.resolution, settings.bleed, maxSide);
  return {
    framing,
    sharpBox: sharpBoxAt(inputs, affordable * sharpZoom, maxSide),
    look: lookOf(settings, lineup, { isStated, isPixelated, hasSoftShadows: quality.hasSoftShadows }),
    layout: layoutOverBox(framing, inputs),
  };
}

/** At this share of the display's resolution. */
function frameAt(inputs: StagingInputs, share: number, bleed: number, maxSide: number): Framing {
  const { keepsShape, lineup, snapped, pixelRatio } = inputs;
  const { width = 0, height = 1 } = lineup.sizing ?? {};
  const aspect = keepsShape ? width / height || 0 : 0;
  return frame(snapped, pixelRatio * share, aspect, bleed, maxSide);
}

function sharpBoxAt(inputs: StagingInputs, share: number, maxSide: number): SharpBox {
  const { box, snapped, offset } = inputs;
  const { width, height } = frameAt(inputs, share, 0, maxSide);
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
function layoutOverBox({ width, height, bleed }: Framing, { box, snapped }: StagingInputs): string {
  const [wide, tall] = [(100 * snapped.width) / box.width, (100 * snapped.height) / box.height];
  const [across, down] = [(wide * bleed) / width, (tall * bleed) / height];
  return `inset:${-down}% auto auto ${-across}%;width:${wide + 2 * across}%;height:${tall + 2 * down}%`;
}
