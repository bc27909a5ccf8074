import type { timeSlices } from '../util/slices.js';

export type YieldIfDue = ReturnType<typeof timeSlices>;

/** A batch of this many items takes only a few milliseconds, even before the engine has optimised the code. */
export const BATCH_SIZE = 1024;

/** Calls `visit` for each index under `count`, and may yield to the browser between batches. */
export async function inBatches(
  count: number,
  yieldIfDue: YieldIfDue,
  visit: (index: number) => void,
): Promise<void> {
  for (let start = 0; start < count; start += BATCH_SIZE) {
    await yieldIfDue();
    const end = Math.min(start + BATCH_SIZE, count);
    for (let index = start; index < end; index++) visit(index);
  }
}
