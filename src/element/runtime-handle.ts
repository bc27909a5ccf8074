import type { Playhead } from '../playback/playhead.js';
import type { Runtime } from '../runtime/index.js';
import type { Report, Request, RuntimeEvent } from '../runtime/types.js';
import { asFailure, type Failure } from '../util/failure.js';
import { importChunk } from '../util/import-chunk.js';

const IDLE: Report = {
  status: 'empty',
  isBusy: false,
  brokenIds: [],
  isOutdated: false,
  isTransitionRunning: false,
};

let loaded: typeof Runtime | undefined;

async function importRuntime(): Promise<void> {
  const load = (): Promise<{ Runtime: typeof Runtime }> => import('../runtime/index.js');
  loaded = (await importChunk({ name: 'runtime', title: 'The code that draws blocks', load })).Runtime;
}

/** Stands for an element's runtime, whose code is imported when the first request comes. */
export class RuntimeHandle {
  /** It is unset until its code is there. */
  current?: Runtime;
  /** Its code could not be loaded. */
  failure?: Failure;
  readonly #playhead: Playhead;
  readonly #emit: (event: RuntimeEvent) => void;
  #waiting: ((runtime: Runtime) => void)[] = [];
  #isImporting = false;
  /** It has had a request since it was last closed. */
  isOpen = false;

  constructor(playhead: Playhead, emit: (event: RuntimeEvent) => void) {
    this.#playhead = playhead;
    this.#emit = emit;
  }

  /** `hasContent` says that the element is in a page and has something to show. */
  reportFor(hasContent: boolean): Report {
    if (!hasContent) return IDLE;
    if (this.failure) return { ...IDLE, status: 'fallback' };
    return this.isOpen && this.current ? this.current.report : { ...IDLE, status: 'loading', isBusy: true };
  }

  update(request: Request): void {
    this.isOpen = true;
    if (!loaded) return void this.#import();
    const runtime = (this.current ??= new loaded(this.#playhead, this.#emit));
    this.failure = undefined;
    runtime.update(request);
    for (const command of this.#waiting.splice(0)) command(runtime);
  }

  /** Runs a command now, or else after the runtime's first update. */
  whenLoaded(command: (runtime: Runtime) => void): void {
    if (this.current) command(this.current);
    else this.#waiting.push(command);
  }

  retry(): void {
    this.failure = undefined;
    this.current?.retry();
  }

  close(): void {
    if (this.isOpen) this.current?.close();
    this.isOpen = false;
    this.failure = undefined;
  }

  async #import(): Promise<void> {
    if (this.#isImporting || this.failure) return;
    this.#isImporting = true;
    this.failure = await importRuntime().then(
      () => undefined,
      (error) => asFailure(error, 'load'),
    );
    this.#isImporting = false;
    this.#emit(
      this.failure ? { type: 'failed', failure: this.failure, hasPicture: true } : { type: 'changed' },
    );
  }
}
