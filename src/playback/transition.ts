import type { Formation, Mapping } from '../core/formation.js';
import type { Definition } from '../effects/registry.js';
import type { PlaybackListener } from './playhead.js';
import { endsOf, type Route } from './sequence.js';

/** A transition that is no longer wanted runs to its nearer end this many times as fast. */
const HURRY = 4;

/** A transition that is yet to play. Its mapping has two formations, and the blocks start on the one at `start`. */
export interface NextTransition {
  mapping: Mapping;
  start: number;
  effect: Definition;
}

/** Takes the blocks to another source outside the timeline, and changes course if a newer one is asked for. */
export class Transition {
  /** It is set from `begin` until `clear` gives the blocks back to the timeline. */
  route?: Route;
  effect?: Definition;
  /** From 0 to 1 along the route. */
  position = 0;
  /** The blocks of the source to go to are not ready yet. */
  isWaiting = false;
  /** A finger holds the blocks this share of the way to their goal. */
  heldAt?: number;
  /** A finger has moved this transition. */
  isSwiped = false;
  /** The end of the route that the blocks are heading for: 0 or 1. */
  #goal = 0;
  #rate = 1;
  #next?: NextTransition & { seconds: number };
  #hasFiredPlay = false;
  readonly #emit: PlaybackListener;

  constructor(emit: PlaybackListener) {
    this.#emit = emit;
  }

  get isRunning(): boolean {
    return this.position !== this.#goal;
  }

  get hasEnded(): boolean {
    return !!this.route && !this.isRunning && !this.isWaiting;
  }

  /** Takes over the blocks where they are, and waits for `headFor`. */
  begin(route: Route, position: number, effect: Definition | undefined, seconds: number): void {
    if (!this.route) {
      Object.assign(this, { route, position, effect });
      this.#hurry(seconds);
    }
    this.isWaiting = true;
  }

  /** Turns toward a formation. If a new mapping is needed to get there, it returns the formation to map from. */
  headFor(target: Formation, seconds: number): Formation | undefined {
    const [ends, next] = [endsOf(this.route!), this.#next];
    this.isWaiting = false;
    if (target === (next ? next.mapping.formations[1 - next.start] : ends[this.#goal])) return;
    this.#next = undefined;
    if (this.isRunning && ends.includes(target)) {
      this.#goal = ends.indexOf(target);
      this.#rate = 1 / seconds;
      return void this.#firePlay();
    }
    this.#hurry(seconds);
    this.isWaiting = true;
    return ends[this.#goal];
  }

  /** Plays a transition after the one that is under way, so that both together take at most `seconds`. */
  play(next: NextTransition, seconds: number): void {
    this.#next = { ...next, seconds: Math.max(seconds - this.#secondsLeft, seconds / 2) };
    this.isWaiting = false;
    this.#firePlay();
    this.step(0);
  }

  /** Returns whether the blocks have come to the far end of a route. */
  step(seconds: number): boolean {
    const [left, next] = [this.#secondsLeft, this.#next];
    if (this.heldAt !== undefined && this.isRunning && !next && !this.isWaiting) {
      this.position = Math.abs(1 - this.#goal - this.heldAt);
      this.isSwiped = true;
      return false;
    }
    // The sum of many steps can fall short of the whole by a rounding error, which still counts as arriving.
    if (this.isRunning && seconds < left * (1 - 1e-9)) {
      this.position += Math.sign(this.#goal - this.position) * this.#rate * seconds;
      return false;
    }
    const hasArrived = this.isRunning && this.#goal === 1;
    this.position = this.#goal;
    this.isSwiped = false;
    if (next) {
      this.#next = undefined;
      this.route = { mapping: next.mapping, here: 0, next: 1 };
      this.effect = next.effect;
      this.position = next.start;
      this.#goal = 1 - next.start;
      this.#rate = 1 / next.seconds;
      return this.step(Math.max(seconds - left, 0)) || hasArrived;
    }
    if (this.#hasFiredPlay && !this.isWaiting) {
      this.#hasFiredPlay = false;
      this.#emit('ended');
    }
    return hasArrived;
  }

  /** Gives the blocks back to the timeline. */
  clear(): void {
    this.route = this.effect = this.#next = undefined;
    this.position = this.#goal = 0;
    this.isWaiting = this.isSwiped = this.#hasFiredPlay = false;
  }

  get #secondsLeft(): number {
    return Math.abs(this.#goal - this.position) / this.#rate;
  }

  #hurry(seconds: number): void {
    this.#goal = Math.round(this.position);
    this.#rate = HURRY / seconds;
  }

  #firePlay(): void {
    this.#hasFiredPlay = true;
    this.#emit('play');
  }
}
