import { nextEvent } from '../../src/sources/source.js';
import { applyMarkup, markupOf } from '../scene/markup.js';
import { guessKind, type Scene, type SceneSource } from '../scene/scene.js';
import { wander } from '../scene/wander.js';
import { shortest } from './relevance.js';
import { NOTHING_TO_SAVE } from './save.js';

const STEPPED = {
  paused: '',
  progress: '0',
  trigger: 'visible',
  motion: 'always',
  quality: 'full',
  rest: 'blocks',
};
const POINTER_LAP_SECONDS = 5;

/** A copy of the scene, out of sight, whose clock moves only when it is asked for a frame. */
export class Take {
  readonly #holder = Object.assign(document.createElement('div'), { className: 'offstage', inert: true });
  readonly #element = document.createElement('pixel-blocks');
  readonly #signal: AbortSignal;
  #videos: HTMLVideoElement[] = [];
  #seconds = 0;

  /** The signal ends the take, and frees what it holds. */
  constructor(signal: AbortSignal) {
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#holder.remove());
  }

  async open(scene: Scene): Promise<void> {
    const element = this.#element;
    const sources = await Promise.all(scene.sources.map((source) => this.#seekable(source)));
    const settings = { ...shortest(scene).settings, ...STEPPED };
    this.#signal.throwIfAborted();
    applyMarkup(element, markupOf({ sources, settings }));
    // The element would play a `src` video by the wall clock, so it is given one that we can seek.
    if (sources.length === 1 && guessKind(sources[0]) === 'video')
      element.source = Object.assign(document.createElement('video'), { src: sources[0].url });
    this.#videos = [element.source, ...element.children].filter((media) => media instanceof HTMLVideoElement);
    for (const video of this.#videos) video.autoplay = false;
    document.body.append(this.#holder);
    this.#holder.append(element);
    if (!(await element.ready)) throw new Error(NOTHING_TO_SAVE);
  }

  /** Times must not go back. */
  async frameAt(seconds: number): Promise<ImageBitmap> {
    for (const video of this.#videos) {
      video.currentTime = seconds % video.duration;
      await nextEvent(video, ['seeked', 'error'], this.#signal);
    }
    // Without a pointer, a magnet would be a still picture.
    this.#element.pointers = [wander(seconds / POINTER_LAP_SECONDS)];
    await this.#element.advance(seconds - this.#seconds);
    this.#seconds = seconds;
    const picture = await this.#element.toBlob();
    this.#signal.throwIfAborted();
    if (!picture) throw new Error(NOTHING_TO_SAVE);
    return createImageBitmap(picture);
  }

  /** Browsers can't seek in a video whose server ignores byte ranges, so we fetch all of it. */
  async #seekable(source: SceneSource): Promise<SceneSource> {
    if (source.file || guessKind(source) !== 'video') return source;
    const response = await fetch(source.url, { signal: this.#signal });
    const file = new File([await response.blob()], source.url);
    const url = URL.createObjectURL(file);
    this.#signal.addEventListener('abort', () => URL.revokeObjectURL(url));
    return { url, file };
  }
}
