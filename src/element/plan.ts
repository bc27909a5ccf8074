// From an element's state to how its plain picture is laid out. These functions are pure: they read no page and change nothing.
import { isPicture } from '../page/children.js';
import type { Fitting } from '../sources/fitting.js';
import type { SourceInput } from '../sources/input.js';
import type { BlocksPlan } from './blocks/plan.js';
import { type NaturalSize, naturalSizeOf } from './natural-size.js';
import { fittingsOf, type LayoutState, nameOf } from './state.js';

/** How the element and the page's own content are to look. */
export interface Plan {
  /** The element is a box of its own, or the blocks lie over what the page lays out. */
  layout: 'box' | 'over-text' | 'over-image';
  natural: NaturalSize;
  fitting: Fitting;
  /** The children that are slides, the one that shows, and those that must be laid out so that they load. */
  slides: { all: HTMLElement[]; shown?: HTMLElement; near: HTMLElement[] };
  /** The plain picture, unless it is the page's own: the `<img>` of `src`, one that a source makes, or a copy of the frame. */
  poster?: HTMLImageElement | 'source' | 'frame';
  /** The plain picture is hidden: by the blocks, by `erase`, by the text of an error, or until an intro starts. */
  hidesPicture: boolean;
  /** Nothing of the children may show while the picture is hidden: they are only a poster, or the slide is words. */
  hidesAllChildren: boolean;
  /** Some slide is words, or has a caption. */
  hasWords: boolean;
  /** Screen readers are to find the children, as they hold words, a link or a video's controls. */
  exposesChildren: boolean;
  /** A caption, or the controls of a child video, must lie over the blocks. */
  raisesChildren: boolean;
  /** The accessible name. Without one, the picture is decoration, or speaks for itself. */
  name: string;
  errorText?: string;
  /** Images that must be fetched now, even if they are lazy and out of sight. */
  eagerInputs: SourceInput[];
  /** Blocks are to be made. */
  isWanted: boolean;
  /** The plain picture will do for now, so no code is downloaded until the page has loaded. */
  waitsForPage: boolean;
  /** It is unset until the code for blocks has loaded. */
  blocks?: BlocksPlan;
}

function posterOf({ page: { content } }: LayoutState, blocks?: BlocksPlan): Plan['poster'] {
  const { current, isLoaded, previous } = content.srcImages;
  if (content.isMarked || /children|child-text|none/.test(content.kind)) return;
  if (isLoaded) return current;
  if (blocks?.poster) return blocks.poster === 'none' ? undefined : blocks.poster;
  return previous ?? (content.media.length ? undefined : current);
}

export function planOf(state: LayoutState, blocks?: BlocksPlan): Plan {
  const { settings, page, slides, report, isHome, isAskedFor, mayHoldBack } = state;
  const { content, picture, visibility } = page;
  const { kind, media, inputs, isMarked } = content;
  const index = kind === 'children' ? slides.current : 0;
  const isUrgent = isAskedFor || settings.loading === 'eager';
  // A text costs no download, and the element has no size without it.
  const isWanted = inputs.length > 0 && (isUrgent || visibility.distance === 'near' || kind === 'text');
  // The page's own images are left to the browser's lazy loading, unless the page itself is waiting for them.
  const loadsNow = isUrgent || (isWanted && kind !== 'children' && kind !== 'marked');
  const hasPlainPicture = kind === 'child-text' || media.length > 0 || !!content.srcImages.current;
  // An intro starts with the blocks scattered, so the finished picture must not flash before it.
  const isHeldBack = report.status === 'loading' && mayHoldBack && !isHome && !visibility.isPrinting;
  const isError = report.status === 'error';
  const exposesChildren = !!(picture?.isInteractive || picture?.hasWords);
  const speaksForItself = isMarked || kind === 'child-text' || (exposesChildren && !page.hasAlt);
  return {
    layout: isMarked ? 'over-image' : kind === 'child-text' ? 'over-text' : 'box',
    natural: naturalSizeOf(state),
    fitting: fittingsOf(state)[index],
    slides: {
      all: media,
      shown: media[index],
      near: kind === 'children' ? slides.loaded.map((at) => media[at]) : [],
    },
    poster: posterOf(state, blocks),
    hidesPicture: !!(blocks?.showsBlocks || blocks?.isErased) || isHeldBack || (isError && !isMarked),
    hidesAllChildren: kind !== 'children' || !isPicture(media[index]),
    hasWords: content.hasWords,
    exposesChildren,
    raisesChildren: !!(picture?.hasControls || picture?.hasWords),
    name: blocks?.controlName ?? (speaksForItself ? '' : nameOf(state)),
    errorText: isError ? nameOf(state) : undefined,
    eagerInputs: loadsNow ? slides.loaded.map((at) => inputs[at].input) : [],
    isWanted,
    waitsForPage: page.isLoading && hasPlainPicture && !isUrgent && (isHome || !visibility.isSeen),
    blocks,
  };
}
