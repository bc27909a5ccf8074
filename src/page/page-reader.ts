import type { ScrollPosition } from '../playback/scroll-progress.js';
import { paletteColors } from '../settings/palette.js';
import type { Settings } from '../settings/table.js';
import { FILLED, type Fitting } from '../sources/fitting.js';
import { kindOf, type SourceObject } from '../sources/input.js';
import { Listeners } from '../util/listeners.js';
import { selfAndAncestors } from '../util/tree.js';
import { hasResized, NO_BOX, readBox, watchSizes } from './box.js';
import { TRIGGERS } from './chunks.js';
import { ColorResolver } from './colors.js';
import { type Content, ContentReader, type Media } from './content.js';
import { effectsCssOf, fittingOf, fittingOfChild, sidesOf } from './fitting.js';
import type { PageState, PictureState } from './page-state.js';
import { findTriggerTarget } from './trigger-target.js';
import { scrollsSideways } from './viewport.js';
import { VisibilityWatcher } from './visibility.js';

const WATCHED_ATTRIBUTES = [
  'src',
  'srcset',
  'alt',
  'width',
  'height',
  'dir',
  'aria-label',
  'class',
  'style',
  'hidden',
  'href',
  'controls',
];
const MEDIA_EVENTS = 'load error loadeddata resize';

export interface ReadInputs {
  settings: Settings;
  /** The `source` property. */
  object?: SourceObject;
  /** The slide that shows. */
  index: number;
  isReady: boolean;
  showsBlocks: boolean;
}

/** Reads all that an element needs to know of its page into one `PageState`, and tells when that may have changed. */
export class PageReader {
  readonly content: ContentReader;
  /** The image that the element serves, if it was made for a marked image. */
  markedImage?: HTMLImageElement;
  readonly #host: HTMLElement;
  readonly #onChange: () => void;
  readonly #visibility: VisibilityWatcher;
  readonly #colors = new ColorResolver();
  readonly #listeners = new Listeners();
  /** These watch what depends on the kind of content, and are replaced when `#watchKey` changes. */
  readonly #contentListeners = new Listeners();
  #watchKey?: unknown;
  #observer?: MutationObserver;
  #last?: PageState;
  #index = 0;
  #firstScrolled?: number;

  /** A change is urgent if the page is laid out for paper as soon as `onChange` returns. */
  constructor(host: HTMLElement, onChange: (isUrgent?: boolean) => void) {
    this.#host = host;
    this.#onChange = () => onChange();
    this.content = new ContentReader(host, this.#onChange);
    this.#visibility = new VisibilityWatcher(onChange);
  }

  get isStarted(): boolean {
    return !!this.#observer;
  }

  /** What the visitor sees and points at. */
  get subject(): HTMLElement {
    return this.markedImage ?? this.#host;
  }

  /** The CSS of the picture has changed since the last `read`. Nothing reports that, so it is asked after each frame. */
  get isRestyled(): boolean {
    if (!this.#last || this.#visibility.hasChanged) return true;
    const { content, fittings, picture, colorScheme } = this.#last;
    const shown =
      content.kind === 'children' || content.kind === 'marked' ? content.media[this.#index] : undefined;
    if (!shown) return false;
    const fitting = this.markedImage
      ? fittingOf(shown)
      : fittingOfChild(shown, this.#host, fittingOf(this.#host));
    const now = [fitting, this.#effectsCssOf(shown), this.#colorScheme];
    return JSON.stringify(now) !== JSON.stringify([fittings[this.#index], picture?.effectsCss, colorScheme]);
  }

  /** A `read` would give something new. Observers and events tell of that too, but only later. */
  get hasChanged(): boolean {
    if (this.isRestyled || this.#observer?.takeRecords().length || this.content.hasChanged) return true;
    const { content, box } = this.#last!;
    // Nothing tells of every change to what the page lays out by itself.
    if (/text|marked/.test(content.kind)) return true;
    // A transition of the sensor has begun if the CSS that it inherits has changed.
    return (
      !!this.#host.shadowRoot?.getAnimations().length ||
      (!!this.#boxElement && hasResized(this.#boxElement, box))
    );
  }

  start(): void {
    const [listeners, { subject }] = [this.#listeners, this];
    this.#visibility.start(subject);
    this.#observer = listeners.keep(new MutationObserver(this.#onChange));
    this.#observer.observe(subject, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: WATCHED_ATTRIBUTES,
    });
    listeners.on(subject, `${MEDIA_EVENTS} transitionend animationend`, this.#onChange);
    listeners.on(this.#host.shadowRoot!, 'transitionend', this.#onChange);
  }

  stop(): void {
    this.#visibility.stop();
    this.#listeners.clear();
    this.#contentListeners.clear();
    this.#observer = this.#watchKey = undefined;
  }

  read({ settings, object, index, isReady, showsBlocks }: ReadInputs): PageState {
    const [host, { subject }, boxElement] = [this.#host, this, this.#boxElement];
    // A page that is being taken down has no styles, which must not be taken for a change of font.
    if (this.#last && subject.isConnected && !getComputedStyle(subject).color) return this.#last;
    const content = this.content.read(settings, object, this.markedImage);
    const visibility = this.#visibility.read();
    const triggerTarget = findTriggerTarget(subject, settings.triggerTarget, isReady);
    const isOverlay = content.kind === 'child-text' || !!this.markedImage;
    const lastBox = this.#last?.box ?? NO_BOX;
    this.#index = content.kind === 'children' ? index : 0;
    this.#watch(content, object);
    return (this.#last = {
      content,
      picture: this.#readPicture(content.media[this.#index]),
      box: boxElement ? readBox(boxElement, lastBox, isOverlay || !showsBlocks) : lastBox,
      padding: isOverlay ? [] : sidesOf(getComputedStyle(host), 'padding'),
      fittings: this.#readFittings(content),
      visibility,
      ...this.#readColors(settings),
      colorScheme: this.#colorScheme,
      isLoading: content.isLoading || subject.ownerDocument.readyState !== 'complete',
      hasAlt: host.hasAttribute('alt'),
      hasAriaName: host.matches('[aria-label], [aria-labelledby]'),
      hasFocus: host.matches(':focus-within'),
      scrollsSideways: visibility.isSeen && !isOverlay && scrollsSideways(host),
      triggerTarget,
      enclosingControl: subject.closest('a[href], button'),
      scroll: settings.trigger === 'scroll' ? this.readScroll(triggerTarget, isReady) : undefined,
    });
  }

  readScroll(target: Element | null, isReady: boolean): ScrollPosition | undefined {
    const { subject } = this;
    const position = subject.isConnected && TRIGGERS.module?.readScroll(subject, target);
    if (!position) return;
    // Browsers restore the scroll position while the page loads.
    if (!isReady && subject.ownerDocument.readyState !== 'complete') this.#firstScrolled = undefined;
    return { ...position, firstScrolled: (this.#firstScrolled ??= position.scrolled) };
  }

  get #boxElement(): Element | null | undefined {
    return this.markedImage ?? this.#host.shadowRoot?.querySelector('.box');
  }

  get #colorScheme(): string {
    return `${getComputedStyle(this.subject).colorScheme} ${this.#visibility.state.prefersDark}`;
  }

  #effectsCssOf(picture: Element): string {
    return this.markedImage ? '' : effectsCssOf(getComputedStyle(picture));
  }

  #readPicture(picture?: Media): PictureState | undefined {
    if (!picture) return;
    const hasControls = !!(picture as HTMLVideoElement).controls;
    const control = picture.closest('a[href], button');
    return {
      name: picture.getAttribute('alt') ?? picture.getAttribute('aria-label') ?? '',
      isInteractive: hasControls || (!!control && this.#host.contains(control)),
      hasControls,
      isUndisplayed: !picture.getClientRects().length,
      isFullscreen: (picture.getRootNode() as Document).fullscreenElement === picture,
      effectsCss: this.#effectsCssOf(picture),
    };
  }

  #readFittings({ kind, media }: Content): Fitting[] {
    if (kind === 'child-text') return [FILLED];
    const own = fittingOf(this.subject);
    // Round corners don't cut letters off in a page either.
    if (kind === 'text') return [{ ...own, corners: undefined }];
    return kind === 'children' ? media.map((child) => fittingOfChild(child, this.#host, own)) : [own];
  }

  #readColors({ keyColor: key, palette }: Settings): Pick<PageState, 'keyColor' | 'palette'> {
    const element = this.markedImage ?? this.#host.shadowRoot?.querySelector('.sensor') ?? this.#host;
    const [keyColor = 'none'] = this.#colors.resolve('key-color', [key], element);
    if (typeof palette === 'number') return { keyColor, palette };
    return { keyColor, palette: this.#colors.resolve('palette', paletteColors(palette), element) };
  }

  #watch({ kind }: Content, object?: SourceObject): void {
    const [listeners, { subject }, box] = [this.#contentListeners, this, this.#boxElement];
    const copy = kind === 'text' ? this.content.text?.copy : undefined;
    const key = object ?? copy ?? kind;
    if (!this.#observer || !box || this.#watchKey === key) return;
    this.#watchKey = key;
    listeners.clear();
    // An inline element reports no size, so a text is watched through the block that it wraps in.
    const isBlock = (each: Element): boolean => !/^(inline|contents)$/.test(getComputedStyle(each).display);
    const outer = kind === 'child-text' ? (selfAndAncestors(subject).find(isBlock) ?? subject) : subject;
    watchSizes([outer, box, ...(copy ? [copy] : [])], listeners, this.#onChange);
    if (kind === 'child-text' || kind === 'marked')
      listeners.on(subject, 'pointerover pointerout', this.#onChange);
    // The `source` property may name an element elsewhere, which our own observer doesn't reach.
    if (object instanceof EventTarget) listeners.on(object, MEDIA_EVENTS, this.#onChange);
    if (kindOf(object) === 'Canvas')
      listeners
        .keep(new MutationObserver(this.#onChange))
        .observe(object as Node, { attributeFilter: ['width', 'height'] });
  }
}
