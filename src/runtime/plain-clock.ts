import { type Animated, cancelFrame, requestFrame } from '../core/loop.js';
import type { Playhead } from '../playback/playhead.js';

/** Keeps a slideshow's timeline running through a slide that can only be shown as a plain picture. */
export class PlainClock implements Animated {
  readonly isGoverned = false;
  readonly #playhead: Playhead;
  readonly #onPhaseChange: () => void;

  constructor(playhead: Playhead, onPhaseChange: () => void) {
    this.#playhead = playhead;
    this.#onPhaseChange = onPhaseChange;
  }

  setRunning(isRunning: boolean): void {
    if (isRunning && this.#playhead.isRunning) requestFrame(this);
    else cancelFrame(this);
  }

  tick(seconds: number): boolean {
    const { phase } = this.#playhead;
    this.#playhead.step(seconds);
    if (this.#playhead.phase !== phase) this.#onPhaseChange();
    return this.#playhead.isRunning;
  }
}
