import type { ReactiveController, ReactiveElement } from 'lit';
import { FILLED, type Fitting } from '../sources/fitting.js';
import { kindOf, type SourceInput, type SourceObject } from '../sources/input.js';
import { uncovered } from '../util/cover.js';
import type { Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { Deck, type Entry } from './deck.js';
import { fittingOf, fittingOfChild } from './fitting.js';
import { Listeners } from './listeners.js';
import { markedImageOf } from './marked-images.js';
import type { Settings } from './settings.js';
import type { SheetController } from './sheet-controller.js';
import { TextController } from './text-controller.js';

const WATCHED = ['src', 'srcset', 'alt', 'width', 'height', 'dir', 'aria-label', 'class', 'style', 'hidden'];

export type Media = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement;

/** What an origin shows now. When any of it changes, the origin is opened again. */
function identity(origin: SourceInput): unknown[] {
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
  /** The `<img>`, `<video>` and `<canvas>` descendants; or the marked image. */
  media: Media[] = [];
  markedImage?: HTMLImageElement;
  /** The descendants are the sources, not a poster. */
  usesMedia = true;
  /** Where the text is, if one is the source. */
  textFrom?: 'attribute' | 'children';
  readonly text: TextController;
  readonly #host: ReactiveElement;
  readonly #listeners = new Listeners();
  readonly #refresh = (): void => this.#host.requestUpdate();
  readonly deck = new Deck(this.#refresh);
  #observer?: MutationObserver;
  #identities: unknown[][] = [];
  /** What CSS said at the last update, if the children have fittings of their own. */
  #styled?: { own: Fitting; children: Fitting[] };

  constructor(host: ReactiveElement, sheet: SheetController) {
    this.#host = host;
    this.text = new TextController(host, sheet, this.#refresh);
    host.addController(this);
  }

  /** The first descendant, if it is an image that has loaded. */
  get loadedImage(): HTMLImageElement | undefined {
    const image = this.media[0] as HTMLImageElement | undefined;
    return image?.naturalWidth ? image : undefined;
  }

  /** What the page lays out and shows by itself, so that the element has no box of its own. */
  get underlay(): HTMLElement | undefined {
    return this.markedImage ?? (this.textFrom === 'children' ? this.#host : undefined);
  }

  hostConnected(): void {
    const [host, listeners, refresh] = [this.#host, this.#listeners, this.#refresh];
    const options = { subtree: true, childList: true, characterData: true, attributeFilter: WATCHED };
    this.#observer = listeners.keep(new MutationObserver(refresh));
    this.#observer.observe(host, options);
    listeners.on(host, 'load error loadeddata resize', refresh);
    listeners.on(host.renderRoot, 'transitionend', refresh);
  }

  hostDisconnected(): void {
    this.#listeners.clear();
  }

  /** Observers and events tell of a change only later. If one is going to, this requests the update now. */
  catchUp(): void {
    const hasChanged =
      // Nothing tells of every change to what the page lays out.
      this.textFrom ||
      this.markedImage ||
      this.#observer?.takeRecords().length ||
      this.#identities.some((known) => !isSameList(known, identity(known[0] as SourceInput))) ||
      // The sensors' transitions have begun, if the page's CSS has changed.
      this.#host.shadowRoot!.getAnimations().length;
    if (hasChanged) this.#refresh();
  }

  /** No sensor reaches a child, so each frame reads the CSS of the one that is shown. */
  followChild(index: number): void {
    const known = this.#styled?.children[index];
    if (!known) return;
    const present = fittingOfChild(this.media[index], this.#host, this.#styled!.own);
    if (JSON.stringify(present) !== JSON.stringify(known)) this.#refresh();
  }

  /** `isShow`: an effect moves among several sources. */
  update(settings: Settings, isShow: boolean, box: Size): void {
    const { src, text, crossOrigin } = settings;
    const host = this.#host;
    const single = this.object || src.trim();
    const hadTextFrom = this.textFrom;
    this.usesMedia = !this.object && !src && !text;
    this.markedImage = markedImageOf(host);
    this.media = this.markedImage
      ? [this.markedImage]
      : [...host.querySelectorAll<Media>('img, video, canvas')].filter(
          (child) => !child.parentElement!.closest('video, canvas'),
        );
    const hasOwnText = this.usesMedia && !this.media.length && !!this.text.children.trim();
    this.textFrom = !single && text ? 'attribute' : hasOwnText ? 'children' : undefined;
    // A page that is being taken down has no styles, which is no change of font.
    if (this.textFrom && hadTextFrom && !getComputedStyle(host).color) return;
    const origins = single ? [single] : this.media;
    this.#identities = origins.map(identity);
    let entries: Entry[] = origins.map((origin, at) => ({
      origin,
      key: [...this.#identities[at], crossOrigin],
    }));
    if (this.textFrom) entries = [hasOwnText ? this.text.ofChildren() : this.text.ofAttribute(settings, box)];
    this.deck.update(entries, isShow);
  }

  /** One for each source. `fit` is the attribute's value, if the page gives one, which wins over CSS. */
  fittings(fit?: string): Fitting[] {
    const host = this.#host;
    this.#styled = undefined;
    if (this.textFrom === 'children') return [FILLED];
    const { markedImage: image } = this;
    const own = image ? uncovered(image, () => fittingOf(image)) : fittingOf(host);
    // Round corners don't cut letters off in a page either.
    if (this.textFrom) own.corners = undefined;
    const hasOwn = this.usesMedia && this.media.length && !image;
    const all = hasOwn ? this.media.map((child) => fittingOfChild(child, host, own)) : [own];
    if (hasOwn) this.#styled = { own, children: all };
    return fit ? all.map((fitting) => ({ ...fitting, fit })) : all;
  }
}
