import { FULL_QUALITY } from '../core/governor.js';
import { STREAM_GAP_MS } from '../core/loop.js';
import { IdleTimer } from '../util/idle-timer.js';

const OUT_OF_MEMORY_SHARE = 0.7;
const SMALLEST_SHARE = 0.03;
const FIRST_PATIENCE_MS = 10_000;

/** Decides what share of the display's resolution a frame is drawn at, and when to try for more again. */
export class Resolution {
  /** What the governor allows to frames in motion. */
  governed = FULL_QUALITY;
  /** Lowered while the device has no memory for the canvas. */
  affordable = 1;
  /** Frames are following each other closely, as in a scroll, a tween or a video. */
  isStreaming = false;
  readonly #onRaised: (wasOutOfMemory: boolean) => void;
  #lastFrameMs = -Infinity;
  readonly #streamTimer = new IdleTimer(STREAM_GAP_MS, () => {
    this.#lastFrameMs = -Infinity;
    this.#onRaised(false);
  });
  #memoryTimer = 0;
  #patienceMs = FIRST_PATIENCE_MS;

  constructor(onRaised: (wasOutOfMemory: boolean) => void) {
    this.#onRaised = onRaised;
  }

  /** The loop is about to draw a frame. Once such frames stop, the last is drawn again in full. */
  noteFrame(): void {
    const now = performance.now();
    this.isStreaming = now - this.#lastFrameMs < STREAM_GAP_MS;
    this.#lastFrameMs = now;
    if (this.isStreaming && !this.governed.hasSoftShadows) this.#streamTimer.restart();
    else this.#streamTimer.stop();
  }

  /** Returns whether a canvas of any use is left. Memory may come free, so all of it is tried again later. */
  lowerForMemory(): boolean {
    if (this.affordable === 1) {
      this.#memoryTimer = window.setTimeout(() => this.recover(), this.#patienceMs);
      this.#patienceMs *= 2;
    }
    this.affordable *= OUT_OF_MEMORY_SHARE;
    return this.affordable > SMALLEST_SHARE;
  }

  recover(): void {
    clearTimeout(this.#memoryTimer);
    if (this.affordable === 1) return;
    this.affordable = 1;
    this.#onRaised(true);
  }

  close(): void {
    this.#streamTimer.stop();
    clearTimeout(this.#memoryTimer);
    this.affordable = 1;
  }
}
