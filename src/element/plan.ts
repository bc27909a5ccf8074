// From an element's state to what is to be done about it. These functions are pure: they read no page and change nothing.
import type { Field } from '../core/shot.js';
import { dependsOnPage } from '../page/colors.js';
import type { Media } from '../page/content.js';
import { readsInput } from '../playback/effects-in-force.js';
import type { Demand, Request } from '../runtime/types.js';
import { paletteColors } from '../settings/palette.js';
import type { Fitting } from '../sources/fitting.js';
import type { SourceInput } from '../sources/input.js';
import type { Rect } from '../util/geometry.js';
import { type Controls, controlsOf, hasOwnControls } from './controls.js';
import { type Display, displayOf } from './display.js';
import { type NaturalSize, naturalSizeOf } from './natural-size.js';
import type { State } from './state.js';

/** How the element and the page's own content are to look. */
export interface Plan extends Display, Controls {
  /** The element is a box of its own, or the blocks lie over what the page lays out. */
  layout: 'box' | 'over-text' | 'over-image';
  /** The element of a marked image belongs in the page for now. */
  isPlaced: boolean;
  natural: NaturalSize;
  fitting: Fitting;
  /** Where the picture of a child text lies, from the corner of its first line. */
  ink?: Rect;
  /** A sideways finger moves the blocks, while the page still scrolls and zooms. */
  takesSwipes: boolean;
  /** The child pictures, the one that shows, and those that must be laid out so that they load. */
  slides: { all: Media[]; shown?: Media; near: Media[] };
  /** The children only stand in for another source, so nothing of them may show once that does. */
  areChildrenPoster: boolean;
  /** The controls of a child video must lie over the blocks. */
  hasVideoControls: boolean;
  /** The CSS that gives the blocks the opacity, the filters and the transform of the child that they stand for. */
  blocksCss: string;
  /** Images that must be fetched now, even if they are lazy and out of sight. */
  eagerInputs: SourceInput[];
  /** The colours whose changes must be noticed. */
  pageColors: string[];
  errorText?: string;
  /** The runtime is needed. */
  isWanted: boolean;
  /** The plain picture will do for now, so no code is downloaded until the page has loaded. */
  waitsForPage: boolean;
}

function fittingsOf({ page, settings: { fit } }: State): Fitting[] {
  const keepsCss = fit === 'auto' || page.content.kind === 'child-text';
  return keepsCss ? page.fittings : page.fittings.map((fitting) => ({ ...fitting, fit }));
}

export function planOf(state: State): Plan {
  const { settings, inForce, page, slides, report, timeline, isAskedFor } = state;
  const { content, picture, visibility } = page;
  const { kind, media, inputs, isMarked } = content;
  const [display, controls] = [displayOf(state), controlsOf(state)];
  const index = kind === 'children' ? slides.current : 0;
  const isUrgent = isAskedFor || settings.loading === 'eager';
  // A text costs no download, and the element has no size without it.
  const isWanted = inputs.length > 0 && (isUrgent || visibility.distance === 'near' || kind === 'text');
  // The page's own images are left to the browser's lazy loading, unless the page itself is waiting for them.
  const loadsNow = isUrgent || (isWanted && kind !== 'children' && kind !== 'marked');
  const hasPlainPicture = kind === 'child-text' || media.length > 0 || !!content.srcImages.current;
  const canBePlaced = !picture?.isUndisplayed && !picture?.isFullscreen;
  return {
    ...display,
    ...controls,
    layout: isMarked ? 'over-image' : kind === 'child-text' ? 'over-text' : 'box',
    isPlaced: isMarked && canBePlaced && (display.showsBlocks || hasOwnControls(state)),
    natural: naturalSizeOf(state),
    fitting: fittingsOf(state)[index],
    ink: report.slide?.source.ink,
    takesSwipes: settings.orbit || (readsInput(inForce, 'pointers') && !page.scrollsSideways),
    slides: {
      all: media,
      shown: media[index],
      near: kind === 'children' ? slides.loaded.map((at) => media[at]) : [],
    },
    areChildrenPoster: kind !== 'children',
    hasVideoControls: !!picture?.hasControls,
    blocksCss: kind === 'children' ? picture!.effectsCss : '',
    eagerInputs: loadsNow ? slides.loaded.map((at) => inputs[at].input) : [],
    pageColors: [settings.keyColor, ...paletteColors(`${settings.palette}`)].filter(dependsOnPage),
    errorText:
      report.status === 'error'
        ? ((page.hasAlt ? settings.alt : settings.text || picture?.name) ?? '')
        : undefined,
    isWanted,
    waitsForPage: page.isLoading && !isUrgent && hasPlainPicture && !(visibility.isSeen && !timeline.isHome),
  };
}

/** With the pause button showing and pressed, nothing may move, so slides change at once. */
export function isHalted({ paused, controls }: State['settings']): boolean {
  return paused && controls;
}

function demandOf({ page, settings, isAskedFor }: State): Demand {
  if (isAskedFor || page.visibility.isSeen) return 'now';
  return settings.loading === 'eager' || page.hasFocus ? 'near' : page.visibility.distance;
}

export function requestOf(state: State, showsBlocks: boolean, field?: Field): Request {
  const { settings, inForce, page, slides, report } = state;
  const { content, box, keyColor, palette, colorScheme } = page;
  const { kind, inputs } = content;
  // The same words in another layout are no new source for a transition to lead to.
  const isReflowed = /text/.test(kind) && report.slide?.id === inputs[0].id;
  return {
    settings,
    inForce,
    inputs,
    slides,
    box,
    fittings: fittingsOf(state),
    keyColor,
    palette,
    colorScheme,
    field,
    demand: demandOf(state),
    isSeen: page.visibility.isSeen && box.size.width * box.size.height > 0,
    showsBlocks,
    hasOwnFallback:
      kind === 'child-text' || (kind !== 'children' && kind !== 'marked' && content.media.length > 0),
    allowsTransition: !isHalted(settings) && !isReflowed,
    // A text is as large as its words, unless it follows a source of another kind.
    alwaysResizes: /text/.test(kind) && !!report.sizedBy?.ink,
  };
}
