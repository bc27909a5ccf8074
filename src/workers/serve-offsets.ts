/** The rows that one worker computes, and the frame that they are for. */
export interface Band<Data = unknown> {
  /** Cells across the whole picture. */
  columns: number;
  /** Cells down the whole picture. */
  rows: number;
  /** The band's top row. */
  firstRow: number;
  /** The row after its last. */
  endRow: number;
  /** The frame's time. */
  seconds: number;
  /** A copy of the page's `OffsetWorkers.data`. */
  data: Data;
}

/**
 * Fills `offsets`, which arrives zeroed, with x, y and z for each cell of the band, row by row from its top
 * left. x is right, y up and z toward the viewer, in fractions of the picture's longer side.
 */
export type ComputeOffsets<Data = unknown> = (
  offsets: Float32Array,
  band: Band<Data>,
) => void | Promise<void>;

export interface Job<Data = unknown> {
  band: Band<Data>;
  /** An earlier frame's array, handed back to be filled again. */
  spare: Float32Array<ArrayBuffer> | undefined;
}

export type Reply = { offsets: Float32Array<ArrayBuffer> } | { error: Error };

/**
 * Call this once in the worker's module. The page's `OffsetWorkers` waits until you do.
 *
 * @example
 * serveOffsets((offsets, { columns, firstRow, seconds }) => {
 *   for (let cell = 0; cell < offsets.length / 3; cell++) {
 *     const row = firstRow + Math.floor(cell / columns);
 *     offsets[cell * 3 + 2] = 0.05 * Math.sin(row / 8 + seconds);
 *   }
 * });
 */
export function serveOffsets<Data = unknown>(compute: ComputeOffsets<Data>): void {
  // A separate channel keeps the worker's own `onmessage` free for the page's author.
  const { port1: port, port2: offsetsPort } = new MessageChannel();

  async function answer({ band, spare }: Job<Data>): Promise<void> {
    try {
      const length = (band.endRow - band.firstRow) * band.columns * 3;
      const offsets = spare?.length === length ? spare.fill(0) : new Float32Array(length);
      await compute(offsets, band);
      port.postMessage({ offsets } satisfies Reply, [offsets.buffer]);
    } catch (thrown) {
      port.postMessage({
        error: thrown instanceof Error ? thrown : new Error(String(thrown)),
      } satisfies Reply);
    }
  }

  let queue = Promise.resolve();
  port.onmessage = ({ data }: MessageEvent<Job<Data>>) => (queue = queue.then(() => answer(data)));
  self.postMessage({ offsetsPort }, { transfer: [offsetsPort] });
}
