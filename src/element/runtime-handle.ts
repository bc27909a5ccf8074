import type { Playhead } from '../playback/playhead.js';
import type { Runtime } from '../runtime/index.js';
import type { Report, Request, RuntimeEvent } from '../runtime/types.js';
import type { Chunk, ChunkFailure } from '../util/chunk.js';
import { RUNTIME } from './chunks.js';

const IDLE: Report = {
  status: 'empty',
  isBusy: false,
  brokenIds: [],
  isOutdated: false,
  isTransitionRunning: false,
};

/** Stands for an element's runtime. It holds each request back until the code for it is there. */
export class RuntimeHandle {
  /** It is unset until its code is there. */
  current?: Runtime;
  /** Some of the code that the element needs could not be loaded. */
  failure?: ChunkFailure;
  /** It has had a request since it was last closed. */
  isOpen = false;
  readonly #playhead: Playhead;
  readonly #emit: (event: RuntimeEvent) => void;
  #commands: ((runtime: Runtime) => void)[] = [];
  #missing: Chunk<unknown>[] = [];
  /** For each chunk that has failed, the function that gives up on it. */
  readonly #retries = new Map<Chunk<unknown>, () => void>();

  constructor(playhead: Playhead, emit: (event: RuntimeEvent) => void) {
    this.#playhead = playhead;
    this.#emit = (event) => {
      if (event.type === 'failed' && 'chunk' in event.failure)
        this.#keepTrying(event.failure as ChunkFailure);
      emit(event);
    };
  }

  /** `hasContent` says that the element is in a page and has something to show. */
  reportFor(hasContent: boolean): Report {
    if (!hasContent) return IDLE;
    if (this.failure) return { ...IDLE, status: 'fallback' };
    const report = this.isOpen && this.current?.report;
    if (!report) return { ...IDLE, status: 'loading', isBusy: true };
    return this.#missing.length ? { ...report, isBusy: true } : report;
  }

  update(request: Request, chunks: Chunk<unknown>[]): void {
    const awaited = this.#missing;
    this.isOpen = true;
    this.#missing = chunks.filter(({ module }) => !module);
    if (this.failure && !this.#missing.includes(this.failure.chunk)) this.retry();
    if (this.#missing.length) {
      this.current?.suspend();
      for (const chunk of this.#missing) if (!awaited.includes(chunk)) this.#load(chunk);
      return;
    }
    const runtime = (this.current ??= new RUNTIME.module!.Runtime(this.#playhead, this.#emit));
    runtime.update(request);
    for (const command of this.#commands.splice(0)) command(runtime);
  }

  /** Runs a command now, or else once the runtime has had the latest request. */
  whenLoaded(command: (runtime: Runtime) => void): void {
    if (this.current && !this.#missing.length) command(this.current);
    else this.#commands.push(command);
  }

  /** Has whatever failed tried again at the next update. */
  retry(): void {
    for (const giveUp of this.#retries.values()) giveUp();
    this.#retries.clear();
    if (this.failure) this.#missing = [];
    this.failure = undefined;
    this.current?.retry();
  }

  close(): void {
    if (!this.isOpen) return;
    this.current?.close();
    this.retry();
    this.isOpen = false;
    this.#missing = [];
  }

  async #load(chunk: Chunk<unknown>): Promise<void> {
    const failure = await chunk.load().then(
      () => undefined,
      (failure: ChunkFailure) => failure,
    );
    // When the connection is down, all chunks fail together, and one report is enough.
    if (!this.#missing.includes(chunk) || this.failure) return;
    if (!failure) return this.#emit({ type: 'changed' });
    this.failure = failure;
    this.current?.close();
    this.#emit({ type: 'failed', failure, hasPicture: true });
  }

  #keepTrying({ chunk }: ChunkFailure): void {
    const onLoaded = (): void => {
      if (this.current?.report.status !== 'ready') this.current?.close();
      this.retry();
      this.#emit({ type: 'changed' });
    };
    if (!this.#retries.has(chunk)) this.#retries.set(chunk, chunk.retryUntilLoaded(onLoaded));
  }
}
