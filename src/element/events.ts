import type { FailureCode } from '../util/failure.js';

export interface FailureDetail {
  code: FailureCode;
  /** Names the cause, and how to mend it. */
  message: string;
}

export interface QualityDetail {
  /** The share of the display's resolution that moving blocks are drawn at. */
  resolution: number;
  columns: number;
  rows: number;
}

export interface ChangeDetail {
  /** The new `currentIndex`. */
  index: number;
}

export interface EraseDetail {
  /** The new `erased`. */
  erased: number;
}

/** None of them bubbles. */
export interface PixelBlocksEventMap {
  /** The blocks of a new source are drawn, or are back after a fallback. */
  load: CustomEvent<null>;
  /** Another of several sources is showing. */
  change: CustomEvent<ChangeDetail>;
  /** A run of the timeline or a transition has begun, or `paused` was cleared. */
  play: CustomEvent<null>;
  /** `paused` was set. */
  pause: CustomEvent<null>;
  /** A run of the timeline or a transition has reached its end. */
  ended: CustomEvent<null>;
  /** `erased` has changed. */
  erase: CustomEvent<EraseDetail>;
  /** Nothing moves any more. */
  settle: CustomEvent<null>;
  /** The resolution or the grid was lowered to suit the device, or raised again. */
  qualitychange: CustomEvent<QualityDetail>;
  /** The plain picture shows in place of blocks. */
  fallback: CustomEvent<FailureDetail>;
  /** There is nothing to show of a source. */
  error: CustomEvent<FailureDetail>;
}

export type Emit = <Type extends keyof PixelBlocksEventMap>(
  type: Type,
  detail?: PixelBlocksEventMap[Type]['detail'],
) => void;
