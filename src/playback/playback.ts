import { clamp, wrap } from '../util/math.js';
import { Timeline } from './timeline.js';

/** The position on the timeline, and the run that moves it. */
export class Playback {
  timeline = new Timeline([], [], 1, false);
  progress = 0;
  hasWrapped = false;
  /** Where the current run ends. */
  #goal?: number;
  #repeats = false;
  #isAnnounced = true;
  #waiting: (() => void)[] = [];
  readonly #emit: (type: 'play' | 'ended') => void;

  constructor(emit: (type: 'play' | 'ended') => void) {
    this.#emit = emit;
  }

  get isRunning(): boolean {
    return this.#goal !== undefined;
  }

  /** Resolves when the run ends or is interrupted. */
  run(goal: number, repeats: boolean): Promise<void> {
    this.stop();
    if (!this.timeline.seconds || (goal === this.progress && !repeats)) return Promise.resolve();
    this.#goal = goal;
    this.#repeats = repeats;
    this.#isAnnounced = false;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** `loop` may change in mid-run. */
  repeat(repeats: boolean): void {
    this.#repeats = repeats;
  }

  /** Fires `play`, once a run. */
  announce(): void {
    if (!this.#isAnnounced) this.#emit('play');
    this.#isAnnounced = true;
  }

  /** The element fires `pause` and `play` for this itself. */
  notePause(isPaused: boolean): void {
    if (isPaused) this.interrupt();
    else this.#isAnnounced = true;
  }

  /** Lets go of those who wait for the run, which itself goes on when the clock does. */
  interrupt(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  stop(): void {
    this.#goal = undefined;
    this.#isAnnounced = true;
    this.interrupt();
  }

  seek(progress: number): void {
    this.progress = clamp(progress);
    this.hasWrapped = false;
  }

  step(seconds: number): void {
    const goal = this.#goal;
    if (goal === undefined || !seconds) return;
    const left = Math.abs(goal - this.progress);
    const stride = seconds / this.timeline.seconds;
    // Summed steps fall a rounding error short of the whole.
    if (stride < left - 1e-9) {
      this.progress += Math.sign(goal - this.progress) * stride;
    } else if (this.#repeats) {
      const over = Math.max(stride - left, 0);
      if (this.timeline.alternates && wrap(over, 2) < 1) this.#goal = 1 - goal;
      this.progress = Math.abs(1 - this.#goal! - wrap(over, 1));
      this.hasWrapped = !this.timeline.alternates;
    } else {
      this.progress = goal;
      this.announce();
      this.stop();
      return this.#emit('ended');
    }
    this.announce();
  }
}
