import type { Point } from '../util/geometry.js';
import { Listeners } from '../util/listeners.js';
import { selfAndAncestors } from '../util/tree.js';
import { cornersOf, placeIn } from './corners.js';

/** `enter` is the first pointer to come over the box. A press has its place, from 0 to 1 across and down the box. */
export type PointerChange = { type: 'enter' | 'move' } | { type: 'press'; point: Point };

/** The pointers over the box. It listens on the document, so that a heading or a link over the element hides none. */
export class PointerTracker {
  /** The last pointers that were read were the visitor's alone. */
  wereReal = false;
  /** Blocks may be anywhere on the page, so pointers outside the box count too. */
  isUnbounded = false;
  /** They are kept in viewport coordinates, which stay true when the page scrolls under a pointer. */
  readonly #real = new Map<number, Point>();
  readonly #listeners = new Listeners();
  readonly #host: Element;
  readonly #emit: (change: PointerChange) => void;
  #subject?: Element;
  #document?: Document;
  /** The finger that the browser has taken for a swipe, for as long as nothing has scrolled. */
  #swiping?: number;
  #wasOver = false;

  constructor(host: Element, emit: (change: PointerChange) => void) {
    this.#host = host;
    this.#emit = emit;
  }

  /** `subject` is the element itself, or its marked image. Without one, it stops listening. */
  update(subject?: Element): void {
    const document = subject?.ownerDocument;
    this.#subject = subject;
    if (document === this.#document) return;
    this.#document = document;
    this.#listeners.clear();
    this.#real.clear();
    if (!document) return;
    this.#listeners.on(document, 'pointerdown pointermove pointerup pointercancel pointerout', this.#track);
    this.#listeners.on(document, 'touchmove touchend touchcancel scroll', this.#trackSwipe);
  }

  /** From 0 to 1 across and down the box, each under a key that it keeps from frame to frame. */
  read(scripted: Point[]): Map<unknown, Point> {
    const pointers = this.#readReal();
    this.#wasOver = pointers.size > 0;
    this.wereReal = (this.wereReal || this.#wasOver) && !scripted.length;
    scripted.forEach((pointer, index) => {
      const [x, y] = [Number(pointer?.x), Number(pointer?.y)];
      if (Math.abs(x) + Math.abs(y) < 1e6) pointers.set(`${index}`, { x, y });
    });
    return pointers;
  }

  #readReal(): Map<unknown, Point> {
    const subject = this.#subject;
    if (!subject || !this.#real.size) return new Map();
    // A page may have many marked images in view, so those that are not under a pointer must be ruled out cheaply.
    if (subject !== this.#host && !this.isUnbounded && !this.#isWithinBounds(subject)) return new Map();
    const corners = cornersOf(this.#host, subject);
    const placed = [...this.#real].map(([id, point]) => [id, placeIn(corners, point)] as const);
    return new Map(
      placed.filter(([, { x, y }]) => this.isUnbounded || (x >= 0 && x <= 1 && y >= 0 && y <= 1)),
    );
  }

  #isWithinBounds(subject: Element): boolean {
    const { left, right, top, bottom } = subject.getBoundingClientRect();
    return [...this.#real.values()].some(({ x, y }) => x >= left && x <= right && y >= top && y <= bottom);
  }

  readonly #track = (event: PointerEvent): void => {
    const { type, pointerId, pointerType, clientX, clientY, relatedTarget } = event;
    // An iframe keeps the pointer's events to itself, so entering one is like leaving the window.
    const hasLeft =
      type === 'pointerout' && (!relatedTarget || (relatedTarget as Element).localName === 'iframe');
    const hasEnded = type === 'pointercancel' || (type === 'pointerup' && pointerType === 'touch');
    if (type === 'pointercancel' && pointerType === 'touch') this.#swiping = pointerId;
    if (hasLeft || hasEnded || this.#isBehindDialog(event)) this.#real.delete(pointerId);
    else this.#real.set(pointerId, { x: clientX, y: clientY });
    this.#report();
    const point = type === 'pointerdown' && this.#readReal().get(pointerId);
    if (point) this.#emit({ type: 'press', point });
  };

  /** Our `touch-action` doesn't reach what lies over the element, so the browser cancels a finger's pointer there. */
  readonly #trackSwipe = (event: TouchEvent): void => {
    const id = this.#swiping;
    const finger = event.type === 'touchmove' && event.touches.length === 1 && event.touches[0];
    if (id !== undefined && finger && !this.#isBehindDialog(event)) {
      this.#real.set(id, { x: finger.clientX, y: finger.clientY });
    } else {
      this.#real.delete(id!);
      this.#swiping = undefined;
    }
    this.#report();
  };

  /** While a modal dialog is open, all events go to it, those on its backdrop too. */
  #isBehindDialog(event: Event): boolean {
    const path = event.composedPath() as Element[];
    const dialog = path.find((target) => target.localName === 'dialog' && target.matches(':modal'));
    return !!dialog && !selfAndAncestors(this.#subject!).includes(dialog);
  }

  #report(): void {
    if (this.#wasOver) this.#emit({ type: 'move' });
    else if (this.#readReal().size) this.#emit({ type: 'enter' });
  }
}
