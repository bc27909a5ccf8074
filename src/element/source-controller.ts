import type { ReactiveController, ReactiveElement } from 'lit';
import { kindOf, type Origin, type SourceObject } from '../sources/origin.js';
import { Deck, type Entry } from './deck.js';
import { Listeners } from './listeners.js';
import type { Settings } from './settings.js';

const TEXT_STYLE = [
  'font',
  'fontFamily',
  'fontSize',
  'color',
  'letterSpacing',
  'direction',
  'textAlign',
] as const;

export type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

/** What an origin shows now. When any of it changes, the origin is opened again. */
function identity(origin: Origin): unknown[] {
  const { src, srcset, currentSrc, srcObject, videoWidth, videoHeight, width, height } =
    origin as HTMLImageElement & HTMLVideoElement;
  const parts: Record<string, unknown[]> = {
    Image: [src, srcset, currentSrc],
    Video: [currentSrc, srcObject, videoWidth, videoHeight],
    Canvas: [width, height],
  };
  return [origin, ...(parts[kindOf(origin)] ?? [])];
}

/** Finds what the element is to show, and keeps the deck in step with that. */
export class SourceController implements ReactiveController {
  object?: SourceObject;
  /** The `<img>`, `<video>` and `<canvas>` descendants. */
  media: Media[] = [];
  /** The descendants are the sources, not a poster. */
  usesMedia = true;
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #listeners = new Listeners();
  readonly #refresh = (): void => this.#host.requestUpdate();
  readonly deck = new Deck(this.#refresh);
  #text = '';

  constructor(host: ReactiveElement, getBox: () => HTMLElement) {
    this.#host = host;
    this.#getBox = getBox;
    host.addController(this);
  }

  /** The first descendant, if it is an image that has loaded. */
  get loadedImage(): HTMLImageElement | undefined {
    const image = this.media[0] as HTMLImageElement | undefined;
    return image?.naturalWidth ? image : undefined;
  }

  hostConnected(): void {
    const [host, listeners, refresh] = [this.#host, this.#listeners, this.#refresh];
    const options = {
      subtree: true,
      childList: true,
      attributeFilter: ['src', 'srcset', 'alt', 'width', 'height', 'dir', 'aria-label'],
    };
    listeners.keep(new MutationObserver(refresh)).observe(host, options);
    listeners.on(host, 'load error loadeddata resize', refresh);
    // The styles give the box a brief transition of its font and colour, so that we hear of a change.
    listeners.on(this.#getBox(), 'transitionend', refresh);
  }

  hostDisconnected(): void {
    this.#listeners.clear();
  }

  /** `isShow`: an effect moves among several sources. */
  update({ src, text, crossOrigin }: Settings, isShow: boolean): void {
    const host = this.#host;
    this.usesMedia = !this.object && !src && !text;
    this.media = [...host.querySelectorAll<Media>('img, video, canvas')].filter(
      (child) => !child.parentElement!.closest('video, canvas'),
    );
    const single = this.object || src.trim();
    let entries: Entry[] = (single ? [single] : this.media).map((origin) => ({
      origin,
      key: [...identity(origin), crossOrigin],
    }));
    if (!single && text) {
      const style = getComputedStyle(host);
      // A page that is being taken down has no styles, which is no change of font.
      if (!style.color && this.#text === text) return;
      const onFontLoad = (): void => {
        this.deck.close();
        this.#refresh();
      };
      entries = [
        { origin: { text, style, onFontLoad }, key: [text, ...TEXT_STYLE.map((name) => style[name])] },
      ];
    }
    this.#text = single ? '' : text;
    this.deck.update(entries, isShow);
  }
}
