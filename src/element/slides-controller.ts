import { warn } from '../util/failure.js';
import type { Deck } from './deck.js';
import type { Emit } from './events.js';

/** Moves among several sources for script and for the buttons, and tells the page which one shows. */
export class SlidesController {
  /** The slide that shows. The deck has the one that is wanted. */
  index = 0;
  readonly #deck: Deck;
  readonly #emit: Emit;
  #resolve?: () => void;

  constructor(deck: Deck, emit: Emit) {
    this.#deck = deck;
    this.#emit = emit;
  }

  /** Returns whether there is such a slide. */
  check(index: number): boolean {
    const last = Math.max(this.#deck.length - 1, 0);
    const isValid = Number.isInteger(index) && index >= 0 && index <= last;
    if (!isValid) warn(`goTo() takes an index from 0 to ${last}, not ${index}.`);
    return isValid;
  }

  /** Resolves at the end of this move, or at the start of another. */
  begin(): Promise<void> {
    this.#resolve?.();
    return new Promise((resolve) => (this.#resolve = resolve));
  }

  /** `showing` is negative while that is not known. */
  update(showing: number, isMoveOver: boolean): void {
    if (showing >= 0 && showing !== this.index) {
      this.index = showing;
      this.#emit('change', { index: showing });
    }
    if (isMoveOver) this.#resolve?.();
  }
}
