import { clamp, wrap } from '../util/math.js';
import { memo } from '../util/memo.js';
import type { Easing } from './easing.js';
import { type Moment, Timeline } from './timeline.js';

export type PlaybackListener = (type: 'play' | 'ended') => void;

/** The position on the timeline, and the run that moves it toward a goal. */
export class Playhead {
  timeline = new Timeline([], [], 1, false);
  easing: Easing = 'auto';
  progress = 0;
  /** A loop has gone round since the last seek. */
  #hasWrapped = false;
  /** Where the current run ends. */
  #goal?: number;
  #repeats = false;
  #hasFiredPlay = true;
  #waiting: (() => void)[] = [];
  readonly #emit: PlaybackListener;
  readonly #momentAt = memo((timeline: Timeline, ...at: Parameters<Timeline['at']>) => timeline.at(...at));

  constructor(emit: PlaybackListener) {
    this.#emit = emit;
  }

  get isRunning(): boolean {
    return this.#goal !== undefined;
  }

  get moment(): Moment {
    return this.#momentAt(this.timeline, this.progress, this.easing, this.#hasWrapped);
  }

  /**
   * It changes when other slides are needed or showing, or when the picture leaves home or comes back. While it
   * stays the same, a change of `progress` needs only a new frame, and no update of the element.
   */
  get phase(): string {
    const { slide, change, isHome } = this.moment;
    return `${slide} ${!change} ${Math.round(change)} ${isHome}`;
  }

  /** Resolves when the run ends or is interrupted. */
  run(goal: number, repeats: boolean): Promise<void> {
    this.stop();
    if (!this.timeline.seconds || (goal === this.progress && !repeats)) return Promise.resolve();
    this.#goal = goal;
    this.#repeats = repeats;
    this.#hasFiredPlay = false;
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** `loop` may change in the middle of a run. */
  setRepeats(repeats: boolean): void {
    this.#repeats = repeats;
  }

  /** Fires `play`, unless this run has done so already. */
  firePlay(): void {
    if (!this.#hasFiredPlay) this.#emit('play');
    this.#hasFiredPlay = true;
  }

  /** `paused` has changed. The element fires `pause` or `play` for that, so the run must not fire `play` again. */
  notePaused(isPaused: boolean): void {
    if (isPaused) this.interrupt();
    else this.#hasFiredPlay = true;
  }

  /** Resolves the promises of the run. The run itself goes on when the clock does. */
  interrupt(): void {
    for (const resolve of this.#waiting.splice(0)) resolve();
  }

  stop(): void {
    this.#goal = undefined;
    this.#hasFiredPlay = true;
    this.interrupt();
  }

  seek(progress: number): void {
    this.progress = clamp(progress);
    this.#hasWrapped = false;
  }

  step(seconds: number): void {
    const goal = this.#goal;
    if (goal === undefined || !seconds) return;
    const left = Math.abs(goal - this.progress);
    const stride = seconds / this.timeline.seconds;
    // The sum of many steps can fall short of the whole by a rounding error, which still counts as arriving.
    if (stride < left - 1e-9) {
      this.progress += Math.sign(goal - this.progress) * stride;
    } else if (this.#repeats) {
      const over = Math.max(stride - left, 0);
      if (this.timeline.alternates && wrap(over, 2) < 1) this.#goal = 1 - goal;
      this.progress = Math.abs(1 - this.#goal! - wrap(over, 1));
      this.#hasWrapped = !this.timeline.alternates;
    } else {
      this.progress = goal;
      this.firePlay();
      this.stop();
      return this.#emit('ended');
    }
    this.firePlay();
  }
}
