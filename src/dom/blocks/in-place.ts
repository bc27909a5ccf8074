// A change in place, such as a page transition. Only the parts that differ become blocks.
import { createContext } from '../../util/canvas.js';
import type { Rect } from '../../util/geometry.js';
import { union } from '../../util/rects.js';
import { timeSlices } from '../../util/slices.js';
import { paintingAt, pixelRatioFor } from '../paintings.js';
import { type Cells, cut, type Grid, putOnPaper } from './cells.js';
import { blockSideFor } from './grids.js';
import type { Picture } from './types.js';

export interface ChangeInPlace {
  rect: Rect;
  cells: Cells[];
  /** The parts that are the same before and after. */
  still: HTMLCanvasElement;
}

/** For each cell, whether any of its pixels differs. */
async function changedCells(
  pictures: Picture[],
  { columns, rows }: Grid,
  signal: AbortSignal,
): Promise<boolean[]> {
  const yieldIfDue = timeSlices(signal);
  const { width, height } = pictures[0].canvas;
  const changed = Array<boolean>(columns * rows).fill(false);
  for (let row = 0; row < rows; row++) {
    const [before, after] = pictures.map(({ canvas }) => {
      const { data } = canvas.getContext('2d')!.getImageData(0, (row * height) / rows, width, height / rows);
      return new Uint32Array(data.buffer);
    });
    for (let at = 0; at < before.length; at++)
      if (before[at] !== after[at])
        changed[row * columns + Math.floor(((at % width) * columns) / width)] = true;
    await yieldIfDue();
  }
  return changed;
}

export async function changeInPlace(
  from: Picture,
  to: Picture,
  asked: number | 'auto',
  signal: AbortSignal,
): Promise<ChangeInPlace> {
  const both = union(from.rect, to.rect);
  const ratio = pixelRatioFor({ ...both, width: both.width * 1.1, height: both.height * 1.1 });
  // A cell has whole pixels, so that the blocks fit exactly into the holes of the still picture.
  const pixels = Math.max(Math.round(blockSideFor(both, asked) * ratio), 1);
  const [columns, rows] = [both.width, both.height].map((side) => Math.ceil((side * ratio) / pixels - 1e-6));
  const rect = { x: both.x, y: both.y, width: (columns * pixels) / ratio, height: (rows * pixels) / ratio };
  const pictures = [from, to].map((picture) => {
    const { canvas, context } = paintingAt(rect, ratio);
    const { x, y, width, height } = picture.rect;
    context.drawImage(picture.canvas, x, y, width, height);
    return { ...picture, canvas, rect };
  });
  const changed = await changedCells(pictures, { columns, rows }, signal);
  const cells = [
    await cut(pictures[0], { columns, rows }, signal),
    await cut(pictures[1], { columns, rows }, signal),
  ];
  const still = createContext(columns * pixels, rows * pixels, true);
  still.drawImage(pictures[1].canvas, 0, 0);
  changed.forEach((isChanged, cell) => {
    if (isChanged)
      still.clearRect((cell % columns) * pixels, Math.floor(cell / columns) * pixels, pixels, pixels);
    cells.forEach(({ colors }, end) => {
      const { paper } = pictures[end];
      if (!isChanged) colors.fill(0, cell * 4, cell * 4 + 4);
      else if (paper) putOnPaper(colors, cell, paper);
    });
  });
  return { rect, cells, still: still.canvas };
}
