import { EYE_DISTANCE } from 'virtual:shaders/layout';
import { contained, type Rect, type Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import type { Formation, DetailLayout } from './formation.js';

/** iOS gives a larger canvas no memory. */
const MAX_CANVAS_PIXELS = 4096 * 4096;
/** Upright cubes read as solids only from a little above and aside. These are radians. */
export const LATTICE_VIEW = { pitch: 0.32, yaw: -0.45 };

/** The box and the bleed round it, in canvas pixels. */
export interface Framing extends Size {
  bleed: number;
  /** Pixels to a scene unit, which is the longer side of the picture. */
  zoom: number;
}

/** The box at the resolution of a layout. */
export interface SharpBox extends Size {
  /** Where the page has it before its edges are put on whole pixels, in these pixels. */
  exact: Rect;
  inCss: Size;
}

/** Where a formation lies, in scene units. */
export interface Placement {
  /** Half its width and height. */
  reach: number[];
  cell: number[];
  modelScale: number;
}

export function frame(
  box: Size,
  pixelRatio: number,
  aspect: number,
  bleed: number,
  maxSide: number,
): Framing {
  const longerSide = (size: Size): number => Math.max(...Object.values(contained(size, aspect)));
  // Whole CSS pixels, and whole device pixels at any ratio in quarters, or the canvas would be resampled.
  const margin = 8 * Math.ceil((bleed * longerSide(box)) / 4);
  const [wide, tall] = [box.width + margin, box.height + margin];
  const scale = Math.min(
    pixelRatio,
    (maxSide - 2) / Math.max(wide, tall),
    Math.sqrt(MAX_CANVAS_PIXELS / wide / tall),
  );
  const [width, height] = [box.width, box.height].map((side) => Math.max(Math.round(side * scale), 1));
  return { width, height, bleed: Math.round((margin / 2) * scale), zoom: longerSide({ width, height }) };
}

export function place({ columns, rows, aspect, samples }: Formation, framing: Framing): Placement {
  const { width, height } = contained(framing, aspect);
  const [x, y] = [width / framing.zoom / 2, height / framing.zoom / 2];
  if (!samples)
    return { reach: [x, y], cell: [(2 * x) / columns, (2 * y) / rows, (2 * x) / columns], modelScale: 0 };
  // As large as stays in the box however it turns, in perspective.
  const { radius, halfHeight, blockSize, isLattice } = samples;
  const pitch = isLattice ? LATTICE_VIEW.pitch : 0;
  const seenHeight = halfHeight * Math.cos(pitch) + radius * Math.sin(pitch);
  const across = x / (radius * Math.hypot(1, x / EYE_DISTANCE));
  const modelScale = 0.96 * Math.min(across, y / (seenHeight + (y * radius) / EYE_DISTANCE));
  const reach = [radius, halfHeight].map((half) => Math.max(half, blockSize) * modelScale);
  return { reach, cell: Array(3).fill(blockSize * modelScale), modelScale };
}

/** The layout is centred on the box, and has room for a picture whose edges are rounded as an `<img>`'s are. */
export function detailLayoutFor({ aspect }: Formation, box: SharpBox, isPixelated: boolean): DetailLayout {
  const { exact, inCss } = box;
  const [covered, drawn] = [contained(inCss, aspect), contained(box, aspect)];
  const [across, down] = (['width', 'height'] as const).map((side, axis) => {
    const length = (exact[side] * covered[side]) / inCss[side];
    const start = (axis ? exact.y : exact.x) + (exact[side] - length) / 2;
    const space = Math.min(start, box[side] - start - length, (box[side] - drawn[side]) / 2);
    const margin = clamp(Math.floor(space + 1e-6), 0, (box[side] - 1) >> 1);
    return { whole: box[side] - 2 * margin, start: start - margin, length };
  });
  return {
    width: across.whole,
    height: down.whole,
    picture: { x: across.start, y: down.start, width: across.length, height: down.length },
    box: inCss,
    isPixelated,
  };
}
