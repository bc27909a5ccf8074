import { BandWorker } from './band-worker.js';

const DEFAULT_MAX_WORKERS = 4;
const MAX_WORKERS = 64;
/** A hidden tab or a slow frame must not make the motion leap. */
const MAX_FRAME_SECONDS = 0.1;

/** What the workers need of a `<pixel-blocks>` element. */
export interface OffsetTarget extends Element {
  readonly paused: boolean;
  readonly stats: { readonly columns: number; readonly rows: number };
  setOffsets(offsets: Float32Array | null): void;
}

export interface OffsetWorkersOptions<Data> {
  /** Starts one worker, whose module calls `serveOffsets`. */
  createWorker: () => Worker;
  /** How many to start. By default one for each core but one, and at most 4. */
  count?: number;
  /** The first value of `OffsetWorkers.data`. */
  data?: Data;
}

interface Frame {
  columns: number;
  rows: number;
  bands: Promise<(Float32Array<ArrayBuffer> | undefined)[]>;
}

/**
 * Computes an element's offsets in Web Workers, a band of rows each, one frame ahead of the drawing.
 *
 * @example
 * const workers = new OffsetWorkers(document.querySelector('pixel-blocks'), {
 *   createWorker: () => new Worker(new URL('./ripple.js', import.meta.url), { type: 'module' }),
 * });
 * workers.run().catch(console.error);
 */
export class OffsetWorkers<Data = unknown> {
  /** Copied to the workers with each frame: a pointer's place, say, or sound levels. */
  data: Data | undefined;

  readonly #target: OffsetTarget;
  readonly #workers: BandWorker[];
  #ahead: Frame | undefined;
  #shown = new Float32Array();
  #running: Promise<void> | undefined;
  #stopped = false;
  #failure: unknown;

  constructor(
    target: OffsetTarget,
    { createWorker, count = defaultCount(), data }: OffsetWorkersOptions<Data>,
  ) {
    if (typeof target?.setOffsets !== 'function') {
      throw new TypeError('OffsetWorkers needs a <pixel-blocks> element whose script has loaded.');
    }
    if (!Number.isInteger(count) || count < 1 || count > MAX_WORKERS) {
      throw new RangeError(`count must be a whole number from 1 to ${MAX_WORKERS}, not ${count}.`);
    }
    this.#target = target;
    this.data = data;
    this.#workers = Array.from({ length: count }, () => new BandWorker(createWorker(), this.#fail));
  }

  /**
   * For a loop of your own. Starts the frame for `seconds`, and gives the element the frame that the
   * previous call started. Rejects with a worker's error, and does nothing after `stop()`.
   */
  async step(seconds: number): Promise<void> {
    if (!this.#stopped) {
      const due = this.#ahead;
      this.#ahead = this.#start(seconds);
      if (due) await this.#show(due);
    }
    if (this.#failure) throw this.#failure;
  }

  /**
   * Steps on each animation frame, except while the element is paused or out of view.
   * Resolves after `stop()`, and rejects with a worker's error.
   */
  run(): Promise<void> {
    return (this.#running ??= this.#loop());
  }

  /** Ends the workers for good, and puts the blocks back. A worker's error does the same. */
  stop(): void {
    if (this.#stopped) return;
    this.#stopped = true;
    for (const worker of this.#workers) worker.end();
    this.#target.setOffsets(null);
  }

  readonly #fail = (error: unknown): void => {
    if (!this.#stopped) this.#failure = error;
    this.stop();
  };

  #start(seconds: number): Frame | undefined {
    const { columns, rows } = this.#target.stats;
    if (!rows) return;
    const workers = this.#workers.slice(0, rows);
    const rowAt = (index: number): number => Math.floor((rows * index) / workers.length);
    const bands = workers.map((worker, index) =>
      worker.compute({
        columns,
        rows,
        firstRow: rowAt(index),
        endRow: rowAt(index + 1),
        seconds,
        data: this.data,
      }),
    );
    return { columns, rows, bands: Promise.all(bands) };
  }

  async #show(frame: Frame): Promise<void> {
    const bands = await frame.bands;
    const { columns, rows } = this.#target.stats;
    // The grid may have changed while the frame was computed.
    if (this.#stopped || columns !== frame.columns || rows !== frame.rows) return;
    if (this.#shown.length !== columns * rows * 3) this.#shown = new Float32Array(columns * rows * 3);
    let filled = 0;
    for (const [index, band] of bands.entries()) {
      this.#shown.set(band!, filled);
      filled += band!.length;
      this.#workers[index].spare = band;
    }
    this.#target.setOffsets(this.#shown);
  }

  async #loop(): Promise<void> {
    let inView = false;
    const observer = new IntersectionObserver((entries) => (inView = entries.at(-1)!.isIntersecting));
    observer.observe(this.#target);
    try {
      let seconds = 0;
      let before: number | undefined;
      while (!this.#stopped) {
        const now = await new Promise(requestAnimationFrame);
        if (inView && !this.#target.paused) {
          seconds += Math.min((now - (before ?? now)) / 1000, MAX_FRAME_SECONDS);
          await this.step(seconds);
        }
        before = now;
      }
      if (this.#failure) throw this.#failure;
    } finally {
      observer.disconnect();
    }
  }
}

function defaultCount(): number {
  return Math.max(1, Math.min(DEFAULT_MAX_WORKERS, navigator.hardwareConcurrency - 1));
}
