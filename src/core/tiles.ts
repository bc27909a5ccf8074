import { COPY_ROWS, TILE } from 'virtual:shaders/layout';
import { clamp } from '../util/math.js';
import { type Mapping, hasBlock } from './formation.js';

const EMPTY = -1;
const CALM = 0;

/**
 * Blocks are simulated and drawn in square tiles. This tracks which tiles have blocks, and which may be moving. It
 * works from the pointers' paths and never reads from the GPU, so it may count a tile as moving that is at rest.
 */
export class Tiles {
  /** The tiles that have blocks, each as `x | y << 16`. */
  readonly all: Uint32Array;
  /** The tiles that may be moving. Only the first `movingCount` entries are valid. */
  readonly moving: Uint32Array;
  /** One bit for each tile, row by row, which is set if the tile may be moving. */
  readonly mask: Uint32Array;
  movingCount = 0;
  /** This increases whenever `moving` and `mask` change. */
  version = 0;
  readonly #across: number;
  readonly #down: number;
  /** The time at which each tile will be at rest again, or `CALM` if it is already, or `EMPTY` if it has no blocks. */
  readonly #calmAt: Float64Array;
  /** No moving tile comes to rest before this time. */
  #firstCalmAt = Infinity;
  #withCopies?: Uint32Array;

  constructor(mapping: Mapping) {
    const across = (this.#across = Math.ceil(mapping.columns / TILE));
    const down = (this.#down = Math.ceil(mapping.rows / TILE));
    const all: number[] = [];
    this.#calmAt = new Float64Array(across * down).map((_, index) => {
      const [x, y] = [index % across, Math.floor(index / across)];
      if (!mapping.pairs && isEmpty(mapping, x * TILE, y * TILE)) return EMPTY;
      all.push(x | (y << 16));
      return CALM;
    });
    this.all = new Uint32Array(all);
    this.moving = new Uint32Array(all.length);
    this.mask = new Uint32Array(Math.ceil((across * down) / 32));
  }

  /** `all`, and then the same tiles again for their blocks' copies. */
  get withCopies(): Uint32Array {
    const copies = (): Uint32Array => this.all.map((tile) => tile | ((COPY_ROWS / TILE) << 16));
    return (this.#withCopies ??= new Uint32Array([...this.all, ...copies()]));
  }

  /** Marks the tiles within `radius` of a line segment as moving until the time `until`. Distances are in cells. */
  disturb(segment: number[], radius: number, until: number): void {
    const [x0, y0, x1, y1] = segment.map((cells) => cells / TILE - 0.5);
    // These are the farthest that a tile's middle can be, along an axis and in any direction, if the tile is touched.
    const [margin, reach] = [radius / TILE + 0.5, radius / TILE + Math.SQRT1_2];
    const [left, top] = [Math.min(x0, x1), Math.min(y0, y1)].map((edge) =>
      Math.max(Math.ceil(edge - margin), 0),
    );
    const right = Math.min(Math.floor(Math.max(x0, x1) + margin), this.#across - 1);
    const bottom = Math.min(Math.max(y0, y1) + margin, this.#down - 1);
    const [dx, dy] = [x1 - x0, y1 - y0];
    const isBeyond = (x: number, y: number): boolean => {
      const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1));
      return (x - x0 - dx * along) ** 2 + (y - y0 - dy * along) ** 2 > reach ** 2;
    };
    for (let y = top; y <= bottom; y++) {
      // The area is convex, so a row has no gaps between its first tile in it and its last.
      let first = left;
      let last = right;
      while (first <= last && isBeyond(first, y)) first++;
      while (first < last && isBeyond(last, y)) last--;
      this.#disturbRow(y, first, last, until);
    }
    this.#firstCalmAt = Math.min(this.#firstCalmAt, until);
  }

  /** Keeps every moving tile marked as moving until at least this time. */
  prolong(until: number): void {
    for (const tile of this.moving.subarray(0, this.movingCount)) {
      const index = this.#indexOf(tile);
      this.#calmAt[index] = Math.max(this.#calmAt[index], until);
    }
  }

  /** Unmarks the tiles that have come to rest by now. */
  expire(now: number): void {
    if (now < this.#firstCalmAt) return;
    let kept = 0;
    let firstCalmAt = Infinity;
    for (let at = 0; at < this.movingCount; at++) {
      const index = this.#indexOf(this.moving[at]);
      if (this.#calmAt[index] > now) {
        this.moving[kept++] = this.moving[at];
        firstCalmAt = Math.min(firstCalmAt, this.#calmAt[index]);
      } else {
        this.#calmAt[index] = CALM;
        this.#flip(index);
      }
    }
    this.movingCount = kept;
    this.#firstCalmAt = firstCalmAt;
  }

  #disturbRow(y: number, first: number, last: number, until: number): void {
    for (let x = first; x <= last; x++) {
      const index = y * this.#across + x;
      const calmAt = this.#calmAt[index];
      if (calmAt === EMPTY || calmAt >= until) continue;
      if (calmAt === CALM) {
        this.moving[this.movingCount++] = x | (y << 16);
        this.#flip(index);
      }
      this.#calmAt[index] = until;
    }
  }

  #indexOf(tile: number): number {
    return (tile >> 16) * this.#across + (tile & 0xffff);
  }

  #flip(index: number): void {
    this.mask[index >> 5] ^= 1 << index;
    this.version++;
  }
}

function isEmpty({ formations, columns, rows }: Mapping, left: number, top: number): boolean {
  for (let y = top; y < Math.min(top + TILE, rows); y++) {
    for (let x = left; x < Math.min(left + TILE, columns); x++) {
      if (hasBlock(formations[0], y * columns + x)) return false;
    }
  }
  return true;
}
