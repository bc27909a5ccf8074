/** Shares of the full resolution and grid. Past the first, each level is about half the work of the one before. */
export interface Quality {
  hasSoftShadows: boolean;
  resolution: number;
  grid: number;
}

export const FULL_QUALITY: Quality = { hasSoftShadows: true, resolution: 1, grid: 1 };
const LEVELS: Quality[] = [
  FULL_QUALITY,
  ...[1, 0.7].map((resolution) => ({ hasSoftShadows: false, resolution, grid: 1 })),
  ...[1, 0.7, 0.5, 0.35, 0.25, 0.18, 0.125].map((grid) => ({ hasSoftShadows: false, resolution: 0.5, grid })),
];

/** A faster display is not worth a coarser picture. */
const FASTEST_GOAL_MS = 1000 / 60;
const TOLERANCE = 1.35;
const JUST_MISSED = 2.2;
const WINDOW_MS = 600;
const PROBE_FRAMES = 5;
const TRIAL_FRAMES = 7;
/** More than the next level costs, so that a level is regained only with room to spare. */
const TRIAL_DRAWS = 3;
const FIRST_PATIENCE_MS = 3000;
const MAX_PATIENCE_MS = 60_000;

/**
 * Holds the frame rate, from frame times alone. It changes nothing on a guess: before it lowers the
 * quality it draws nothing for a few frames, to see whether the browser or the page is what is slow, and
 * before it raises the quality it draws a few frames several times over.
 */
export class Governor {
  /** How many times to draw the coming frame. */
  draws = 1;
  #level = 0;
  #goalMs = FASTEST_GOAL_MS;
  #times: number[] = [];
  #slowMs = 0;
  #steadyMs = 0;
  #patienceMs = FIRST_PATIENCE_MS;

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
    // The median, so that one stall counts for nothing.
    const typical = times.sort((a, b) => a - b)[times.length >> 1];
    const isSlow = typical > this.#goalMs * TOLERANCE;
    const { draws } = this;
    this.interrupt();
    // A probe's first frames may still wait for the GPU.
    if (draws === 0) this.#judgeProbe(times[1]);
    else if (draws > 1) this.#judgeTrial(isSlow);
    else this.#judgeWindow(typical, total, isSlow);
  }

  /** Frames have stopped, so what was being measured is void. */
  interrupt(): void {
    this.#times = [];
    this.draws = 1;
  }

  #judgeWindow(typical: number, total: number, isSlow: boolean): void {
    this.#goalMs = Math.max(Math.min(this.#goalMs, typical), FASTEST_GOAL_MS);
    this.#slowMs = typical;
    this.#steadyMs = isSlow ? 0 : this.#steadyMs + total;
    if (isSlow && this.#level < LEVELS.length - 1) this.draws = 0;
    else if (this.#level && this.#steadyMs >= this.#patienceMs) this.draws = TRIAL_DRAWS;
  }

  #judgeProbe(idleMs: number): void {
    this.#goalMs = Math.max(idleMs, FASTEST_GOAL_MS);
    const overload = this.#slowMs / this.#goalMs;
    if (overload <= TOLERANCE) return;
    // A frame that just misses a refresh takes two, so the least is tried first. Hard shadows are no halving.
    const halvings = overload < JUST_MISSED ? 0 : Math.floor(Math.log2(overload));
    const level = Math.max(Math.max(this.#level, 1) + halvings, this.#level + 1);
    this.#level = Math.min(level, LEVELS.length - 1);
    this.#waitLonger();
  }

  #judgeTrial(isSlow: boolean): void {
    this.#steadyMs = 0;
    if (isSlow) this.#waitLonger();
    else this.#level--;
    if (!this.#level) this.#patienceMs = FIRST_PATIENCE_MS;
  }

  #waitLonger(): void {
    this.#patienceMs = Math.min(this.#patienceMs * 2, MAX_PATIENCE_MS);
  }
}
