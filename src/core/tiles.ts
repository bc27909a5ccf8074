import { TILE } from 'virtual:shaders/layout';
import { type Cast, hasBlock } from './formation.js';

const EMPTY = -1;
const CALM = 0;

/** Which tiles hold blocks, and which of those may be moving. It errs toward moving, and reads nothing back. */
export class Tiles {
  /** A tile is `x | y << 16`. */
  readonly all: Uint32Array;
  /** The first `movingCount` entries are current. */
  readonly moving: Uint32Array;
  /** A bit a tile, row by row: set if it is moving. */
  readonly mask: Uint32Array;
  movingCount = 0;
  /** Rises when `moving` and `mask` change. */
  version = 0;
  readonly #across: number;
  readonly #down: number;
  /** The time at which each tile is calm again. */
  readonly #calmAt: Float64Array;

  constructor(cast: Cast) {
    const across = (this.#across = Math.ceil(cast.columns / TILE));
    const down = (this.#down = Math.ceil(cast.rows / TILE));
    const all: number[] = [];
    this.#calmAt = new Float64Array(across * down).map((_, index) => {
      const [x, y] = [index % across, Math.floor(index / across)];
      if (!cast.pairs && isEmpty(cast, x * TILE, y * TILE)) return EMPTY;
      all.push(x | (y << 16));
      return CALM;
    });
    this.all = new Uint32Array(all);
    this.moving = new Uint32Array(all.length);
    this.mask = new Uint32Array(Math.ceil((across * down) / 32));
  }

  /** Marks the tiles within `radius` of a stretch as moving until a time. Places are in cells. */
  disturb(stretch: number[], radius: number, until: number): void {
    const [x0, y0, x1, y1] = stretch.map((cells) => cells / TILE - 0.5);
    const reach = radius / TILE + Math.SQRT1_2;
    const [dx, dy] = [x1 - x0, y1 - y0];
    const length = dx * dx + dy * dy || 1;
    const right = Math.min(Math.max(x0, x1) + reach, this.#across - 1);
    const bottom = Math.min(Math.max(y0, y1) + reach, this.#down - 1);
    for (let y = Math.max(Math.ceil(Math.min(y0, y1) - reach), 0); y <= bottom; y++) {
      for (let x = Math.max(Math.ceil(Math.min(x0, x1) - reach), 0); x <= right; x++) {
        const along = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / length, 0), 1);
        const index = y * this.#across + x;
        const calmAt = this.#calmAt[index];
        if (calmAt === EMPTY || (x - x0 - dx * along) ** 2 + (y - y0 - dy * along) ** 2 > reach * reach)
          continue;
        if (calmAt === CALM) {
          this.moving[this.movingCount++] = x | (y << 16);
          this.#flip(index);
        }
        this.#calmAt[index] = Math.max(calmAt, until);
      }
    }
  }

  /** Keeps the tiles that are moving so until a time, at least. */
  prolong(until: number): void {
    for (const tile of this.moving.subarray(0, this.movingCount)) {
      const index = this.#indexOf(tile);
      this.#calmAt[index] = Math.max(this.#calmAt[index], until);
    }
  }

  /** Lets go of the tiles that are calm by now. */
  expire(now: number): void {
    let kept = 0;
    for (const tile of this.moving.subarray(0, this.movingCount)) {
      const index = this.#indexOf(tile);
      if (this.#calmAt[index] > now) {
        this.moving[kept++] = tile;
      } else {
        this.#calmAt[index] = CALM;
        this.#flip(index);
      }
    }
    this.movingCount = kept;
  }

  #indexOf(tile: number): number {
    return (tile >> 16) * this.#across + (tile & 0xffff);
  }

  #flip(index: number): void {
    this.mask[index >> 5] ^= 1 << index;
    this.version++;
  }
}

function isEmpty({ formations, columns, rows }: Cast, left: number, top: number): boolean {
  for (let y = top; y < Math.min(top + TILE, rows); y++) {
    for (let x = left; x < Math.min(left + TILE, columns); x++) {
      if (hasBlock(formations[0], y * columns + x)) return false;
    }
  }
  return true;
}
