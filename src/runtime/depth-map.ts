import { openSource } from '../sources/open.js';
import { type FormOptions, quoted, type Source } from '../sources/source.js';
import { warn } from '../util/failure.js';
import { IdleTimer } from '../util/idle-timer.js';

/** The blocks wait this long for the map. They are then made without it, and again when it comes. */
const WAIT_MS = 1000;

/** Opens the grey picture that `depth-map` names. It is fetched once, however often the grid changes. */
export class DepthMap {
  source?: Source;
  /** It is on its way, and still worth waiting for. */
  isAwaited = false;
  readonly #onChange: () => void;
  readonly #timer = new IdleTimer(WAIT_MS, () => this.#stopWaiting());
  #url = '';
  #abort?: AbortController;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  update(url: string, crossOrigin: string): void {
    if (url === this.#url) return;
    this.#abort?.abort();
    this.#timer.stop();
    [this.#url, this.source, this.isAwaited] = [url, undefined, !!url];
    if (url) this.#open(url, crossOrigin);
  }

  async #open(url: string, crossOrigin: string): Promise<void> {
    const { signal } = (this.#abort = new AbortController());
    this.#timer.restart();
    const source = await openSource(url, crossOrigin, signal);
    if (signal.aborted) return;
    const isStill = !source.isModel && !source.live;
    const cause = source.failure?.message ?? (isStill ? '' : `${quoted(url)} is not a still picture.`);
    if (cause) warn(`depth-map is left out. ${cause}`);
    else this.source = source;
    this.#stopWaiting();
  }

  #stopWaiting(): void {
    this.#timer.stop();
    this.isAwaited = false;
    this.#onChange();
  }
}

/** The brightness of a depth map in each cell, from 0 to 1. */
export async function heightsOf(
  map: Source,
  options: FormOptions,
  signal: AbortSignal,
): Promise<Float32Array> {
  const colors = (await map.form({ ...options, look: 'pixel', keyColor: 'none' }, signal)).colors!;
  return new Float32Array(colors.length / 4).map(
    (_, cell) => (0.3 * colors[cell * 4] + 0.59 * colors[cell * 4 + 1] + 0.11 * colors[cell * 4 + 2]) / 255,
  );
}
