import type { Band } from 'pixel-blocks/workers';

export const GATHER = { radius: 0.3, variance: 0.5 };

/** Swings about the middle of a timed step, where the blocks are in flight. */
export function midProgress(seconds: number): number {
  return 0.45 + 0.05 * Math.sin(seconds * 3);
}

function random(id: number): number {
  let bits = Math.imul(id ^ (id >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return (bits >>> 8) / 2 ** 24;
}

/** The path of src/effects/gather.wgsl. Like the shader, it keeps nothing between frames. */
export function gatherOffsets(
  offsets: Float32Array,
  { columns, rows, firstRow, endRow, seconds }: Band,
): void {
  const progress = midProgress(seconds);
  let at = 0;
  for (let row = firstRow; row < endRow; row++) {
    for (let column = 0; column < columns; column++) {
      const dice = (row * columns + column) * 4;
      const order = (1 - (row + 0.5) / rows) * 0.85 + random(dice + 3) * 0.15;
      const t = Math.min(Math.max((progress - order * GATHER.variance) / (1 - GATHER.variance), 0), 1);
      const way = t * t * (3 - 2 * t);
      const remaining = 1 - way;
      const angle = 2 * Math.PI * random(dice);
      const radius = Math.sqrt(random(dice + 1)) * GATHER.radius;
      offsets[at++] = (Math.cos(angle) * radius - (column + 0.5 - columns / 2) / columns) * remaining;
      const forward = Math.sin(angle) * radius;
      const floor = (0.2 - 0.1 * order - forward) * Math.min(0.2, (0.3 * rows) / columns);
      offsets[at++] = (floor + (row + 0.5 - rows) / columns) * remaining;
      offsets[at++] = (forward * 0.15 + 0.02 - 0.3 * Math.sqrt(way)) * remaining;
    }
  }
}
