import type { YieldIfDue } from '../batches.js';

/** This flag marks a cell that the visible surface passes through. */
export const SURFACE = 1;
/** This flag marks a cell that can be reached from outside the model without crossing the surface. */
export const OUTSIDE = 2;
/** This flag marks a cell with a face that lies exactly on one of its walls. Shift it left by the axis of that wall. */
export const WALL_FACE = 4;

export const ALL_NEIGHBORS = 2 ** 27 - 1;

/** Rounding must not add a layer of cells to a side that is a whole number of cells long. */
const SIZE_TOLERANCE_CELLS = 0.01;
const CELLS_PER_BATCH = 1 << 15;

/** The cells round a model, with an empty layer on every side so that each has all its neighbours. */
export class Grid {
  /** The cells along x, y and z, without the empty layers. */
  readonly counts: number[];
  /** How far apart in `flags` neighbours along x, y and z are. */
  readonly strides: number[];
  readonly flags: Uint8Array;
  readonly #neighborSteps: Int32Array;

  constructor(sizeInCells: number[]) {
    this.counts = sizeInCells.map((length) => Math.max(Math.ceil(length - SIZE_TOLERANCE_CELLS), 1));
    const [width, height, depth] = this.counts.map((count) => count + 2);
    this.strides = [depth, depth * width, 1];
    this.flags = new Uint8Array(width * height * depth);
    this.#neighborSteps = Int32Array.from({ length: 27 }, (_, bit) =>
      this.strides.reduce((step, stride, axis) => step + stride * neighborOffset(bit, axis), 0),
    );
  }

  /** Where a cell is along an axis, from 0 to under `counts[axis]`. */
  placeOf(cell: number, axis: number): number {
    return (Math.floor(cell / this.strides[axis]) % (this.counts[axis] + 2)) - 1;
  }

  /** A bit for each of the 27 cells round this one, itself included, that has the flag. */
  neighborsWith(flag: number, cell: number): number {
    let bits = 0;
    for (let bit = 0; bit < 27; bit++) {
      if (this.flags[cell + this.#neighborSteps[bit]] & flag) bits |= 1 << bit;
    }
    return bits;
  }

  /** Sets `OUTSIDE` with a scanline flood fill that starts in a corner. */
  async markOutside(yieldIfDue: YieldIfDue): Promise<void> {
    const seeds = [0];
    while (seeds.length) {
      await yieldIfDue();
      for (let work = 0; seeds.length && work < CELLS_PER_BATCH;) work += this.#floodRun(seeds);
    }
  }

  /** Floods the run along z that holds the last seed, and seeds the runs beside it. Returns the work done. */
  #floodRun(seeds: number[]): number {
    const { flags, strides } = this;
    const seed = seeds.pop()!;
    if (flags[seed] & OUTSIDE) return 1;
    const rowStart = seed - (seed % strides[0]);
    const rowEnd = rowStart + strides[0];
    let start = seed;
    let end = seed;
    while (start > rowStart && !(flags[start - 1] & SURFACE)) start--;
    while (end < rowEnd && !(flags[end] & SURFACE)) end++;
    for (let cell = start; cell < end; cell++) flags[cell] |= OUTSIDE;

    // A step off one side in x lands in the empty layer on the other side, which is outside too.
    for (const step of [-strides[0], strides[0], -strides[1], strides[1]]) {
      if (start + step < 0 || end + step > flags.length) continue;
      let wasOpen = false;
      for (let cell = start + step; cell < end + step; cell++) {
        const isOpen = !(flags[cell] & (SURFACE | OUTSIDE));
        if (isOpen && !wasOpen) seeds.push(cell);
        wasOpen = isOpen;
      }
    }
    return end - start;
  }

  /** Returns the cells of the surface that touch the outside, in ascending order. */
  async listVisible(yieldIfDue: YieldIfDue): Promise<number[]> {
    const cells: number[] = [];
    for (let start = 0; start < this.flags.length; start += CELLS_PER_BATCH) {
      await yieldIfDue();
      this.#addVisible(start, Math.min(start + CELLS_PER_BATCH, this.flags.length), cells);
    }
    return cells;
  }

  #addVisible(start: number, end: number, cells: number[]): void {
    const { flags } = this;
    for (let cell = start; cell < end; cell++) {
      if (flags[cell] & SURFACE && this.neighborsWith(OUTSIDE, cell)) cells.push(cell);
    }
  }
}

/** The offset along an axis, -1, 0 or 1, of the neighbour that a bit stands for. */
export function neighborOffset(bit: number, axis: number): number {
  return (Math.floor(bit / 3 ** (2 - axis)) % 3) - 1;
}
