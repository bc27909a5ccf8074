import { EYE_DISTANCE } from 'virtual:shaders/layout';
import { contained, type Rect, type Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import type { Formation, DetailLayout } from './formation.js';

/** iOS can't allocate a canvas with more pixels than this. */
const MAX_CANVAS_PIXELS = 4096 * 4096;
/**
 * A model of upright cubes is seen from a little above and to the side, or it would look flat. The angles are in
 * radians.
 */
export const LATTICE_VIEW = { pitch: 0.32, yaw: -0.45 };

/** The size of the element's box, and how the canvas lies over it, in canvas pixels. */
export interface Framing extends Size {
  /** It is measured from the corner of the box. */
  canvas: Rect;
  /** The margin round the box that blocks may fly into. It is unset where they may go anywhere. */
  bleed?: number;
  /** The number of pixels in one scene unit, which is the longer side of the picture. */
  zoom: number;
  /** The distance from the eye to the picture, in scene units. */
  eye: number;
}

/**
 * The size of the element's box in the pixels of the detail texture, which keeps its resolution when the canvas's is
 * lowered.
 */
export interface SharpBox extends Size {
  /** The box's position and size in the same pixels, before its edges are rounded to whole ones. */
  exact: Rect;
  inCss: Size;
  /** The share to which the canvas's resolution is lowered. */
  resolution: number;
}

/** Where a formation lies, in scene units. */
export interface Placement {
  /** Half its width and height. */
  reach: number[];
  cell: number[];
  modelScale: number;
}

/** `reach` is the bleed, as a length, or else the rectangle that the canvas must cover, from the corner of the box. */
export function frame(
  box: Size,
  pixelRatio: number,
  aspect: number,
  reach: number | Rect,
  maxSide: number,
): Framing {
  const longerSide = (size: Size): number => Math.max(...Object.values(contained(size, aspect)));
  const [view, share] = typeof reach === 'object' ? [reach, 0] : [undefined, reach];
  // The margin on each side is a multiple of 4 CSS pixels, so it is whole device pixels at ratios such as 1.25.
  // Otherwise the browser would resample the canvas.
  const margin = 8 * Math.ceil((share * longerSide(box)) / 4);
  const [wide, tall] = view ? [view.width, view.height] : [box.width + margin, box.height + margin];
  const scale = Math.min(
    pixelRatio,
    (maxSide - 2) / Math.max(wide, tall),
    Math.sqrt(MAX_CANVAS_PIXELS / wide / tall),
  );
  const scaled = (length: number): number => Math.round(length * scale);
  const [width, height] = [box.width, box.height].map((side) => Math.max(scaled(side), 1));
  const framing = { width, height, zoom: longerSide({ width, height }), eye: EYE_DISTANCE };
  if (view)
    return {
      ...framing,
      canvas: { x: scaled(view.x), y: scaled(view.y), width: scaled(wide), height: scaled(tall) },
    };
  const bleed = scaled(margin / 2);
  return {
    ...framing,
    bleed,
    canvas: { x: -bleed, y: -bleed, width: width + 2 * bleed, height: height + 2 * bleed },
  };
}

export function place({ columns, rows, aspect, samples }: Formation, framing: Framing): Placement {
  const { width, height } = contained(framing, aspect);
  const [x, y] = [width / framing.zoom / 2, height / framing.zoom / 2];
  if (!samples)
    return { reach: [x, y], cell: [(2 * x) / columns, (2 * y) / rows, (2 * x) / columns], modelScale: 0 };
  // A model gets the largest scale at which it stays inside the box, in perspective, however it spins.
  const { radius, halfHeight, blockSize, isLattice } = samples;
  const pitch = isLattice ? LATTICE_VIEW.pitch : 0;
  const seenHeight = halfHeight * Math.cos(pitch) + radius * Math.sin(pitch);
  const across = x / (radius * Math.hypot(1, x / EYE_DISTANCE));
  const modelScale = 0.96 * Math.min(across, y / (seenHeight + (y * radius) / EYE_DISTANCE));
  const reach = [radius, halfHeight].map((half) => Math.max(half, blockSize) * modelScale);
  return { reach, cell: Array(3).fill(blockSize * modelScale), modelScale };
}

/**
 * Lays out the texture that holds a photo at full resolution. It is centred on the box, and has room for a picture
 * whose edges are rounded to pixels as an `<img>`'s are.
 */
export function detailLayoutFor({ aspect }: Formation, box: SharpBox, isPixelated: boolean): DetailLayout {
  const { exact, inCss, resolution } = box;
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
    resolution,
  };
}
