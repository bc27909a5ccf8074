// Cuts a picture into cells, each of which becomes a block that carries its piece of the picture.
import type { Detail, Formation } from '../../core/formation.js';
import { Averager } from '../../sources/average.js';
import { createContext } from '../../util/canvas.js';
import { timeSlices } from '../../util/slices.js';
import type { Picture } from './types.js';

const STRIP_PIXELS = 100_000;

export interface Grid {
  columns: number;
  rows: number;
}

export type Cells = Formation & { colors: Uint8Array };

export function cellsOf({ columns, rows }: Grid, colors: Uint8Array, detail?: Detail): Cells {
  return { columns, rows, colors, detail, blocks: columns * rows, aspect: 0 };
}

export async function cut(picture: Picture, grid: Grid, signal: AbortSignal): Promise<Cells> {
  const { canvas } = picture;
  const yieldIfDue = timeSlices(signal);
  // A cell must have at least one pixel to be averaged.
  const [width, height] = [Math.max(canvas.width, grid.columns), Math.max(canvas.height, grid.rows)];
  const isEnlarged = width > canvas.width || height > canvas.height;
  const context = isEnlarged ? createContext(width, height, true) : canvas.getContext('2d')!;
  if (isEnlarged) context.drawImage(canvas, 0, 0, width, height);
  const averager = new Averager({ width, height }, grid.columns, grid.rows);
  const stripRows = Math.ceil(STRIP_PIXELS / width);
  for (let y = 0; y < height; y += stripRows) {
    averager.add(context.getImageData(0, y, width, Math.min(stripRows, height - y)).data);
    await yieldIfDue();
  }
  const detail = {
    isOpaque: false,
    width: canvas.width,
    version: 0,
    read: () => canvas,
    sizeFor: () => canvas,
  };
  return cellsOf(grid, averager.colors, detail);
}

/**
 * Gives a cell's block the colour of the page behind it. Letters then ride on solid tiles, where they would otherwise
 * crumble into grey specks. The block takes that colour only as it turns, so at home nothing changes.
 */
export function putOnPaper(colors: Uint8Array, cell: number, paper: number[]): void {
  const clear = 1 - colors[cell * 4 + 3] / 255;
  paper.forEach((byte, channel) => (colors[cell * 4 + channel] += byte * clear));
  colors[cell * 4 + 3] = 255;
}

/** Puts the cells that have ink on paper. Those outside the element's box hold its shadow, and become next to nothing. */
export function backWithPaper({ columns, rows, colors }: Cells, { rect, box, paper }: Picture): void {
  for (let cell = 0; paper && cell < columns * rows; cell++) {
    const x = rect.x + (((cell % columns) + 0.5) / columns) * rect.width - box.x;
    const y = rect.y + ((Math.floor(cell / columns) + 0.5) / rows) * rect.height - box.y;
    const alpha = colors[cell * 4 + 3];
    if (alpha && Math.min(x, y, box.width - x, box.height - y) >= 0) putOnPaper(colors, cell, paper);
    else if (alpha && alpha < 128) colors.set([1, 1, 1, 1], cell * 4);
  }
}

/** The same picture on a coarser grid, whose columns and rows divide those of the finer one. */
export function merged(fine: Cells, grid: Grid): Cells {
  const [across, down] = [fine.columns / grid.columns, fine.rows / grid.rows];
  const sums = new Float32Array(grid.columns * grid.rows * 4);
  fine.colors.forEach((byte, at) => {
    const [column, row] = [(at >> 2) % fine.columns, Math.floor((at >> 2) / fine.columns)];
    sums[(Math.floor(row / down) * grid.columns + Math.floor(column / across)) * 4 + (at & 3)] += byte;
  });
  // Rounding up keeps the block of a cell that has only a trace of ink.
  return cellsOf(
    grid,
    Uint8Array.from(sums, (sum) => Math.ceil(sum / across / down)),
    fine.detail,
  );
}
