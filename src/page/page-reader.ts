import type { Settings } from '../settings/table.js';
import { FILLED, type Fitting } from '../sources/fitting.js';
import { kindOf, type SourceObject } from '../sources/input.js';
import { Listeners } from '../util/listeners.js';
import { selfAndAncestors } from '../util/tree.js';
import { contentSizeOf, watchSizes } from './box.js';
import { hasWords, SLIDE } from './children.js';
import { type Content, ContentReader } from './content.js';
import { fittingOf, fittingOfChild, sidesOf } from './fitting.js';
import { isPageLoaded, watchPageLoad } from './page-load.js';
import type { PageState, PictureState } from './page-state.js';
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
  SLIDE,
];
const MEDIA_EVENTS = 'load error loadeddata resize';

/** Reads what an element needs to know of its page into one `PageState`, and tells when that may have changed. */
export class PageReader {
  readonly content: ContentReader;
  readonly visibility: VisibilityWatcher;
  /** The image that the element serves, if it was made for a marked image. */
  markedImage?: HTMLImageElement;
  readonly #host: HTMLElement;
  readonly #onChange: () => void;
  readonly #listeners = new Listeners();
  /** These watch what depends on the kind of content, and are replaced when `#watchKey` changes. */
  readonly #contentListeners = new Listeners();
  #watchKey?: unknown;
  #observer?: MutationObserver;
  #last?: PageState;

  /** A change is urgent if the page is laid out for paper as soon as `onChange` returns. */
  constructor(host: HTMLElement, onChange: (isUrgent?: boolean) => void) {
    this.#host = host;
    this.#onChange = () => onChange();
    this.content = new ContentReader(host, this.#onChange);
    this.visibility = new VisibilityWatcher(onChange);
  }

  get isStarted(): boolean {
    return !!this.#observer;
  }

  /** What the visitor sees and points at. */
  get subject(): HTMLElement {
    return this.markedImage ?? this.#host;
  }

  /** The box that the picture lies in. */
  get boxElement(): Element | null | undefined {
    return this.markedImage ?? this.#host.shadowRoot?.querySelector('.box');
  }

  /** The content has changed since the last `read`, which observers and events tell only later. */
  get hasUnreportedChanges(): boolean {
    return !!this.#observer?.takeRecords().length || this.content.hasChanged;
  }

  start(): void {
    const [listeners, { subject }] = [this.#listeners, this];
    this.visibility.start(subject);
    this.#observer = listeners.keep(new MutationObserver(this.#onChange));
    this.#observer.observe(subject, {
      subtree: true,
      childList: true,
      characterData: true,
      attributeFilter: WATCHED_ATTRIBUTES,
    });
    watchPageLoad(listeners, this.#onChange);
    listeners.on(subject, `${MEDIA_EVENTS} transitionend animationend`, this.#onChange);
    listeners.on(this.#host.shadowRoot!, 'transitionend', this.#onChange);
  }

  stop(): void {
    this.visibility.stop();
    this.#listeners.clear();
    this.#contentListeners.clear();
    this.#observer = this.#watchKey = undefined;
  }

  /** `object` is the `source` property, and `index` the slide that shows. */
  read(settings: Settings, object: SourceObject | undefined, index: number): PageState {
    const [host, { subject, boxElement }] = [this.#host, this];
    // A page that is being taken down has no styles, which must not be taken for a change of font.
    if (this.#last && subject.isConnected && !getComputedStyle(subject).color) return this.#last;
    const content = this.content.read(settings, object, this.markedImage);
    const isOverlay = content.kind === 'child-text' || content.isMarked;
    this.#watch(content, object);
    return (this.#last = {
      content,
      picture: this.#readPicture(content, content.kind === 'children' ? index : 0),
      size: boxElement ? contentSizeOf(boxElement) : { width: 0, height: 0 },
      padding: isOverlay ? [] : sidesOf(getComputedStyle(host), 'padding'),
      fittings: this.#readFittings(content),
      visibility: this.visibility.read(),
      isLoading: content.isLoading || !isPageLoaded(),
      hasAlt: host.hasAttribute('alt'),
      hasAriaName: host.matches('[aria-label], [aria-labelledby]'),
    });
  }

  #readPicture(content: Content, index: number): PictureState | undefined {
    const picture = content.media[index];
    if (!picture) return;
    const hasControls = !!(picture as HTMLVideoElement).controls;
    const control = picture.closest('a[href], button');
    return {
      element: picture,
      name:
        picture.getAttribute('alt') ??
        picture.getAttribute('aria-label') ??
        (content.hasWords ? picture.textContent : ''),
      isInteractive: hasControls || (!!control && this.#host.contains(control)),
      hasControls,
      hasWords: content.hasWords && hasWords(picture, this.#host),
    };
  }

  #readFittings({ kind, media }: Content): Fitting[] {
    if (kind === 'child-text') return [FILLED];
    const own = fittingOf(this.subject);
    // Round corners don't cut letters off in a page either.
    if (kind === 'text') return [{ ...own, corners: undefined }];
    return kind === 'children' ? media.map((child) => fittingOfChild(child, this.#host, own)) : [own];
  }

  #watch({ kind }: Content, object?: SourceObject): void {
    const [listeners, { subject }, box] = [this.#contentListeners, this, this.boxElement];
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
