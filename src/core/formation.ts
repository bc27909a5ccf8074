import type { Rect, Size } from '../util/geometry.js';
import type { TextureBackend, Texture } from './texture.js';

/**
 * The blocks of a 3D model. The model is centred on its bounding box, with y up, and scaled so that the larger of
 * `radius` and `halfHeight` is 0.5.
 */
export interface Samples {
  /**
   * x, y and z for each block. A word's high half is the position, and its low half the surface's normal.
   * On a lattice the low halves tell instead which of the 27 cells round the block are solid: the three
   * words stand for dx = -1, 0 and 1, and the bit for a cell is `(dy + 1) * 3 + (dz + 1)`.
   */
  points: Int32Array;
  /**
   * Four bytes for each block, premultiplied by alpha. A block with alpha 0 is not drawn. Model support returns sRGB,
   * which is converted to the display's colour space when a formation is made.
   */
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

/** The size of the texture that holds a photo at the screen's resolution, and where the picture lies in it. */
export interface DetailLayout extends Size {
  /** The rectangle of the texture that the blocks cover. Its edges may lie between pixels. */
  picture: Rect;
  /** The element's box, in CSS pixels. */
  box: Size;
  isPixelated: boolean;
  /** The share of the screen's resolution that the frame is drawn at. A live source needs no more than that. */
  resolution: number;
}

/** The picture at full resolution. In the photo look, each block is textured with its own part of it. */
export interface Detail {
  isOpaque: boolean;
  /** The width of the visible part of the picture, in the source's own pixels. */
  width: number;
  /** This increases whenever `read` would return different pixels. */
  version: number;
  /**
   * Paints the picture on a canvas. If only a smaller copy is ready, it uses that, and calls `onSharper` when a better
   * one is.
   */
  read(layout: DetailLayout, onSharper: () => void): HTMLCanvasElement;
  /** The size of the canvas that `read` will return, if it may be smaller than the layout. It is stretched to fit. */
  sizeFor?(layout: DetailLayout): Size;
  /** Brings the texture up to date without a canvas, and returns whether it could. */
  draw?(target: Texture, backend: TextureBackend, layout: DetailLayout): boolean;
}

/** A picture whose colours change: a video or a canvas. */
export interface LiveColors {
  /** This increases with each new frame. */
  version: number;
  /** Returns the current frame, with one pixel for each cell. */
  read(): HTMLCanvasElement;
  /** Brings the texture up to date without a canvas, and returns whether it could. */
  draw?(target: Texture, backend: TextureBackend): boolean;
}

/** The home and colour of each block of one source. */
export interface Formation {
  columns: number;
  rows: number;
  /** The number of cells that have a block. */
  blocks: number;
  /** The width divided by the height, or 0 if the formation takes the shape of the element's box. */
  aspect: number;
  /**
   * Four bytes for each cell, row by row from the top, premultiplied and in the display's colour space. A cell with
   * alpha 0 has no block.
   */
  colors?: Uint8Array;
  live?: LiveColors;
  samples?: Samples;
  detail?: Detail;
  /** A colour for the shaders to leave out, and its tolerance, from 0 to 1. */
  key?: number[];
  /** The height of each cell for `depth`, from 0 to 1. Without this, a cell's brightness is its height. */
  heights?: Float32Array;
}

/**
 * The formations that one set of blocks moves between. The GPU draws a grid of `columns` by `rows` blocks, and each
 * place in that grid is called a slot.
 */
export interface Mapping {
  formations: Formation[];
  columns: number;
  rows: number;
  /**
   * For each formation, the cell that each slot shows, as `x | y << 16`. A single formation needs none, as its slots
   * are its cells.
   */
  pairs?: Uint32Array[];
  /** For two pictures whose common cells stay home: the left, bottom, width and height of the rest, as shares. */
  changed?: number[];
}

export function singleMapping(formation: Formation): Mapping {
  return { formations: [formation], columns: formation.columns, rows: formation.rows };
}

export function hasBlock({ colors }: Formation, cell: number): boolean {
  return !colors || colors[cell * 4 + 3] > 0;
}
