// Decides which block of one source becomes which block of the next. The GPU draws one grid of blocks for all the
// sources, and each place in it, called a slot, is given one cell of each source.
import { SPARE } from 'virtual:shaders/layout';
import { timeSlices } from '../util/slices.js';
import { differenceOf } from './difference.js';
import { type Mapping, type Formation, hasBlock } from './formation.js';

const LEVELS = 8192;
const CELLS_PER_SLICE = 65536;

/** Pictures of very different shapes would need too many slots to pair by cell. */
const MAX_SLOTS_PER_CELL = 4;

/** Two photos have a few cells in common by chance, which is less than this share of their blocks. */
const CHANCE_SHARE = 0.05;

/**
 * Which block becomes which. By `flow`, neighbours stay neighbours. By `cells`, each cell of a picture becomes the
 * one at the same place. `layers` is as `cells`, but each source has blocks of its own, with no size in the other.
 */
export type Pairing = 'flow' | 'cells' | 'layers';

export async function pairedMapping(
  formations: Formation[],
  pairing: Pairing | undefined,
  signal: AbortSignal,
): Promise<Mapping> {
  const yieldIfDue = timeSlices(signal);
  const difference = formations.length === 2 ? await differenceOf(formations, yieldIfDue) : undefined;
  const byPlace = pairing && pairing !== 'flow' && (await byCell(formations, yieldIfDue));
  const mapping = byPlace || (await byFlow(formations, difference?.same ?? [], yieldIfDue));
  return pairing === 'layers' ? layered(mapping) : { ...mapping, changed: difference?.changed };
}

/** Whether any formation has a part in common with the next. Only a mapping of just those two can keep it home. */
export async function haveCommonParts(formations: Formation[], signal: AbortSignal): Promise<boolean> {
  const yieldIfDue = timeSlices(signal);
  for (const [at, here] of formations.entries()) {
    const difference = await differenceOf([here, formations[(at + 1) % formations.length]], yieldIfDue);
    if (difference && difference.same.length > here.blocks * CHANCE_SHARE) return true;
  }
  return false;
}

async function byCell(
  formations: Formation[],
  yieldIfDue: () => Promise<void>,
): Promise<Mapping | undefined> {
  const most = (count: (formation: Formation) => number): number => Math.max(...formations.map(count));
  const [columns, rows] = [most(({ columns }) => columns), most(({ rows }) => rows)];
  const cells = most(({ columns, rows }) => columns * rows);
  if (formations.some(({ samples }) => samples) || columns * rows > MAX_SLOTS_PER_CELL * cells) return;
  const pairs = [];
  for (const formation of formations) {
    const slots = new Uint32Array(columns * rows);
    const [across, down] = [spread(formation.columns, columns, 0), spread(formation.rows, rows, 16)];
    for (let y = 0; y < rows; y++) {
      for (let x = 0; x < columns; x++) slots[y * columns + x] = across[x] | down[y];
      await yieldIfDue();
    }
    pairs.push(slots);
  }
  return { formations, columns, rows, pairs };
}

/**
 * Returns the cell of each slot along one axis. Where several slots get the same cell, all but the first are marked
 * `SPARE`, which hides them.
 */
function spread(cells: number, slots: number, shift: number): Uint32Array {
  const cellOf = (slot: number): number => Math.floor((slot * cells) / slots);
  return new Uint32Array(slots).map(
    (_, slot) => (cellOf(slot) << shift) | (cellOf(slot) === cellOf(slot - 1) ? SPARE : 0),
  );
}

/**
 * Doubles the rows, so that successive formations use different slots: even ones show in the upper half, and odd ones
 * in the lower.
 */
function layered(mapping: Mapping): Mapping {
  const pairs = mapping.pairs!.map((slots, index) => {
    const both = new Uint32Array(slots.length * 2);
    both.set(slots, index % 2 ? slots.length : 0);
    both.set(
      slots.map((slot) => slot | SPARE),
      index % 2 ? 0 : slots.length,
    );
    return both;
  });
  return { ...mapping, rows: mapping.rows * 2, pairs };
}

const placeOf = ({ columns }: Formation, cell: number): number => (cell % columns) | ((cell / columns) << 16);

/** The columns and rows of a grid that is nearly square, and has room for this many. */
function squareFor(count: number): number[] {
  const columns = Math.ceil(Math.sqrt(count)) || 1;
  return [columns, Math.ceil(count / columns) || 1];
}

/**
 * Each formation is cut into columns of equal count, left to right, and each column is ordered top to bottom. The cells
 * that are the `same` in all take no part in that, and get rows of slots at the end.
 */
async function byFlow(
  formations: Formation[],
  same: number[],
  yieldIfDue: () => Promise<void>,
): Promise<Mapping> {
  const [moving, movingRows] = squareFor(Math.max(...formations.map(({ blocks }) => blocks)) - same.length);
  const columns = Math.max(moving, squareFor(same.length)[0]);
  const rows = movingRows + Math.ceil(same.length / columns);
  const pairs = [];
  for (const formation of formations) {
    const sorted = await leftToRight(without(formation, same), yieldIfDue);
    const [across, down] = squareFor(sorted.length);
    const own = await fillSlots(formation, sorted, across, down, yieldIfDue);
    // A formation with fewer blocks is scaled up both ways, so that each of them splits into a patch and not a string.
    const [xs, ys] = [spread(across, moving, 0), spread(down, movingRows, 0)];
    const slots = new Uint32Array(columns * rows).fill(SPARE);
    for (let y = 0; y < movingRows; y++) {
      for (let x = 0; x < moving; x++)
        slots[y * columns + x] =
          own[(ys[y] & ~SPARE) * across + (xs[x] & ~SPARE)] | ((xs[x] | ys[y]) & SPARE);
      await yieldIfDue();
    }
    same.forEach((cell, at) => (slots[movingRows * columns + at] = placeOf(formation, cell)));
    pairs.push(slots);
  }
  return { formations, columns, rows, pairs };
}

function without(formation: Formation, cells: number[]): Formation {
  if (!cells.length) return formation;
  const colors = formation.colors!.slice();
  for (const cell of cells) colors[cell * 4 + 3] = 0;
  return { ...formation, colors, blocks: formation.blocks - cells.length };
}

/** How far right (axis 0) or down (axis 1) a cell's block is, as a whole number under `LEVELS`. */
function level({ columns, samples }: Formation, cell: number, axis: number): number {
  if (!samples) return axis ? Math.floor(cell / columns) : cell % columns;
  const share = 0.5 + (samples.points[cell * 3 + axis] / 2 ** 31) * (axis ? -0.99 : 0.99);
  return Math.floor(share * LEVELS);
}

/** A counting sort of the cells that have blocks. */
async function leftToRight(formation: Formation, yieldIfDue: () => Promise<void>): Promise<Uint32Array> {
  const cells = formation.columns * formation.rows;
  const starts = new Uint32Array(LEVELS + 1);
  const sorted = new Uint32Array(formation.blocks);
  const eachBlock = async (visit: (cell: number, x: number) => void): Promise<void> => {
    for (let first = 0; first < cells; first += CELLS_PER_SLICE) {
      const end = Math.min(first + CELLS_PER_SLICE, cells);
      for (let cell = first; cell < end; cell++)
        if (hasBlock(formation, cell)) visit(cell, level(formation, cell, 0));
      await yieldIfDue();
    }
  };
  await eachBlock((_, x) => starts[x + 1]++);
  for (let x = 1; x < LEVELS; x++) starts[x] += starts[x - 1];
  await eachBlock((cell, x) => (sorted[starts[x]++] = cell));
  return sorted;
}

async function fillSlots(
  formation: Formation,
  sorted: Uint32Array,
  columns: number,
  rows: number,
  yieldIfDue: () => Promise<void>,
): Promise<Uint32Array> {
  const slots = new Uint32Array(columns * rows).fill(SPARE);
  const keys = new Float64Array(rows);
  let lastRank = -1;
  for (let x = 0; x < columns && sorted.length; x++) {
    for (let y = 0; y < rows; y++) {
      // With fewer blocks than slots, a block fills several, and all but the first are spare.
      const rank = Math.floor(((x * rows + y) * sorted.length) / slots.length);
      const cell = sorted[rank];
      keys[y] =
        level(formation, cell, 1) * 2 ** 32 + placeOf(formation, cell) + (rank === lastRank ? SPARE : 0);
      lastRank = rank;
    }
    // A `Uint32Array` keeps only the low 32 bits of a key, which drops the level that it was sorted by.
    keys.sort().forEach((key, y) => (slots[y * columns + x] = key));
    await yieldIfDue();
  }
  return slots;
}
