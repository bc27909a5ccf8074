import type { Definition } from '../effects/registry.js';
import { clamp } from '../util/math.js';
import { ease, type Easing } from './easing.js';

/** What the timed effects are doing at one point of the timeline. */
export interface Moment {
  source: number;
  /** How far the blocks are on their way to the next source. */
  change: number;
  /** The effect that takes them there, and how far its step has got before easing. */
  changer?: { effect: Definition; position: number };
  /** How far each effect has got. Those that are left out do nothing. */
  progress: Map<Definition, number>;
  /** The effect that starts from a place of its own. */
  opener?: Definition;
  isHome: boolean;
}

interface Step {
  effect: Definition;
  /** As shares of the whole timeline. */
  start: number;
  end: number;
}

/** Timed effects, one after the other. Departures add up, and an arrival takes over from where they left off. */
export class Timeline {
  readonly seconds: number;
  /** A loop whose ends don't meet plays there and back, so that no block jumps. */
  readonly alternates: boolean;
  /** The first stretch in which the picture is whole, as progress. */
  readonly intact: number[];
  /** The progress that a hover or a click plays to. */
  readonly away: number;
  readonly #steps: Step[];
  readonly sources: number;
  /** In a loop, the step before the first is the last. */
  #carried: Moment['progress'] = new Map();

  constructor(effects: Definition[], durations: number[], sources: number, loops: boolean) {
    this.sources = effects.some(({ kind }) => kind === 'changing') ? sources : 1;
    const lengths = effects.map((_, index) => Math.max(durations[index % durations.length], 1e-6));
    const laps = Array.from({ length: this.sources }, () => lengths).flat();
    this.seconds = laps.reduce((sum, seconds) => sum + seconds, 0);
    let elapsed = 0;
    this.#steps = laps.map((seconds, index) => ({
      effect: effects[index % effects.length],
      start: elapsed / this.seconds,
      end: (elapsed += seconds) / this.seconds,
    }));

    const last = this.at(1);
    const firstMove = effects.find(({ kind }) => kind !== 'waiting');
    if (loops && firstMove && firstMove.kind !== 'leaving') this.#carried = last.progress;
    const first = this.at(0);
    this.alternates = this.sources < 2 && (!!first.opener || first.isHome !== last.isHome);

    const from = first.isHome ? 0 : (this.#steps.find(({ end }) => this.at(end).isHome)?.end ?? 0);
    const to =
      this.#steps.find(({ start, end }) => end > from && !this.at((start + end) / 2).isHome)?.start ?? 1;
    this.intact = [from, to];
    this.away = to === 1 && from ? 0 : 1 / this.sources;
  }

  /** The first position at which a source is whole. */
  positionOf(source: number): number {
    const changes = this.#steps.filter(({ effect }) => effect.kind === 'changing');
    return changes[source - 1]?.end ?? this.intact[0];
  }

  /** `hasWrapped`: a slideshow that has been round once arrives from its last source, not from afar. */
  at(position: number, easing: Easing = 'auto', hasWrapped = false): Moment {
    const progress = new Map(this.#carried);
    const hasLeft = (): boolean => [...progress.values()].some(Boolean);
    let opener: Definition | undefined;
    let changer: Moment['changer'];
    let [source, change] = [0, 0];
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
        if (kind === 'changing') source = (source + 1) % this.sources;
      } else {
        if (!index && !hasLeft() && !hasWrapped && kind === 'arriving') opener = effect;
        if (opener || hasLeft() || kind === 'changing') progress.set(effect, share);
        if (kind === 'changing') [change, changer] = [share, { effect, position: linear }];
      }
    }
    return { source, change, changer, progress, opener, isHome: !opener && !hasLeft() };
  }
}
