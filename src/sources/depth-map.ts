import { warn } from '../util/failure.js';
import { openSource } from './open.js';
import { quoted, type FormOptions, type Source } from './source.js';

/** The grey picture that `depth-map` names. It is fetched once, however often the grid changes. */
export class DepthMap {
  #held?: { url: string; abort: AbortController; opening: Promise<Source | undefined> };

  get url(): string {
    return this.#held?.url ?? '';
  }

  /** Starts to fetch it. */
  follow(url: string, crossOrigin: string): void {
    if (url === this.url) return;
    this.clear();
    if (!url) return;
    const abort = new AbortController();
    const opening = openSource(url, crossOrigin, abort.signal).then((source) => {
      const isStill = !source.isModel && !source.watch;
      const cause = source.failure?.message ?? (isStill ? '' : `${quoted(url)} is not a still picture.`);
      if (cause && !abort.signal.aborted) warn(`depth-map is left out. ${cause}`);
      return cause ? undefined : source;
    });
    this.#held = { url, abort, opening };
  }

  /** The brightness of each cell, from 0 to 1. Gives nothing if there is no map, or it can't be read. */
  async heights(options: FormOptions, signal: AbortSignal): Promise<Float32Array | undefined> {
    const source = await this.#held?.opening;
    const { colors } = (await source?.form({ ...options, look: 'pixel', keyColor: 'none' }, signal)) ?? {};
    return (
      colors &&
      new Float32Array(colors.length / 4).map(
        (_, cell) =>
          (0.3 * colors[cell * 4] + 0.59 * colors[cell * 4 + 1] + 0.11 * colors[cell * 4 + 2]) / 255,
      )
    );
  }

  clear(): void {
    this.#held?.abort.abort();
    this.#held = undefined;
  }
}
