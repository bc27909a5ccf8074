import type { timeSlices } from '../util/slices.js';

export type Slice = ReturnType<typeof timeSlices>;

/** Small enough to take a few milliseconds even before the code is optimised. */
export const BATCH_SIZE = 1024;

/** A counting loop that gives the page its turn between batches. */
export async function inBatches(count: number, slice: Slice, visit: (index: number) => void): Promise<void> {
  for (let start = 0; start < count; start += BATCH_SIZE) {
    await slice();
    const end = Math.min(start + BATCH_SIZE, count);
    for (let index = start; index < end; index++) visit(index);
  }
}
