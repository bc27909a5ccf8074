import type { Mapping, Formation } from '../core/formation.js';
import type { Definition } from '../effects/registry.js';
import { endsOf, type Leg } from './reel.js';

/** A flight that is no longer wanted makes for its nearer end this many times as fast. */
const HURRY = 4;

/** A change of source. The mapping has two formations, and the blocks start on the one at `start`. */
export interface Route {
  mapping: Mapping;
  start: number;
  effect: Definition;
}

/** Takes the blocks from the timeline to another source, and changes course when a newer one is asked for. */
export class Flights {
  /** Set from take-off until the blocks are given back. */
  leg?: Leg;
  effect?: Definition;
  /** From 0 to 1 along the leg. */
  position = 0;
  /** The source to fly to is not ready yet. */
  isWaiting = false;
  #goal = 0;
  #rate = 1;
  #following?: Route & { seconds: number };
  #isAnnounced = false;
  readonly #emit: (type: 'play' | 'ended') => void;

  constructor(emit: (type: 'play' | 'ended') => void) {
    this.#emit = emit;
  }

  get isFlying(): boolean {
    return this.position !== this.#goal;
  }

  get hasLanded(): boolean {
    return !!this.leg && !this.isFlying && !this.isWaiting;
  }

  /** Takes over the blocks where they are, and waits for `aim`. */
  takeOff(leg: Leg, position: number, effect: Definition | undefined, seconds: number): void {
    if (!this.leg) {
      Object.assign(this, { leg, position, effect });
      this.#hurry(seconds);
    }
    this.isWaiting = true;
  }

  /** Turns toward a formation. If that takes a new route, it returns the formation that this must start from. */
  aim(target: Formation, seconds: number): Formation | undefined {
    const [ends, following] = [endsOf(this.leg!), this.#following];
    this.isWaiting = false;
    if (target === (following ? following.mapping.formations[1 - following.start] : ends[this.#goal])) return;
    this.#following = undefined;
    if (this.isFlying && ends.includes(target)) {
      this.#goal = ends.indexOf(target);
      this.#rate = 1 / seconds;
      return void this.#announce();
    }
    this.#hurry(seconds);
    this.isWaiting = true;
    return ends[this.#goal];
  }

  /** The blocks arrive within `seconds`, the end of a flight under way included. */
  fly(route: Route, seconds: number): void {
    this.#following = { ...route, seconds: Math.max(seconds - this.#secondsLeft, seconds / 2) };
    this.isWaiting = false;
    this.#announce();
    this.step(0);
  }

  /** Returns whether blocks have come to the far end of a leg. */
  step(seconds: number): boolean {
    const [left, following] = [this.#secondsLeft, this.#following];
    // Summed steps fall a rounding error short of the whole.
    if (this.isFlying && seconds < left * (1 - 1e-9)) {
      this.position += Math.sign(this.#goal - this.position) * this.#rate * seconds;
      return false;
    }
    const hasArrived = this.isFlying && this.#goal === 1;
    this.position = this.#goal;
    if (following) {
      this.#following = undefined;
      this.leg = { mapping: following.mapping, here: 0, next: 1 };
      this.effect = following.effect;
      this.position = following.start;
      this.#goal = 1 - following.start;
      this.#rate = 1 / following.seconds;
      return this.step(Math.max(seconds - left, 0)) || hasArrived;
    }
    if (this.#isAnnounced && !this.isWaiting) {
      this.#isAnnounced = false;
      this.#emit('ended');
    }
    return hasArrived;
  }

  /** Gives the blocks back to the timeline. */
  clear(): void {
    this.leg = this.effect = this.#following = undefined;
    this.position = this.#goal = 0;
    this.isWaiting = this.#isAnnounced = false;
  }

  get #secondsLeft(): number {
    return Math.abs(this.#goal - this.position) / this.#rate;
  }

  #hurry(seconds: number): void {
    this.#goal = Math.round(this.position);
    this.#rate = HURRY / seconds;
  }

  #announce(): void {
    this.#isAnnounced = true;
    this.#emit('play');
  }
}
