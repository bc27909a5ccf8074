// The one state machine that knows which slide shows. A single source counts as one slide.
import { wrap } from '../util/math.js';

/** A slideshow of up to this many slides is kept loaded as a whole. */
const SHORT_SLIDESHOW = 5;
/** Otherwise these slides are kept loaded, counted from the target. */
const NEIGHBOURS = [0, 1, -1];
const SLIDESHOW_NEIGHBOURS = [0, 1, 2, -1];

export interface SlideStatus {
  /** It identifies the slide while others join or leave the list. */
  id: unknown;
  /** There is no picture to show of it, so it is skipped. */
  isBroken: boolean;
}

/** All numbers are indices into the list of slides. */
export interface SlidesState {
  /** The slide that shows. */
  current: number;
  /** The slide that is to show, once it has loaded. */
  target: number;
  /** The slides that the timeline goes through: those of a slideshow, or else just the target. */
  sequence: number[];
  /** The slides to keep loaded. */
  loaded: number[];
  isBackward: boolean;
  /** It counts the moves, so that a move to the slide that shows can be told from no move. */
  moves: number;
}

/**
 * The target changes by `moveTo`, `moveBy` and `followTimeline`. The current slide follows it only in `show`,
 * which is called when a slide is really on screen.
 */
export class Slides {
  readonly #onChange: (index: number) => void;
  #ids: unknown[] = [];
  /** The slides that are not skipped. */
  #usable: number[] = [];
  #isSlideshow = false;
  #current = 0;
  #target = 0;
  #direction = 1;
  #moves = 0;
  /** The target of the last move has not shown yet. */
  #isOnTheWay = false;
  #resolveMove?: () => void;

  constructor(onChange: (index: number) => void) {
    this.#onChange = onChange;
  }

  get length(): number {
    return this.#ids.length;
  }

  get current(): number {
    return this.#current;
  }

  /** How many slides are not skipped. */
  get usableCount(): number {
    return this.#usable.length;
  }

  /** The target's place among the slides that are not skipped, which is how the timeline counts. */
  get targetPosition(): number {
    return Math.max(this.#usable.indexOf(this.#target), 0);
  }

  get state(): SlidesState {
    const [usable, target] = [this.#usable, this.#target];
    const offsets = usable.length ? (this.#isSlideshow ? SLIDESHOW_NEIGHBOURS : NEIGHBOURS) : [];
    const neighbours = offsets.map((offset) => usable[wrap(this.targetPosition + offset, usable.length)]);
    return {
      current: this.#current,
      target,
      sequence: this.#isSlideshow ? usable : usable.filter((index) => index === target),
      loaded: this.#isSlideshow && usable.length <= SHORT_SLIDESHOW ? usable : [...new Set(neighbours)],
      isBackward: this.length > 1 && this.#direction < 0,
      moves: this.#moves,
    };
  }

  /**
   * Takes the slides as they are now. `isSlideshow` says that the timeline goes through them. Returns by how many
   * places the target has moved because others have joined or left.
   */
  setList(slides: SlideStatus[], isSlideshow: boolean): number {
    const [before, { targetPosition }] = [this.#ids, this];
    const ids = (this.#ids = slides.map(({ id }) => id));
    const usable = slides.flatMap(({ isBroken }, index) => (isBroken ? [] : index));
    // If all are broken, the first stays, so that its failure shows.
    this.#usable = usable.length || !ids.length ? usable : [0];
    this.#isSlideshow = isSlideshow;
    const newIndexOf = (index: number): number =>
      ids.includes(before[index]) ? ids.indexOf(before[index]) : Math.max(Math.min(index, ids.length - 1), 0);
    this.#setTarget(newIndexOf(this.#target));
    this.#setCurrent(newIndexOf(this.#current));
    return this.targetPosition - targetPosition;
  }

  /** In a slideshow, the timeline says which slide is the target. */
  followTimeline(position: number): void {
    if (this.#isSlideshow && this.length) this.#target = this.#usable[position % this.#usable.length];
  }

  /** Resolves at the end of this move, or at the start of another. */
  moveTo(index: number, direction = index < this.#startOfMove ? -1 : 1): Promise<void> {
    this.endMove();
    this.#direction = direction;
    this.#moves++;
    this.#isOnTheWay = true;
    this.#setTarget(index);
    return new Promise((resolve) => (this.#resolveMove = resolve));
  }

  moveBy(direction: 1 | -1, wraps = true): Promise<void> {
    const start = this.#startOfMove;
    const goesOn = wraps || this.#usable.some((index) => (index - start) * direction > 0);
    return this.moveTo(goesOn ? start + direction : start, direction);
  }

  /** The slide with this id is on screen. An id that has left the list changes nothing. */
  show(id: unknown): void {
    if (this.#ids.includes(id)) this.#setCurrent(this.#ids.indexOf(id));
    if (this.#current === this.#target) this.#isOnTheWay = false;
  }

  endMove(): void {
    this.#resolveMove?.();
  }

  /** Quick presses of Next add up. Otherwise a move counts from what the visitor sees. */
  get #startOfMove(): number {
    return this.#isOnTheWay || !this.#isSlideshow ? this.#target : this.#current;
  }

  /** A broken slide gives way to the next one in the direction of the last move. */
  #setTarget(index: number): void {
    this.#target = 0;
    for (let step = 0; step < this.length; step++) {
      this.#target = wrap(index + step * this.#direction, this.length);
      if (this.#usable.includes(this.#target)) return;
    }
  }

  #setCurrent(index: number): void {
    if (index === this.#current) return;
    this.#current = index;
    this.#onChange(index);
  }
}
