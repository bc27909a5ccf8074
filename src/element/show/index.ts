// What only some shows need: captions, swipes and arrow keys, and a warning about a child that is left out.
import type { State } from '../state.js';
import { Captions } from './captions.js';
import { Gestures } from './gestures.js';
import { warnOfLeftOut } from './left-out.js';

export class Show {
  readonly #host: Element;
  readonly #captions = new Captions();
  readonly #gestures: Gestures;
  readonly #warnedOf = new WeakSet<Node>();

  /** `drag` holds the transition at a share of its way, or lets it go. */
  constructor(host: Element, drag: (share?: number) => void) {
    this.#host = host;
    this.#gestures = new Gestures(host, drag);
  }

  /** Without a state, it leaves the page as it was. */
  update(state?: State): void {
    this.#captions.update(state ? [...this.#host.querySelectorAll('figure > figcaption')] : []);
    this.#gestures.update(
      state?.settings.controls && state.page.content.inputs.length > 1 ? state : undefined,
    );
    if (state) warnOfLeftOut(this.#host, state, this.#warnedOf);
  }
}
