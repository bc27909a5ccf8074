import type { GPU } from '../../runtime/gpu.js';
import type { Quality } from '../../core/governor.js';
import type { Rect } from '../../util/geometry.js';
import type { Painting } from '../paintings.js';
import type { TOOLS } from '../run.js';

export type Tools = typeof TOOLS;
export type Gpu = typeof GPU;

/** An element as it looked at one moment. */
export interface Picture extends Painting {
  element: HTMLElement;
  /** The element's bounding box at that moment. */
  box: Rect;
  /** The element is larger than the window, and this is only the part of it that was in view. */
  isPart: boolean;
  /** For an element with text in it: the colour of the page behind it, as three bytes. */
  paper?: number[];
}

/** Blocks that stand in for one or two elements. */
export interface Show {
  readonly seconds: number;
  /** The clock waits at this progress, for blocks that take their own time. */
  readonly limit?: number;
  /** The frame loop measures what it draws, and may lower `quality`. */
  readonly isGoverned: boolean;
  /** The pictures of the element that leaves and of the one that arrives. */
  readonly from?: Picture;
  readonly to?: Picture;
  /** Without `isVisible`, the page's own elements show in place of the blocks. */
  draw(progress: number, isVisible: boolean, quality: Quality, isPaused: boolean): void;
}
