import { nextEvent } from '../../src/sources/source.js';
import { applyMarkup, markupOf } from '../scene/markup.js';
import { guessKind, type Scene } from '../scene/scene.js';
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
    this.#signal.throwIfAborted();
    const element = this.#element;
    const { sources, settings } = shortest(scene);
    applyMarkup(element, markupOf({ sources, settings: { ...settings, ...STEPPED } }));
    // The element would play a `src` video by the wall clock, so it is given one that we can seek.
    if (sources.length === 1 && guessKind(sources[0]) === 'video')
      element.source = Object.assign(document.createElement('video'), {
        crossOrigin: element.crossOrigin,
        src: sources[0].url,
      });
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
}
