/** `resolution` and `grid` are shares of their full values. */
export interface Quality {
  hasSoftShadows: boolean;
  resolution: number;
  grid: number;
}

export const FULL_QUALITY: Quality = { hasSoftShadows: true, resolution: 1, grid: 1 };
/** The first step down gives up soft shadows. Each step after that about halves the work. */
const LEVELS: Quality[] = [
  FULL_QUALITY,
  ...[1, 0.7].map((resolution) => ({ hasSoftShadows: false, resolution, grid: 1 })),
  ...[1, 0.7, 0.5, 0.35, 0.25, 0.18, 0.125].map((grid) => ({ hasSoftShadows: false, resolution: 0.5, grid })),
];

/** The goal is never more than 60 frames a second, as a higher rate is not worth a coarser picture. */
const FASTEST_GOAL_MS = 1000 / 60;
const TOLERANCE = 1.35;
const JUST_MISSED = 2.2;
const WINDOW_MS = 600;
const PROBE_FRAMES = 5;
const TRIAL_FRAMES = 7;
/**
 * A trial draws each frame this many times. That costs more than the next higher level, so quality rises only if there
 * is time to spare.
 */
const TRIAL_DRAWS = 3;
const FIRST_TRIAL_DELAY_MS = 3000;
const MAX_TRIAL_DELAY_MS = 60_000;

/**
 * Keeps the frame rate up by changing the quality, and measures before each change. Before it lowers the quality, it
 * runs a probe: it draws nothing for a few frames, to see whether something else on the page is slow. Before it raises
 * the quality, it runs a trial: it draws a few frames several times each, to see whether there is time.
 */
export class Governor {
  /** How many times to draw the coming frame. */
  draws = 1;
  #level = 0;
  #goalMs = FASTEST_GOAL_MS;
  #times: number[] = [];
  #slowMs = 0;
  #steadyMs = 0;
  #trialDelayMs = FIRST_TRIAL_DELAY_MS;

  get quality(): Quality {
    return LEVELS[this.#level];
  }

  /** Takes the time from the last frame to this one. */
  record(ms: number): void {
    const times = this.#times;
    times.push(ms);
    const total = times.reduce((sum, time) => sum + time);
    const wanted = [PROBE_FRAMES, 3][this.draws] ?? TRIAL_FRAMES;
    if (times.length < wanted || (this.draws === 1 && total < WINDOW_MS)) return;
    // The median is used so that a single long frame has no effect.
    const typical = times.sort((a, b) => a - b)[times.length >> 1];
    const isSlow = typical > this.#goalMs * TOLERANCE;
    const { draws } = this;
    this.interrupt();
    // A probe's first frames may still wait for the GPU.
    if (draws === 0) this.#finishProbe(times[1]);
    else if (draws > 1) this.#finishTrial(isSlow);
    else this.#finishWindow(typical, total, isSlow);
  }

  /** Discards the current measurement, as when the animation has stopped. */
  interrupt(): void {
    this.#times = [];
    this.draws = 1;
  }

  #finishWindow(typical: number, total: number, isSlow: boolean): void {
    this.#goalMs = Math.max(Math.min(this.#goalMs, typical), FASTEST_GOAL_MS);
    this.#slowMs = typical;
    this.#steadyMs = isSlow ? 0 : this.#steadyMs + total;
    if (isSlow && this.#level < LEVELS.length - 1) this.draws = 0;
    else if (this.#level && this.#steadyMs >= this.#trialDelayMs) this.draws = TRIAL_DRAWS;
  }

  #finishProbe(idleMs: number): void {
    this.#goalMs = Math.max(idleMs, FASTEST_GOAL_MS);
    const overload = this.#slowMs / this.#goalMs;
    if (overload <= TOLERANCE) return;
    // A frame that just misses a refresh seems to take twice as long, so a small overload lowers the quality by only
    // one level. The first level only drops soft shadows, and doesn't count as halving the work.
    const halvings = overload < JUST_MISSED ? 0 : Math.floor(Math.log2(overload));
    const level = Math.max(Math.max(this.#level, 1) + halvings, this.#level + 1);
    this.#level = Math.min(level, LEVELS.length - 1);
    this.#waitLonger();
  }

  #finishTrial(isSlow: boolean): void {
    this.#steadyMs = 0;
    if (isSlow) this.#waitLonger();
    else this.#level--;
    if (!this.#level) this.#trialDelayMs = FIRST_TRIAL_DELAY_MS;
  }

  #waitLonger(): void {
    this.#trialDelayMs = Math.min(this.#trialDelayMs * 2, MAX_TRIAL_DELAY_MS);
  }
}
