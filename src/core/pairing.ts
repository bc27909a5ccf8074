// Gives several formations one grid of slots. Each formation is cut into columns of equal count, left to
// right, and each column is ordered top to bottom. Neighbours thus stay neighbours, and a morph flows.
import { SPARE } from 'virtual:shaders/layout';
import { timeSlices } from '../util/slices.js';
import { type Cast, type Formation, hasBlock } from './formation.js';

const LEVELS = 8192;
const CELLS_PER_SLICE = 65536;

export async function pairedCast(formations: Formation[], signal: AbortSignal): Promise<Cast> {
  const most = Math.max(1, ...formations.map(({ blocks }) => blocks));
  const columns = Math.ceil(Math.sqrt(most));
  const rows = Math.ceil(most / columns);
  const breathe = timeSlices(signal);
  const pairs = [];
  for (const formation of formations) pairs.push(await fillSlots(formation, columns, rows, breathe));
  return { formations, columns, rows, pairs };
}

/** How far right (axis 0) or down (axis 1) a cell's block is, as a whole number under `LEVELS`. */
function level({ columns, samples }: Formation, cell: number, axis: number): number {
  if (!samples) return axis ? Math.floor(cell / columns) : cell % columns;
  const share = 0.5 + (samples.points[cell * 3 + axis] / 2 ** 31) * (axis ? -0.99 : 0.99);
  return Math.floor(share * LEVELS);
}

/** A counting sort of the cells that have blocks. */
async function leftToRight(formation: Formation, breathe: () => Promise<void>): Promise<Uint32Array> {
  const cells = formation.columns * formation.rows;
  const starts = new Uint32Array(LEVELS + 1);
  const sorted = new Uint32Array(formation.blocks);
  const eachBlock = async (visit: (cell: number, x: number) => void): Promise<void> => {
    for (let first = 0; first < cells; first += CELLS_PER_SLICE) {
      const end = Math.min(first + CELLS_PER_SLICE, cells);
      for (let cell = first; cell < end; cell++)
        if (hasBlock(formation, cell)) visit(cell, level(formation, cell, 0));
      await breathe();
    }
  };
  await eachBlock((_, x) => starts[x + 1]++);
  for (let x = 1; x < LEVELS; x++) starts[x] += starts[x - 1];
  await eachBlock((cell, x) => (sorted[starts[x]++] = cell));
  return sorted;
}

async function fillSlots(
  formation: Formation,
  columns: number,
  rows: number,
  breathe: () => Promise<void>,
): Promise<Uint32Array> {
  const slots = new Uint32Array(columns * rows).fill(SPARE);
  const sorted = await leftToRight(formation, breathe);
  const keys = new Float64Array(rows);
  let lastRank = -1;
  for (let x = 0; x < columns && sorted.length; x++) {
    for (let y = 0; y < rows; y++) {
      // With fewer blocks than slots, a block fills several, and all but the first are spare.
      const rank = Math.floor(((x * rows + y) * sorted.length) / slots.length);
      const cell = sorted[rank];
      const place = (cell % formation.columns) | ((cell / formation.columns) << 16);
      keys[y] = level(formation, cell, 1) * 2 ** 32 + place + (rank === lastRank ? SPARE : 0);
      lastRank = rank;
    }
    // Storing a key keeps its low 32 bits.
    keys.sort().forEach((key, y) => (slots[y * columns + x] = key));
    await breathe();
  }
  return slots;
}
