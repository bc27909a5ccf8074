import type { Band, Job, Reply } from './serve-offsets.js';

type Offsets = Float32Array<ArrayBuffer>;

/**
 * The page's connection to one worker, which computes the offsets for a band of rows. Replies come in the order of the
 * requests.
 */
export class BandWorker {
  readonly #worker: Worker;
  readonly #fail: (error: unknown) => void;
  readonly #port: Promise<MessagePort>;
  readonly #waiting: ((offsets: Offsets | undefined) => void)[] = [];
  /**
   * The array that was last shown. It is sent back with the next request to be filled again, so that frames allocate
   * nothing.
   */
  spare: Offsets | undefined;

  constructor(worker: Worker, fail: (error: unknown) => void) {
    this.#worker = worker;
    this.#fail = fail;
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      const cause =
        event.message || "its module did not load. Check its URL, its imports and { type: 'module' }";
      fail(new Error(`A worker failed: ${cause}`));
    });
    this.#port = new Promise((resolve) => {
      worker.addEventListener('message', ({ data }: MessageEvent<{ offsetsPort?: MessagePort } | null>) => {
        if (!data?.offsetsPort) return;
        data.offsetsPort.onmessage = ({ data: reply }: MessageEvent<Reply>) =>
          'error' in reply ? fail(reply.error) : this.#waiting.shift()?.(reply.offsets);
        resolve(data.offsetsPort);
      });
    });
  }

  /** Resolves to nothing if the worker is ended first. */
  compute(band: Band): Promise<Offsets | undefined> {
    const job: Job = { band, spare: this.spare };
    this.spare = undefined;
    this.#port.then((port) => port.postMessage(job, job.spare ? [job.spare.buffer] : [])).catch(this.#fail);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  end(): void {
    this.#worker.terminate();
    for (const resolve of this.#waiting.splice(0)) resolve(undefined);
  }
}
