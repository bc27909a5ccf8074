import type { Definition } from '../effects/registry.js';
import { clamp } from '../util/math.js';
import { ease } from './ease.js';
import type { Easing } from './easing.js';

/** What the timed effects are doing at one point of the timeline. */
export interface Moment {
  /** The slide that the blocks are on, counted among those that the timeline goes through. */
  slide: number;
  /** How far the blocks are on their way to the next slide, from 0 to 1. */
  change: number;
  /** The effect that takes them there, and how far its step has got before easing. */
  slideStep?: { effect: Definition; position: number };
  /** How far each effect has got. An effect that is not in the map does nothing. */
  progress: Map<Definition, number>;
  /** An arriving effect with nothing before it, which so starts the blocks from a place of its own. */
  intro?: Definition;
  /** Every block is in its place in the picture. */
  isHome: boolean;
}

interface Step {
  effect: Definition;
  /** Both are shares of the whole timeline. */
  start: number;
  end: number;
}

/** Timed effects, one after the other. Leaving effects add up, and an arriving one starts where they left the blocks. */
export class Timeline {
  readonly seconds: number;
  /** The seconds that the list of effects takes for one slide. */
  readonly roundSeconds: number;
  /** A loop whose ends don't meet plays there and back, so that no block jumps. */
  readonly alternates: boolean;
  /** The start and the end of the first stretch in which the picture is whole. */
  readonly intact: number[];
  /** The progress that a hover or a click plays to. */
  readonly away: number;
  /** The list of effects plays once for each slide, if one of them changes slides. */
  readonly slideCount: number;
  readonly #steps: Step[];
  /** In a loop, the first step starts from where the last one left the blocks. */
  #startProgress: Moment['progress'] = new Map();

  /** With `endsOnLast`, the last slide's round stops short of the effect that would take the blocks back to the first. */
  constructor(
    effects: Definition[],
    durations: number[],
    slideCount: number,
    loops: boolean,
    endsOnLast = false,
  ) {
    this.slideCount = effects.some(({ kind }) => kind === 'changing') ? slideCount : 1;
    const lengths = effects.map((_, index) => Math.max(durations[index % durations.length], 1e-6));
    const wraps = !endsOnLast || this.slideCount < 2;
    const dropped = wraps ? 0 : effects.length - effects.findIndex(({ kind }) => kind === 'changing');
    const allLengths = Array.from({ length: this.slideCount }, () => lengths).flat();
    allLengths.length -= dropped;
    [this.seconds, this.roundSeconds] = [allLengths, lengths].map((list) =>
      list.reduce((sum, each) => sum + each, 0),
    );
    let elapsed = 0;
    this.#steps = allLengths.map((seconds, index) => ({
      effect: effects[index % effects.length],
      start: elapsed / this.seconds,
      end: (elapsed += seconds) / this.seconds,
    }));

    const last = this.at(1);
    const firstMove = effects.find(({ kind }) => kind !== 'waiting');
    if (loops && wraps && firstMove && firstMove.kind !== 'leaving') this.#startProgress = last.progress;
    const first = this.at(0);
    this.alternates = !wraps || (this.slideCount < 2 && (!!first.intro || first.isHome !== last.isHome));

    const from = first.isHome ? 0 : (this.#steps.find(({ end }) => this.at(end).isHome)?.end ?? 0);
    const to =
      this.#steps.find(({ start, end }) => end > from && !this.at((start + end) / 2).isHome)?.start ?? 1;
    this.intact = [from, to];
    this.away = to === 1 && from ? 0 : this.roundSeconds / this.seconds || 1;
  }

  /** The first position at which a slide is whole. */
  positionOf(slide: number): number {
    const changes = this.#steps.filter(({ effect }) => effect.kind === 'changing');
    return changes[slide - 1]?.end ?? this.intact[0];
  }

  /** `hasWrapped` says that a slideshow has been round once, so its intro must not play again. */
  at(position: number, easing: Easing = 'auto', hasWrapped = false): Moment {
    const progress = new Map(this.#startProgress);
    const hasLeft = (): boolean => [...progress.values()].some(Boolean);
    let intro: Definition | undefined;
    let slideStep: Moment['slideStep'];
    let [slide, change] = [0, 0];
    for (const [index, { effect, start, end }] of this.#steps.entries()) {
      if (position < start) break;
      const linear = clamp((position - start) / (end - start));
      const share = ease(easing, linear);
      const { kind } = effect;
      if (kind === 'waiting') continue;
      if (kind === 'leaving') {
        progress.set(effect, progress.get(effect) || share);
      } else if (share === 1) {
        progress.clear();
        if (kind === 'changing') slide = (slide + 1) % this.slideCount;
      } else {
        if (!index && !hasLeft() && !hasWrapped && kind === 'arriving') intro = effect;
        if (intro || hasLeft() || kind === 'changing') progress.set(effect, share);
        if (kind === 'changing') [change, slideStep] = [share, { effect, position: linear }];
      }
    }
    return { slide, change, slideStep, progress, intro, isHome: !intro && !hasLeft() };
  }
}
