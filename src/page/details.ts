// Reads what only the blocks need to know of the page.
import type { ScrollPosition } from '../playback/scroll-progress.js';
import { paletteColors } from '../settings/palette.js';
import type { Settings } from '../settings/table.js';
import type { Box } from '../util/geometry.js';
import { TRIGGERS } from './chunks.js';
import { ColorResolver } from './colors.js';
import { effectsCssOf } from './effects-css.js';
import { fittingOf, fittingOfChild } from './fitting.js';
import type { PageReader } from './page-reader.js';
import type { PageState } from './page-state.js';
import { hasResized, NO_BOX, readBox } from './painted-box.js';
import { findTriggerTarget } from './trigger-target.js';
import { scrollsSideways } from './viewport.js';

export interface PageDetails {
  box: Box;
  /** The page's CSS gives its picture no box, so that can't stand in for the blocks. */
  isUndisplayed: boolean;
  /** The page's picture fills the screen by itself, where no canvas of ours can lie over it. */
  isFullscreen: boolean;
  /** The CSS that fades, filters, masks or transforms a child picture. */
  effectsCss: string;
  /** These two have the page's variables resolved. */
  keyColor: string;
  palette: string[] | number;
  colorScheme: string;
  hasFocus: boolean;
  /** A sideways swipe on the element scrolls something. */
  scrollsSideways: boolean;
  /** The element that `trigger-target` names. */
  triggerTarget: Element | null;
  /** The link or the button round the element. */
  enclosingControl: Element | null;
  /** It is read for the `scroll` trigger only. */
  scroll?: ScrollPosition;
}

export class DetailsReader {
  readonly #host: HTMLElement;
  readonly #reader: PageReader;
  readonly #colors = new ColorResolver();
  #last?: { page: PageState; details: PageDetails };
  #firstScrolled?: number;

  constructor(host: HTMLElement, reader: PageReader) {
    this.#host = host;
    this.#reader = reader;
  }

  /** The CSS of the picture has changed since the last `read`. Nothing reports that, so it is asked after each frame. */
  get isRestyled(): boolean {
    if (!this.#last || this.#reader.visibility.hasChanged) return true;
    const { page, details } = this.#last;
    const { kind, media } = page.content;
    const shown = kind === 'children' || kind === 'marked' ? page.picture?.element : undefined;
    if (!shown) return false;
    const fitting = page.content.isMarked
      ? fittingOf(shown)
      : fittingOfChild(shown, this.#host, fittingOf(this.#host));
    const now = [fitting, this.#effectsCssOf(shown), this.#colorScheme];
    const before = [page.fittings[media.indexOf(shown)], details.effectsCss, details.colorScheme];
    return JSON.stringify(now) !== JSON.stringify(before);
  }

  /** Reading the page would give something new. Observers and events tell of that too, but only later. */
  get hasChanged(): boolean {
    const { boxElement, hasUnreportedChanges } = this.#reader;
    if (hasUnreportedChanges || this.isRestyled) return true;
    const { page, details } = this.#last!;
    // Nothing tells of every change to what the page lays out by itself.
    if (/text|marked/.test(page.content.kind)) return true;
    // A transition of the sensor has begun if the CSS that it inherits has changed.
    return (
      !!this.#host.shadowRoot?.getAnimations().length || (!!boxElement && hasResized(boxElement, details.box))
    );
  }

  read(page: PageState, settings: Settings, isReady: boolean, showsBlocks: boolean): PageDetails {
    // The reader gives its last result again for a page that is being taken down.
    if (page === this.#last?.page) return this.#last.details;
    const [host, { subject, boxElement }] = [this.#host, this.#reader];
    const { content, visibility } = page;
    const picture = page.picture?.element;
    const triggerTarget = findTriggerTarget(subject, settings.triggerTarget, isReady);
    const isOverlay = content.kind === 'child-text' || content.isMarked;
    const lastBox = this.#last?.details.box ?? NO_BOX;
    const details = {
      box: boxElement ? readBox(boxElement, lastBox, isOverlay || !showsBlocks) : lastBox,
      isUndisplayed: !!picture && !picture.getClientRects().length,
      isFullscreen: !!picture && (picture.getRootNode() as Document).fullscreenElement === picture,
      effectsCss: picture ? this.#effectsCssOf(picture) : '',
      ...this.#readColors(settings),
      colorScheme: this.#colorScheme,
      hasFocus: host.matches(':focus-within'),
      scrollsSideways: visibility.isSeen && !isOverlay && scrollsSideways(host),
      triggerTarget,
      enclosingControl: subject.closest('a[href], button'),
      scroll: settings.trigger === 'scroll' ? this.readScroll(triggerTarget, isReady) : undefined,
    };
    this.#last = { page, details };
    return details;
  }

  readScroll(target: Element | null, isReady: boolean): ScrollPosition | undefined {
    const { subject } = this.#reader;
    const position = subject.isConnected && TRIGGERS.module?.readScroll(subject, target);
    if (!position) return;
    // Browsers restore the scroll position while the page loads.
    if (!isReady && subject.ownerDocument.readyState !== 'complete') this.#firstScrolled = undefined;
    return { ...position, firstScrolled: (this.#firstScrolled ??= position.scrolled) };
  }

  get #colorScheme(): string {
    const { subject, visibility } = this.#reader;
    return `${getComputedStyle(subject).colorScheme} ${visibility.state.prefersDark}`;
  }

  #effectsCssOf(picture: Element): string {
    return this.#reader.markedImage ? '' : effectsCssOf(getComputedStyle(picture));
  }

  #readColors({ keyColor: key, palette }: Settings): Pick<PageDetails, 'keyColor' | 'palette'> {
    const element = this.#reader.markedImage ?? this.#host.shadowRoot?.querySelector('.sensor') ?? this.#host;
    const [keyColor = 'none'] = this.#colors.resolve('key-color', [key], element);
    if (typeof palette === 'number') return { keyColor, palette };
    return { keyColor, palette: this.#colors.resolve('palette', paletteColors(palette), element) };
  }
}
