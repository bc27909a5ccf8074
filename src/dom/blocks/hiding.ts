import { allBut } from '../../util/rects.js';
import { Overrides, PAINT } from '../../util/overrides.js';
import type { Picture } from './types.js';
import { isRoot } from './view.js';

/** Hides the page's elements while blocks stand in for them. They keep their place, their markup and the focus. */
export class Hiding {
  readonly #overrides = new Overrides(PAINT);
  readonly #signal: AbortSignal;
  #hidden = new Map<Element, Keyframe>();

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#overrides.set(new Map()));
  }

  /** Hides all of one more element. */
  hide(element: Element): void {
    this.#set(new Map(this.#hidden).set(element, { opacity: 0 }));
  }

  /** Hides just what these pictures show, so that a visitor who scrolls finds the rest of a long element. */
  hideOnly(pictures: Picture[]): void {
    const styleOf = ({ isPart, rect, box }: Picture): Keyframe =>
      isPart ? { clipPath: allBut({ ...rect, x: rect.x - box.x, y: rect.y - box.y }, 'px') } : { opacity: 0 };
    this.#set(new Map(pictures.map((picture) => [picture.element, styleOf(picture)])));
  }

  #set(hidden: Map<Element, Keyframe>): void {
    // Work that was under way when the call ended may still ask, and nothing would show the element again.
    if (this.#signal.aborted) return;
    // A picture of the whole page is opaque, and the page looks better between its blocks than a blank window does.
    this.#hidden = new Map([...hidden].filter(([element]) => !isRoot(element)));
    this.#overrides.set(this.#hidden);
  }
}
