import type { Formation } from '../core/formation.js';

/** One frame of more cells than this might trip a weak GPU's watchdog. */
const SAFE_CELLS = 1_100_000;
const SMALLEST_SHARE = 0.004;

/** What has been learnt of how much of the asked grid a device can hold and draw. */
export class Capacity {
  /** Of the columns that were asked for. */
  share = 1;
  #provenCells = SAFE_CELLS;
  #key = '';

  get isExhausted(): boolean {
    return this.share < SMALLEST_SHARE;
  }

  /** What was learnt of one grid on one back end says nothing of another. */
  follow(grid: unknown, backend: string): void {
    if (this.#key === `${grid} ${backend}`) return;
    this.#key = `${grid} ${backend}`;
    this.share = 1;
    this.#provenCells = SAFE_CELLS;
  }

  isUnproven(formation?: Formation): boolean {
    return !!formation && formation.columns * formation.rows > this.#provenCells;
  }

  prove({ columns, rows }: Formation): void {
    this.#provenCells = columns * rows;
  }
}
