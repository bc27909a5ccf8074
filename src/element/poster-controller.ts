import type { Source } from '../sources/source.js';
import { NO_IMAGE } from '../sources/input.js';
import type { Status } from './load-state.js';
import type { View } from './template.js';

interface PosterInputs {
  status: Status;
  source?: Source;
  /** The first child, if it is an image that has loaded. */
  childImage?: HTMLImageElement;
  /** The one source is a child video or canvas, which can show by itself. */
  hasLiveChild: boolean;
  /** The page lays out the image or the text, and shows it by itself. */
  hasUnderlay: boolean;
  /** The URL of a source that has not been opened yet. */
  awaited?: string;
  /** The present frame, for paper. */
  capture(): HTMLElement;
  restsOnImage: boolean;
  isPrinting: boolean;
  /** The timeline has blocks away from home. */
  isScattered: boolean;
}

/** Decides whether the blocks show, or the plain picture. */
export class PosterController {
  /** The visitor has seen blocks, or saw the child image before our script ran. */
  hasShown = false;
  /** A copy of the child image, as our styles can't reach one that is wrapped in <picture> or <p>. */
  #mirror?: HTMLImageElement;
  #paper?: HTMLImageElement;
  #printed?: HTMLElement;

  view(inputs: PosterInputs): Pick<View, 'showsBlocks' | 'showsChildren' | 'poster'> {
    const { status, source, isPrinting, hasUnderlay } = inputs;
    this.hasShown ||= status === 'ready';
    const showsBlocks = status === 'ready' && !inputs.restsOnImage && !isPrinting;
    // An opening that starts from afar must not flash the finished picture first.
    const isWithheld = status === 'loading' && !this.hasShown && inputs.isScattered && !isPrinting;
    if (hasUnderlay) return { showsBlocks, showsChildren: !showsBlocks && !isWithheld };
    // A GPU's canvas prints blank.
    const needsCapture = isPrinting && status === 'ready' && !source?.poster;
    this.#printed = needsCapture ? (this.#printed ?? inputs.capture()) : undefined;
    const showsPlain = !showsBlocks && status !== 'error' && !isWithheld;
    const picture = (): HTMLElement | undefined => {
      const own = source?.poster?.();
      const mirror = this.#mirror;
      // A new copy of the same picture would be blank until it has loaded.
      if (mirror && mirror.src === (own as HTMLImageElement | undefined)?.src) return mirror;
      return own ?? this.#printed ?? this.#mirrorOf(inputs.childImage);
    };
    const showsChildren = showsPlain && (inputs.hasLiveChild || (isPrinting && !picture()));
    const poster =
      (showsPlain && !inputs.hasLiveChild ? picture() : undefined) ?? this.#paperOf(inputs.awaited);
    poster?.setAttribute('part', 'poster');
    poster?.setAttribute('alt', '');
    return { showsBlocks, showsChildren, poster };
  }

  /** Only print shows this one, and browsers fetch lazy images before they print. */
  #paperOf(url?: string): HTMLImageElement | undefined {
    if (!url || NO_IMAGE.test(url)) return;
    if (this.#paper?.getAttribute('src') !== url)
      this.#paper = Object.assign(new Image(), { className: 'paper', loading: 'lazy', src: url });
    return this.#paper;
  }

  #mirrorOf(image?: HTMLImageElement): HTMLImageElement | undefined {
    if (!image) return;
    const { crossOrigin, currentSrc: src } = image;
    if (this.#mirror?.src !== src || this.#mirror.crossOrigin !== crossOrigin)
      this.#mirror = Object.assign(new Image(), { crossOrigin, src });
    return this.#mirror;
  }
}
