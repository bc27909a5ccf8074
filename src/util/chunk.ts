import { Failure } from './failure.js';

/** A download that takes longer than this counts as failed. It goes on all the same, and may yet arrive. */
const STALL_MS = 15_000;
/** The wait before each new try doubles, from the first of these up to the second. */
const [FIRST_RETRY_MS, LONGEST_RETRY_MS] = [2000, 60_000];

/** The failure of a chunk. It stays the same object until that has loaded, so that it can be reported only once. */
export interface ChunkFailure extends Failure {
  chunk: Chunk<unknown>;
}

/** Code that is loaded on first use. A failure is never final. */
export class Chunk<Module> {
  /** It is set once the code is there. */
  module?: Module;
  advice = 'Check the connection, and publish all the built files together.';
  readonly #title: string;
  readonly #import: () => Promise<Module>;
  readonly #listeners = new Set<() => void>();
  #loading?: Promise<Module>;
  #failure?: ChunkFailure;
  #failureCount = 0;
  #hasStalled = false;
  #retryTimer?: ReturnType<typeof setTimeout>;

  /** `title` is what a message calls it. */
  constructor(title: string, importModule: () => Promise<Module>) {
    this.#title = title;
    this.#import = importModule;
  }

  /** Rejects with a `ChunkFailure`. The next call then tries again. */
  async load(): Promise<Module> {
    return this.module ?? (this.#loading ??= this.#tryOnce());
  }

  /** Starts the download, for code that someone else is going to wait for. */
  prefetch(): void {
    if (!this.#failure) this.load().catch(() => {});
  }

  /** After a failure, this keeps trying, and calls back once the code is there. Returns a function that gives up. */
  retryUntilLoaded(onLoaded: () => void): () => void {
    this.#listeners.add(onLoaded);
    if (this.module) queueMicrotask(() => this.#keep(this.module!));
    else this.#scheduleRetry();
    return () => {
      this.#listeners.delete(onLoaded);
      if (!this.#listeners.size) this.#cancelRetry();
    };
  }

  /** The file's URL, as far as it is known without an error that names it. A bundler may have given it any name. */
  protected get url(): string | undefined {
    return /import\(["'`]([./][^"'`]+)/.exec(`${this.#import}`)?.[1];
  }

  async #tryOnce(): Promise<Module> {
    let timer;
    const stall = new Promise<never>((_, reject) => (timer = setTimeout(reject, STALL_MS)));
    try {
      return await Promise.race([this.#download().then((module) => this.#keep(module)), stall]);
    } catch (error) {
      this.#hasStalled ||= !error;
      this.#failureCount++;
      const file = urlIn(error) ?? this.url;
      const message = `${this.#title} ${error ? 'could not be loaded' : 'did not arrive'}${file ? ` from "${file}"` : ''}. ${this.advice}`;
      throw (this.#failure ??= Object.assign(new Failure('load', message), { chunk: this }));
    } finally {
      clearTimeout(timer);
      this.#loading = undefined;
      if (!this.module) this.#scheduleRetry();
    }
  }

  /**
   * Firefox remembers a failed import until the page is closed, a cache may keep the server's error, and a second
   * import would only join one that has stalled. So later tries ask for the file under another query.
   */
  #download(): Promise<Module> {
    const underNewQuery = async (url: string): Promise<Module> => {
      const module = await import(
        /* @vite-ignore */ /* webpackIgnore: true */ `${url}${url.includes('?') ? '&' : '?'}retry=${this.#failureCount}`
      );
      // A chunk of Parcel's exports nothing, and only that bundler's own import can find what is in it.
      return Object.keys(module).length ? module : this.#import();
    };
    if (this.#hasStalled && this.url) return underNewQuery(this.url).catch(this.#import);
    return this.#import().catch((error) => {
      const url = this.#failure && urlIn(error);
      return url ? underNewQuery(url) : Promise.reject(error);
    });
  }

  #keep(module: Module): Module {
    const listeners = [...this.#listeners];
    this.module ??= module;
    this.#listeners.clear();
    this.#cancelRetry();
    for (const listener of listeners) listener();
    return this.module;
  }

  #scheduleRetry(): void {
    if (!this.#listeners.size || this.#retryTimer) return;
    const retry = (): void => {
      this.#cancelRetry();
      this.load().catch(() => {});
    };
    this.#retryTimer = setTimeout(
      retry,
      Math.min(FIRST_RETRY_MS * 2 ** (this.#failureCount - 1), LONGEST_RETRY_MS),
    );
  }

  #cancelRetry(): void {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
  }
}

/** WebKit's message names no file. It doesn't remember a failed import either, so it needs no other URL. */
function urlIn(error: unknown): string | undefined {
  return /imported module: (\S+)$/.exec(`${error}`)?.[1];
}
