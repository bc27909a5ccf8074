import type { Field } from '../core/shot.js';
import type { PageDetails } from '../page/details.js';
import type { PageState } from '../page/page-state.js';
import type { EffectsInForce } from '../playback/effects-in-force.js';
import type { SlidesState } from '../playback/slides.js';
import type { Report } from '../runtime/types.js';
import type { Settings } from '../settings/table.js';
import type { Fitting } from '../sources/fitting.js';
import type { SourceObject } from '../sources/input.js';
import type { Point } from '../util/geometry.js';

/** What script has given the element besides its attributes. */
export interface ScriptInputs {
  object?: SourceObject;
  field?: Field;
  pointers: Point[];
  /** The position on the timeline that was set while there was no controller to take it. */
  progress?: number;
  /** The effect `erase` writes this too. */
  erased: number;
  isAskedFor: boolean;
}

/** What it takes to lay the plain picture out. It is known from the first update on. */
export interface LayoutState {
  settings: Settings;
  inForce: EffectsInForce;
  page: PageState;
  slides: SlidesState;
  report: Report;
  /** The timeline has every block in its place. */
  isHome: boolean;
  /** Script has asked for the blocks, so a lazy element waits no longer. */
  isAskedFor: boolean;
  /** The visitor has not seen the picture yet, and has not been kept waiting for it long. */
  mayHoldBack: boolean;
}

/** What the blocks are planned from, once their code has loaded. */
export interface State extends LayoutState {
  page: PageState & PageDetails;
  timeline: {
    trigger: Settings['trigger'];
    /** A click has played it away from the whole picture. */
    isActive: boolean;
    /** It is running through several slides by itself. */
    isSlideshowRunning: boolean;
  };
  /** The share that is gone. It is unset without the effect `erase`. */
  erased?: number;
  /** The last update had the canvas on screen. */
  showedBlocks: boolean;
}

export function fittingsOf({ page, settings: { fit } }: LayoutState): Fitting[] {
  const keepsCss = fit === 'auto' || page.content.kind === 'child-text';
  return keepsCss ? page.fittings : page.fittings.map((fitting) => ({ ...fitting, fit }));
}

export function nameOf({ page, settings }: LayoutState): string {
  return page.hasAlt ? settings.alt : settings.text || (page.picture?.name ?? '');
}
