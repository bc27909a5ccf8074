import type { Samples } from '../models/types.js';

/** A picture whose colours change: a video or a canvas. */
export interface LiveColors {
  /** The colour to leave out and its tolerance, from 0 to 1. */
  key?: number[];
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
}

/** The formations that one set of blocks moves between, and the grid of slots that those blocks form. */
export interface Cast {
  formations: Formation[];
  columns: number;
  rows: number;
  /** For each formation, each slot's cell as `x | y << 16`. With one formation, slots are cells. */
  pairs?: Uint32Array[];
}

export function soloCast(formation: Formation): Cast {
  return { formations: [formation], columns: formation.columns, rows: formation.rows };
}

export function hasBlock({ colors }: Formation, cell: number): boolean {
  return !colors || colors[cell * 4 + 3] > 0;
}

export function countBlocks(colors: Uint8Array): number {
  let blocks = 0;
  for (let at = 3; at < colors.length; at += 4) if (colors[at]) blocks++;
  return blocks;
}
