import type { Chunk, ChunkFailure } from '../util/chunk.js';

/** The chunks that one element is waiting for. */
export class Downloads {
  /** One of them could not be loaded. */
  failure?: ChunkFailure;
  readonly #onChange: (failure?: ChunkFailure) => void;
  #missing: Chunk<unknown>[] = [];
  /** For each chunk that has failed, the function that gives up on it. */
  readonly #retries = new Map<Chunk<unknown>, () => void>();

  /** `onChange` says that a chunk has arrived or has failed. */
  constructor(onChange: (failure?: ChunkFailure) => void) {
    this.#onChange = onChange;
  }

  get isWaiting(): boolean {
    return this.#missing.length > 0;
  }

  /** Fetches those of the chunks that are missing, side by side. They replace any that it was waiting for. */
  waitFor(chunks: Chunk<unknown>[]): void {
    const missing = chunks.filter(({ module }) => !module);
    if (this.failure && !missing.includes(this.failure.chunk)) this.clear();
    for (const chunk of missing) if (!this.#missing.includes(chunk)) this.#load(chunk);
    this.#missing = missing;
  }

  /** Goes on trying a chunk that has failed. */
  retry({ chunk }: ChunkFailure, onLoaded: () => void): void {
    if (!this.#retries.has(chunk)) this.#retries.set(chunk, chunk.retryUntilLoaded(onLoaded));
  }

  /** Forgets all failures, so that the next `waitFor` tries at once. */
  clear(): void {
    for (const giveUp of this.#retries.values()) giveUp();
    this.#retries.clear();
    this.#missing = [];
    this.failure = undefined;
  }

  async #load(chunk: Chunk<unknown>): Promise<void> {
    const failure = await chunk.load().then(
      () => undefined,
      (failure: ChunkFailure) => failure,
    );
    // When the connection is down, all chunks fail together, and one report is enough.
    if (this.#missing.includes(chunk) && !this.failure) this.#onChange((this.failure = failure));
  }
}
