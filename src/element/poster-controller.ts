import type { Source } from '../sources/source.js';
import type { Status } from './load-state.js';
import type { View } from './template.js';

interface PosterInputs {
  status: Status;
  source?: Source;
  /** The first child, if it is an image that has loaded. */
  childImage?: HTMLImageElement;
  /** The one source is a child video or canvas, which can show by itself. */
  hasLiveChild: boolean;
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

  view(inputs: PosterInputs): Pick<View, 'showsBlocks' | 'showsChildren' | 'poster'> {
    const { status, source, isPrinting } = inputs;
    this.hasShown ||= status === 'ready';
    const showsBlocks = status === 'ready' && !inputs.restsOnImage && !(isPrinting && source?.poster);
    // An opening that starts from afar must not flash the finished picture first.
    const isWithheld = status === 'loading' && !this.hasShown && inputs.isScattered && !isPrinting;
    const showsPlain = !showsBlocks && status !== 'error' && !isWithheld;
    const showsChildren = showsPlain && inputs.hasLiveChild;
    const poster =
      showsPlain && !showsChildren ? (source?.poster ?? this.#mirrorOf(inputs.childImage)) : undefined;
    poster?.setAttribute('part', 'poster');
    poster?.setAttribute('alt', '');
    return { showsBlocks, showsChildren, poster };
  }

  #mirrorOf(image?: HTMLImageElement): HTMLImageElement | undefined {
    if (!image) return;
    const { crossOrigin, currentSrc: src } = image;
    if (this.#mirror?.src !== src || this.#mirror.crossOrigin !== crossOrigin)
      this.#mirror = Object.assign(new Image(), { crossOrigin, src });
    return this.#mirror;
  }
}
