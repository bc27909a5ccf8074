import { NO_IMAGE } from '../sources/input.js';

/** The `<img>` elements that show the `src` attribute. */
export interface SrcImages {
  /** It is unset for a model or a video. */
  current?: HTMLImageElement;
  isLoaded: boolean;
  /** The last one that loaded. It shows until `current` has loaded, as the old picture of an `<img>` does. */
  previous?: HTMLImageElement;
}

/** Makes one real `<img>` for each value of `src`. The browser loads and shows it, and the blocks read its pixels. */
export class SrcImageLoader {
  readonly #onChange: () => void;
  #url = '';
  #isStopped = false;
  #current?: HTMLImageElement;
  #previous?: HTMLImageElement;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  read(url: string): SrcImages {
    if (url !== this.#url && !this.#isStopped) this.#replace(url);
    const isLoaded = isLoadedImage(this.#current);
    if (isLoaded || !url) this.#previous = undefined;
    return { current: this.#current, isLoaded, previous: this.#previous };
  }

  /** Has an image that failed fetched again at the next `read`. */
  retry(): void {
    if (this.#current?.complete && !isLoadedImage(this.#current)) this.#url = '';
  }

  start(): void {
    this.#isStopped = false;
  }

  /** Ends a download that is under way. No image is made until `start`, as even a lazy one would keep that download alive. */
  stop(): void {
    this.#isStopped = true;
    if (!isLoadedImage(this.#current)) this.#replace('');
  }

  #replace(url: string): void {
    const old = this.#current;
    if (isLoadedImage(old)) this.#previous = old;
    // An image takes no abort signal, and goes on downloading for as long as it has a URL.
    else old?.removeAttribute('src');
    this.#url = url;
    this.#current = undefined;
    if (!url || NO_IMAGE.test(url)) return;
    const [onload, onerror] = [this.#onChange, this.#onChange];
    this.#current = Object.assign(new Image(), {
      alt: '',
      draggable: false,
      loading: 'lazy',
      onload,
      onerror,
      src: url,
    });
  }
}

export function isLoadedImage(image?: HTMLImageElement): boolean {
  return !!image?.complete && image.naturalWidth > 0;
}
