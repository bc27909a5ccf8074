import type { PageState } from '../page/page-state.js';
import type { EffectsInForce } from '../playback/effects-in-force.js';
import type { SlidesState } from '../playback/slides.js';
import type { Report } from '../runtime/types.js';
import type { Settings } from '../settings/table.js';

/** Everything that an update plans from. */
export interface State {
  settings: Settings;
  inForce: EffectsInForce;
  page: PageState;
  slides: SlidesState;
  report: Report;
  timeline: {
    trigger: Settings['trigger'];
    /** A click has played it away from the whole picture. */
    isActive: boolean;
    isHome: boolean;
    /** It is running through several slides by itself. */
    isSlideshowRunning: boolean;
  };
  /** Script has asked for the blocks, so a lazy element waits no longer. */
  isAskedFor: boolean;
  /** The visitor has not seen the picture yet, and has not been kept waiting for it long. */
  mayHoldBack: boolean;
  /** The last update had the canvas on screen. */
  showedBlocks: boolean;
}
