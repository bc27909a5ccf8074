import { isSameList } from '../util/math.js';
import { kindOf, openSource, type Origin, type SourceObject } from '../sources/open.js';
import type { Source } from '../sources/source.js';
import type { Engine } from './engine.js';
import type { Listeners } from './listeners.js';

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

type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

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
export class Sources {
  object?: SourceObject;
  /** The `<img>`, `<video>` and `<canvas>` descendants. */
  media: Media[] = [];
  /** Sources in their order, with gaps for those still on their way. Unset while a lazy element waits. */
  opening?: Promise<(Source | undefined)[]>;
  isEmpty = true;
  readonly #engine: Engine;
  #key: unknown[] = [];
  #abort?: AbortController;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The descendants are the sources, not a poster. */
  get usesMedia(): boolean {
    const { src, text } = this.#engine.settings;
    return !this.object && !src && !text;
  }

  /** The first descendant, if it is an image that has loaded. */
  get loadedImage(): HTMLImageElement | undefined {
    const image = this.media[0] as HTMLImageElement | undefined;
    return image?.naturalWidth ? image : undefined;
  }

  connect(listeners: Listeners): void {
    const { host, box, refresh } = this.#engine;
    const options = {
      subtree: true,
      childList: true,
      attributeFilter: ['src', 'srcset', 'alt', 'width', 'height', 'dir', 'aria-label'],
    };
    listeners.keep(new MutationObserver(refresh)).observe(host, options);
    listeners.on(host, 'load error loadeddata resize', refresh);
    // The styles give the box a brief transition of its font and colour, so that we hear of a change.
    listeners.on(box, 'transitionend', refresh);
  }

  update(isWanted: boolean): void {
    const { host, settings, effects, refresh } = this.#engine;
    const { src, text, crossOrigin } = settings;
    this.media = [...host.querySelectorAll<Media>('img, video, canvas')].filter(
      (child) => !child.parentElement!.closest('video, canvas'),
    );
    const single = this.object || src.trim();
    let origins: Origin[] = single
      ? [single]
      : this.media.slice(0, effects.includes('morph') ? undefined : 1);
    let key = [crossOrigin, ...origins.flatMap(identity)];
    if (!single && text) {
      const style = getComputedStyle(host);
      // A page that is being taken down has no styles, which is no change of font.
      if (!style.color && this.#key[0] === text) return;
      const onFontLoad = (): void => {
        this.close();
        refresh();
      };
      origins = [{ text, style, onFontLoad }];
      key = [text, ...TEXT_STYLE.map((name) => style[name])];
    }
    this.isEmpty = !origins.length;
    if (!isSameList(key, this.#key)) this.close();
    this.#key = key;
    if (isWanted && !this.isEmpty) this.opening ??= this.#open(origins);
  }

  close(): void {
    this.#abort?.abort();
    this.opening = undefined;
  }

  #open(origins: Origin[]): Promise<(Source | undefined)[]> {
    const { settings, refresh } = this.#engine;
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
        opened[index] = await openSource(origin, settings.crossOrigin, signal);
        const hasLead = opened.find((source) => !source?.failure);
        if (isLate || opened.every(Boolean)) publish();
        else if (hasLead) timer ||= window.setTimeout(publish, GRACE_MS);
      });
    });
  }
}
