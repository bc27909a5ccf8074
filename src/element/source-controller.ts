import type { ReactiveController, ReactiveElement } from 'lit';
import { isSameList } from '../util/math.js';
import { openSource } from '../sources/open.js';
import { kindOf, type Origin, type SourceObject } from '../sources/origin.js';
import type { Source } from '../sources/source.js';
import { Listeners } from './listeners.js';
import type { Settings } from './settings.js';

/** How long the first of several sources waits for the rest. Later ones join when they arrive. */
const GRACE_MS = 2000;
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

/** Finds what the element is to show, and opens it again whenever that changes. */
export class SourceController implements ReactiveController {
  object?: SourceObject;
  /** The `<img>`, `<video>` and `<canvas>` descendants. */
  media: Media[] = [];
  /** Sources in their order, with gaps for those still on their way. Unset while a lazy element waits. */
  opening?: Promise<(Source | undefined)[]>;
  isEmpty = true;
  /** The descendants are the sources, not a poster. */
  usesMedia = true;
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #listeners = new Listeners();
  readonly #refresh = (): void => this.#host.requestUpdate();
  #key: unknown[] = [];
  #abort?: AbortController;
  #hasFailed = false;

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

  /** `takesAll`: an effect moves among several sources. Until it `isWanted`, nothing is fetched. */
  update({ src, text, crossOrigin }: Settings, takesAll: boolean, isWanted: boolean): void {
    const host = this.#host;
    this.usesMedia = !this.object && !src && !text;
    this.media = [...host.querySelectorAll<Media>('img, video, canvas')].filter(
      (child) => !child.parentElement!.closest('video, canvas'),
    );
    const single = this.object || src.trim();
    let origins: Origin[] = single ? [single] : this.media.slice(0, takesAll ? undefined : 1);
    let key = [crossOrigin, ...origins.flatMap(identity)];
    if (!single && text) {
      const style = getComputedStyle(host);
      // A page that is being taken down has no styles, which is no change of font.
      if (!style.color && this.#key[0] === text) return;
      const onFontLoad = (): void => {
        this.close();
        this.#refresh();
      };
      origins = [{ text, style, onFontLoad }];
      key = [text, ...TEXT_STYLE.map((name) => style[name])];
    }
    this.isEmpty = !origins.length;
    if (!isSameList(key, this.#key)) this.close();
    this.#key = key;
    if (isWanted && !this.isEmpty) this.opening ??= this.#open(origins, crossOrigin);
  }

  /** Has a source that failed opened again at the next update, as an `<img>` does when its `src` is set. */
  retry(): void {
    if (this.#hasFailed) this.close();
  }

  close(): void {
    this.#hasFailed = false;
    this.#abort?.abort();
    this.opening = undefined;
  }

  #open(origins: Origin[], crossOrigin: string): Promise<(Source | undefined)[]> {
    const refresh = this.#refresh;
    const { signal } = (this.#abort = new AbortController());
    const opened = origins.map((): Source | undefined => undefined);
    const object = this.object;
    // An element outside ours can change without our hearing of it.
    if (object instanceof EventTarget)
      for (const type of ['load', 'loadeddata', 'resize']) object.addEventListener(type, refresh, { signal });

    return new Promise((resolve) => {
      let isLate = false;
      let timer = 0;
      const publish = (): void => {
        clearTimeout(timer);
        resolve([...opened]);
        if (isLate && !signal.aborted) this.opening = Promise.resolve([...opened]);
        if (isLate) refresh();
        isLate = true;
      };
      origins.forEach(async (origin, index) => {
        opened[index] = await openSource(origin, crossOrigin, signal);
        this.#hasFailed ||= !signal.aborted && !!opened[index].failure;
        const hasLead = opened.find((source) => !source?.failure);
        if (isLate || opened.every(Boolean)) publish();
        else if (hasLead) timer ||= window.setTimeout(publish, GRACE_MS);
      });
    });
  }
}
