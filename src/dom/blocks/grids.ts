// How many blocks a flight has at each moment. Few split into many, or many merge into few, by halves.
import type { Size } from '../../util/geometry.js';
import { clamp, mix, smoothstep } from '../../util/math.js';

/** A block is a fortieth of its picture's longer side, within these limits in CSS pixels. */
const [SMALLEST_BLOCK, LARGEST_BLOCK, BLOCKS_A_SIDE] = [12, 26, 40];
/** Even an icon gets this many blocks along its longer side. */
const FEWEST_A_SIDE = 4;
/** `grid` can ask for no more blocks than this along either side. */
const MAX_FLIGHT_SIDE = 512;
/** The halves of a block have parted after this share of the time until they split in turn. */
const PARTING_SHARE = 0.7;

/** The side of a picture's blocks, in CSS pixels. */
export function blockSideFor({ width, height }: Size, grid: number | 'auto'): number {
  const longer = Math.max(width, height);
  if (grid !== 'auto') return Math.max(width / grid, longer / MAX_FLIGHT_SIDE);
  return Math.min(clamp(longer / BLOCKS_A_SIDE, SMALLEST_BLOCK, LARGEST_BLOCK), longer / FEWEST_A_SIDE);
}

/** The number of blocks along one axis. */
export class Axis {
  /** Each is twice the one before. */
  readonly counts: number[];
  readonly #wantedAt: (share: number) => number;

  /** Each list has the value for the start and that for the end. */
  constructor(lengths: number[], blockSides: number[]) {
    this.#wantedAt = (share) =>
      Math.max(mix(lengths[0], lengths[1], share) / mix(blockSides[0], blockSides[1], share), 1);
    const most = Math.max(this.#wantedAt(0), this.#wantedAt(1));
    const splits = Math.round(Math.abs(Math.log2(this.#wantedAt(1) / this.#wantedAt(0))));
    const fewest = Math.max(Math.round(most / 2 ** splits), 1);
    this.counts = Array.from({ length: splits + 1 }, (_, level) => fewest * 2 ** level);
  }

  /** `parted` is 0 while pairs of blocks still move as the one that they have split from, and 1 once each is by itself. */
  at(share: number): { level: number; parted: number } {
    const [start, end] = [this.#wantedAt(0), this.#wantedAt(1)];
    const growth = Math.log(this.#wantedAt(share) / Math.min(start, end)) / Math.abs(Math.log(end / start));
    const exact = clamp(growth || 0) * (this.counts.length - 1);
    const level = Math.ceil(exact);
    return { level, parted: smoothstep(0, PARTING_SHARE, exact - level + 1) };
  }
}
