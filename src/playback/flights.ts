import type { Cast, Formation } from '../core/formation.js';

/** A change of source: the slots that both share on the way, and the new source by itself. */
export interface Route {
  paired: Cast;
  landed: Cast;
}

/** Which cast the blocks are in, and their flight to a new source when `transition` asks for one. */
export class Flights {
  cast?: Cast;
  /** From 0 to 1; unset while no flight is under way. */
  progress?: number;
  #rate = 0;
  /** The flight under way, or one that has ended with its blocks still in the slots that it used. */
  #route?: Route;
  #following?: Route;

  get hasLanded(): boolean {
    return !!this.#route && this.progress === undefined;
  }

  show(cast?: Cast): void {
    this.cast = cast;
    this.progress = this.#route = this.#following = undefined;
  }

  /** What a change of source would fly from, if a flight decides that. One that was waiting its turn is dropped. */
  takeOff(): Formation | undefined {
    this.#following = undefined;
    return this.#route?.landed.formations[0];
  }

  /** A flight under way ends first, within the same time. */
  fly(route: Route, seconds: number): void {
    if (this.progress === undefined) {
      this.#begin(route);
      this.#rate = 1 / seconds;
    } else {
      this.#following = route;
      this.#rate = (2 - this.progress) / seconds;
    }
  }

  /** Returns whether a flight has ended. */
  step(seconds: number): boolean {
    if (this.progress === undefined) return false;
    this.progress += seconds * this.#rate;
    // Summed steps fall a rounding error short of the whole.
    if (this.progress < 1 - 1e-9) return false;
    const spareSeconds = Math.max(this.progress - 1, 0) / this.#rate;
    this.progress = undefined;
    if (this.#following) {
      this.#begin(this.#following);
      this.step(spareSeconds);
    }
    return true;
  }

  /** Moves blocks that have landed to the slots of their own source. */
  settle(): void {
    this.show(this.#route!.landed);
  }

  #begin(route: Route): void {
    this.show(route.paired);
    this.#route = route;
    this.progress = 0;
  }
}
