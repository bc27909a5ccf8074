import { isSameList } from '../util/math.js';
import { ease } from './ease.js';
import type { Playhead } from './playhead.js';
import { EMPTY_SEQUENCE, endsOf, type Route, routeFrom, type Sequence } from './sequence.js';
import type { Moment } from './timeline.js';
import type { Transition } from './transition.js';

const AT_HOME: Moment = { slide: 0, change: 0, progress: new Map(), isHome: true };

/** The two formations that the blocks are between, and what the timed effects are doing to them. */
export type Location = Route & Moment;

/** Works out where the blocks are, from the timeline or else from the transition that has taken them over. */
export class BlockLocator {
  sequence: Sequence = EMPTY_SEQUENCE;
  /** The timeline has an effect that changes slides. */
  isSlideshow = false;
  readonly #playhead: Playhead;
  readonly #transition: Transition;
  /** The last place on the timeline whose slides were loaded. The blocks wait there while the next ones are not. */
  #last?: Location;
  /** The moment and the sequence that `#last` was worked out for. */
  #lastInputs: unknown[] = [];

  constructor(playhead: Playhead, transition: Transition) {
    this.#playhead = playhead;
    this.#transition = transition;
  }

  /** The timeline has come to a slide that has no blocks yet. */
  get isWaitingForSlide(): boolean {
    return !this.#routeAt(this.#playhead.moment);
  }

  /** Gives nothing while there are no blocks. */
  get location(): Location | undefined {
    if (!this.sequence.mappings.length) return;
    const { route } = this.#transition;
    return route ? this.#inTransition(route) : this.#onTimeline();
  }

  /** Shows a sequence at once, and ends any transition. */
  jumpTo(sequence = EMPTY_SEQUENCE): void {
    this.sequence = sequence;
    this.#last = undefined;
    this.#lastInputs = [];
    this.#transition.clear();
  }

  /** Moves the transition on. Returns whether the blocks have arrived. */
  stepTransition(seconds: number): boolean {
    const playhead = this.#playhead;
    if (!this.#transition.step(seconds)) return false;
    // A transition ends with the blocks at home, so the timeline must go on from a point where the picture is whole.
    if (!playhead.moment.isHome) playhead.seek(playhead.timeline.positionOf(playhead.moment.slide));
    this.#last &&= { ...this.#last, progress: new Map(), intro: undefined };
    this.#lastInputs = [];
    return true;
  }

  #onTimeline(): Location {
    const { moment } = this.#playhead;
    const route = !isSameList([moment, this.sequence], this.#lastInputs) && this.#routeAt(moment);
    if (route) this.#last = { ...moment, ...route };
    this.#lastInputs = [moment, this.sequence];
    return (this.#last ??= { ...AT_HOME, mapping: this.sequence.mappings[0], here: 0, next: 0 });
  }

  #inTransition(route: Route): Location {
    const { effect, position, hasEnded } = this.#transition;
    // A slideshow's playhead is already at the slide that the blocks go to, so its effects are taken from before.
    const { progress: all, intro } = (this.isSlideshow && !hasEnded && this.#last) || this.#playhead.moment;
    const progress = new Map([...all].filter(([{ kind }]) => kind !== 'changing'));
    const change = ease(this.#playhead.easing, position) % 1;
    if (change) progress.set(effect!, change);
    const ends = position === 1 && { here: route.next, next: route.here };
    const isHome = !intro && ![...progress.values()].some(Boolean);
    return { ...route, ...ends, slide: 0, change, progress, intro, isHome };
  }

  #routeAt({ slide, change }: Moment): Route | undefined {
    const isCurrent = this.sequence.formations.length === this.#playhead.timeline.slideCount;
    const route = isCurrent ? routeFrom(this.sequence, slide, change > 0) : undefined;
    // Blocks that are on their way keep their mapping, even if there is a newer one, or they would jump.
    const last = this.#last;
    const isSameWay = route && change && last?.change && isSameList(endsOf(last), endsOf(route));
    return isSameWay ? { mapping: last.mapping, here: last.here, next: last.next } : route;
  }
}
