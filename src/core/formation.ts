import type { Rect, Size } from '../util/geometry.js';

/**
 * Blocks on a model. It is centred on its bounding box, y up, and scaled so that the larger of
 * `radius` and `halfHeight` is 0.5.
 */
export interface Samples {
  /**
   * x, y and z for each block. A word's high half is the position, and its low half the surface's normal.
   * On a lattice the low halves tell instead which of the 27 cells round the block are solid: the three
   * words stand for dx = -1, 0 and 1, and the bit for a cell is `(dy + 1) * 3 + (dz + 1)`.
   */
  points: Int32Array;
  /** Four bytes a block: sRGB, premultiplied by alpha. Alpha 0 leaves the block out. */
  colors: Uint8Array;
  /**
   * Whether the blocks are upright cubes that fill cells of a lattice. Its pitch is rounded down to suit
   * the 16-bit positions, so the larger of `radius` and `halfHeight` can be a little under 0.5.
   */
  isLattice: boolean;
  /** The pitch of the lattice, or the edge of a cube that lies flat on the surface and leaves no holes. */
  blockSize: number;
  /** The farthest that the model reaches from the y axis, round which it turns. */
  radius: number;
  halfHeight: number;
}

/** A texture with the display's own pixels, and where in it the picture lies. */
export interface DetailLayout extends Size {
  /** What the blocks cover, with fractions of a pixel. */
  picture: Rect;
  /** The element's box, in CSS pixels. */
  box: Size;
  isPixelated: boolean;
}

/** The picture itself, for blocks to carry their pieces of. */
export interface Detail {
  isOpaque: boolean;
  /** The picture's own pixels across the part that shows. */
  width: number;
  /** Rises when `read` would give something else. */
  version: number;
  /** If it must make do with too few pixels, it calls `onSharper` once it has more. */
  read(layout: DetailLayout, onSharper: () => void): HTMLCanvasElement;
}

/** A picture whose colours change: a video or a canvas. */
export interface LiveColors {
  /** Rises with each new frame. */
  version: number;
  /** The current frame, a pixel a cell. */
  read(): HTMLCanvasElement;
}

/** The home and colour of each block of one source. */
export interface Formation {
  columns: number;
  rows: number;
  /** The cells that aren't left out. */
  blocks: number;
  /** Width over height; 0 for one that takes the shape of the box. */
  aspect: number;
  /** Premultiplied sRGB, row by row from the top. A cell with no alpha has no block. */
  colors?: Uint8Array;
  live?: LiveColors;
  samples?: Samples;
  detail?: Detail;
  /** A colour for the shaders to leave out, and its tolerance, from 0 to 1. */
  key?: number[];
  /** From 0 to 1 for each cell: what `depth` raises in place of brightness. */
  heights?: Float32Array;
}

/** The formations that one set of blocks moves between, and the grid of slots that those blocks form. */
export interface Mapping {
  formations: Formation[];
  columns: number;
  rows: number;
  /** For each formation, each slot's cell as `x | y << 16`. With one formation, slots are cells. */
  pairs?: Uint32Array[];
}

export function singleMapping(formation: Formation): Mapping {
  return { formations: [formation], columns: formation.columns, rows: formation.rows };
}

export function hasBlock({ colors }: Formation, cell: number): boolean {
  return !colors || colors[cell * 4 + 3] > 0;
}
