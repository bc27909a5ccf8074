// All that passes between an element and its runtime. The element sends a request, and reads a report.
import type { BackendName } from '../core/backend.js';
import type { Field } from '../core/shot.js';
import type { EffectState } from '../effects/state.js';
import type { EffectsInForce } from '../playback/effects-in-force.js';
import type { SlidesState } from '../playback/slides.js';
import type { Settings } from '../settings/table.js';
import type { Fitting } from '../sources/fitting.js';
import type { SlideInput } from '../sources/input.js';
import type { Source } from '../sources/source.js';
import type { Failure } from '../util/failure.js';
import type { Box } from '../util/geometry.js';

export type Status = 'empty' | 'loading' | 'ready' | 'fallback' | 'error';

/** How much the visitor or a script is waiting for the blocks. */
export type Demand = 'now' | 'near' | 'away' | 'far';

/** What the element wants drawn. It is replaced and never changed. */
export interface Request {
  /** No length in them is in pixels. */
  settings: Settings;
  inForce: EffectsInForce;
  inputs: SlideInput[];
  slides: SlidesState;
  box: Box;
  /** There is one for each input. */
  fittings: Fitting[];
  /** These two have the page's variables resolved. */
  keyColor: string;
  palette: string[] | number;
  /** An SVG may paint itself differently when this changes. */
  colorScheme: string;
  field?: Field;
  effectState?: EffectState;
  /** The runtime only hands it on to effects. */
  host: Element;
  demand: Demand;
  isSeen: boolean;
  /** The canvas is on screen, and not the page's own picture. */
  showsBlocks: boolean;
  /** The page has something to show even if the source fails, such as a child image beside `src`. */
  hasOwnFallback: boolean;
  allowsTransition: boolean;
  /** A new source changes the element's size even if a transition leads to it. */
  alwaysResizes: boolean;
}

/** A source that has been opened, or has failed to, with the id and the key that its slide had then. */
export interface OpenSlide {
  id: unknown;
  key: unknown[];
  source: Source;
}

/** What the last frame showed. */
export interface FrameSummary {
  slide: OpenSlide;
  /** Every block is in its place, and no transition has begun. */
  isHome: boolean;
  /** Something other than a pointer may have taken blocks from their places. */
  isAway: boolean;
  /** A simulation has the blocks, which may be any distance from the box. */
  isSimulated: boolean;
  /** At home, the blocks look exactly like the plain picture. */
  isPhoto: boolean;
  isInTransition: boolean;
  /** The playhead's phase. */
  phase: string;
}

/** What the runtime has got so far. */
export interface Report {
  status: Status;
  /** Work is under way that will change the status or the blocks. */
  isBusy: boolean;
  /** The slide in the last frame; or, while there are no blocks, the one that was opened last. */
  slide?: OpenSlide;
  /** The source that gives the element its natural size. */
  sizedBy?: Source;
  /** The ids of the slides that have no picture to show. */
  brokenIds: unknown[];
  frame?: FrameSummary;
  canvas?: HTMLCanvasElement;
  backend?: BackendName;
  /** The last frame shows blocks that were made for another crop, size or look. */
  isOutdated: boolean;
  isTransitionRunning: boolean;
}

/** The runtime only tells what has happened. The element's update and its DOM events follow in a microtask. */
export type RuntimeEvent =
  /** `changed` says that the report has changed, and `drawn` that a frame was drawn. */
  | { type: 'changed' | 'drawn' | 'load' | 'settle' | 'play' | 'ended' }
  | { type: 'failed'; failure: Failure; hasPicture: boolean }
  | { type: 'quality'; resolution: number; columns: number; rows: number };
