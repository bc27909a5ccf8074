// From an element's state to how its plain picture is laid out. These functions are pure: they read no page and change nothing.
import type { Media } from '../page/content.js';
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
  /** The child pictures, the one that shows, and those that must be laid out so that they load. */
  slides: { all: Media[]; shown?: Media; near: Media[] };
  /** The plain picture, unless it is the page's own: the `<img>` of `src`, one that a source makes, or a copy of the frame. */
  poster?: HTMLImageElement | 'source' | 'frame';
  /** The plain picture is hidden: by the blocks, by the text of an error, or until an intro starts. */
  hidesPicture: boolean;
  /** The children only stand in for another source, so nothing of them may show once that does. */
  areChildrenPoster: boolean;
  /** Screen readers are to find the children, as they hold a link or a video's controls. */
  exposesChildren: boolean;
  /** The controls of a child video must lie over the blocks. */
  hasVideoControls: boolean;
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
  const speaksForItself = isMarked || kind === 'child-text' || (picture?.isInteractive && !page.hasAlt);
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
    hidesPicture: !!blocks?.showsBlocks || isHeldBack || (isError && !isMarked),
    areChildrenPoster: kind !== 'children',
    exposesChildren: !!picture?.isInteractive,
    hasVideoControls: !!picture?.hasControls,
    name: blocks?.controlName ?? (speaksForItself ? '' : nameOf(state)),
    errorText: isError ? nameOf(state) : undefined,
    eagerInputs: loadsNow ? slides.loaded.map((at) => inputs[at].input) : [],
    isWanted,
    waitsForPage: page.isLoading && hasPlainPicture && !isUrgent && (isHome || !visibility.isSeen),
    blocks,
  };
}
