// From an element's state to what its blocks are to do. These functions are pure: they read no page and change nothing.
import { dependsOnPage } from '../../page/colors.js';
import type { Demand, Request } from '../../runtime/types.js';
import { paletteColors } from '../../settings/palette.js';
import type { Rect } from '../../util/geometry.js';
import { fittingsOf, type State } from '../state.js';
import { type Controls, controlsOf, hasOwnControls } from './controls.js';
import { type Display, displayOf } from './display.js';
import { hostRulesOf } from './host-rules.js';

export interface BlocksPlan extends Display, Controls {
  /** The element of a marked image belongs in the page for now. */
  isPlaced: boolean;
  /** Where the picture of a child text lies, from the corner of its first line. */
  ink?: Rect;
  /** CSS declarations for the host. */
  hostRules: string;
  /** `erase` has left nothing of the picture. */
  isErased: boolean;
  /** The CSS that gives the blocks the opacity, the filters and the transform of the child that they stand for. */
  effectsCss: string;
  /** The colours whose changes must be noticed. */
  pageColors: string[];
}

export function blocksPlanOf(state: State): BlocksPlan {
  const { settings, page, report } = state;
  const display = displayOf(state);
  const canBePlaced = page.content.isMarked && !page.isUndisplayed && !page.isFullscreen;
  return {
    ...display,
    ...controlsOf(state),
    isPlaced: canBePlaced && (display.showsBlocks || hasOwnControls(state)),
    ink: report.slide?.source.ink,
    hostRules: hostRulesOf(state),
    isErased: state.erased === 1,
    effectsCss: page.content.kind === 'children' ? page.effectsCss : '',
    pageColors: [settings.keyColor, ...paletteColors(`${settings.palette}`)].filter(dependsOnPage),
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

/** The parts of a request that the state doesn't have. */
type Given = Pick<Request, 'settings' | 'showsBlocks' | 'host' | 'field' | 'effectState'>;

export function requestOf(state: State, given: Given): Request {
  const { settings, inForce, page, slides, report } = state;
  const { content, box, keyColor, palette, colorScheme } = page;
  const { kind, inputs } = content;
  // The same words in another layout are no new source for a transition to lead to.
  const isReflowed = /text/.test(kind) && report.slide?.id === inputs[0].id;
  return {
    ...given,
    inForce,
    inputs,
    slides,
    box,
    fittings: fittingsOf(state),
    keyColor,
    palette,
    colorScheme,
    demand: demandOf(state),
    isSeen: page.visibility.isSeen && box.size.width * box.size.height > 0,
    hasOwnFallback:
      kind === 'child-text' ||
      !!inputs[slides.target]?.poster ||
      (kind !== 'children' && kind !== 'marked' && content.media.length > 0),
    allowsTransition: !isHalted(settings) && !isReflowed,
    // A text is as large as its words, unless it follows a source of another kind.
    alwaysResizes: /text/.test(kind) && !!report.sizedBy?.ink,
  };
}
