import type { ReactiveController, ReactiveElement } from 'lit';
import type { Point } from '../util/geometry.js';
import { outward } from '../util/tree.js';
import { Listeners } from './listeners.js';

/** Twice the signed area of a triangle. */
function area(a: Point, b: Point, c: Point): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Where a point lies in a quadrilateral, from 0 to 1. Exact for any CSS transform, perspective included. */
function placeIn([topLeft, topRight, bottomRight, bottomLeft]: Point[], point: Point): Point {
  const near = area(topRight, bottomLeft, topLeft);
  const share = near / (near - area(topRight, bottomLeft, bottomRight));
  const middle = {
    x: topLeft.x + (bottomRight.x - topLeft.x) * share,
    y: topLeft.y + (bottomRight.y - topLeft.y) * share,
  };
  const from = (a: Point, b: Point): number => area(a, b, point) / area(a, b, middle);
  const [left, top] = [from(topLeft, bottomLeft), from(topLeft, topRight)];
  return { x: left / (left + from(topRight, bottomRight)), y: top / (top + from(bottomLeft, bottomRight)) };
}

/** The pointers over the box. It listens on the document, so that what is laid over the element hides none. */
export class PointerController implements ReactiveController {
  scripted: Point[] = [];
  /** The last pointers that were read were the visitor's alone. */
  wereReal = false;
  /** In viewport coordinates, which stay true when the page scrolls under a pointer. */
  readonly #real = new Map<number, Point>();
  readonly #listeners = new Listeners();
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #onMove: () => void;
  readonly #onPress: (point: Point) => void;
  #document?: Document;
  #subject?: Element;
  /** The finger that the browser has taken for a swipe, for as long as nothing has scrolled. */
  #swiping?: number;
  #wasOver = false;

  constructor(
    host: ReactiveElement,
    getBox: () => HTMLElement,
    onMove: () => void,
    onPress: (point: Point) => void,
  ) {
    this.#host = host;
    this.#getBox = getBox;
    this.#onMove = onMove;
    this.#onPress = onPress;
    host.addController(this);
  }

  hostDisconnected(): void {
    this.update(false);
  }

  /** It listens only while a pointer could change what someone sees. */
  update(matters: boolean, subject?: Element): void {
    this.#subject = subject;
    const document = matters && this.#host.isConnected ? this.#host.ownerDocument : undefined;
    if (document === this.#document) return;
    this.#document = document;
    this.#listeners.clear();
    this.#real.clear();
    this.#notice();
    if (!document) return;
    this.#listeners.on(document, 'pointerdown pointermove pointerup pointercancel pointerout', this.#track);
    this.#listeners.on(document, 'touchmove touchend touchcancel scroll', this.#trackSwipe);
  }

  /** From 0 to 1 across and down the box, each under a key that it keeps from frame to frame. */
  read(): Map<unknown, Point> {
    const pointers = this.#readReal();
    this.#wasOver = pointers.size > 0;
    this.wereReal = (this.wereReal || this.#wasOver) && !this.scripted.length;
    this.scripted.forEach((pointer, index) => {
      const [x, y] = [Number(pointer?.x), Number(pointer?.y)];
      if (Math.abs(x) + Math.abs(y) < 1e6) pointers.set(`${index}`, { x, y });
    });
    return pointers;
  }

  /** Where a point of the viewport lies, from 0 to 1 across and down the box. */
  place(point: Point): Point {
    const corners = [...this.#getBox().querySelectorAll('.corner')];
    return placeIn(
      corners.map((corner) => corner.getBoundingClientRect()),
      point,
    );
  }

  #readReal(): Map<unknown, Point> {
    const placed = [...this.#real].map(([id, point]) => [id, this.place(point)] as const);
    return new Map(placed.filter(([, { x, y }]) => x >= 0 && x <= 1 && y >= 0 && y <= 1));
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
    const pressed = type === 'pointerdown' && this.#readReal().get(pointerId);
    if (pressed) this.#onPress(pressed);
    this.#notice();
  };

  /** Our `touch-action` doesn't hold for what is laid over the element, so a finger there ends as a pointer. */
  readonly #trackSwipe = (event: TouchEvent): void => {
    const [id, finger] = [
      this.#swiping,
      event.type === 'touchmove' && event.touches.length === 1 && event.touches[0],
    ];
    if (id !== undefined && finger && !this.#isBehindDialog(event)) {
      this.#real.set(id, { x: finger.clientX, y: finger.clientY });
    } else {
      this.#real.delete(id!);
      this.#swiping = undefined;
    }
    this.#notice();
  };

  /** While a modal dialog is open, all events go to it, those on its backdrop too. */
  #isBehindDialog(event: Event): boolean {
    const dialog = (event.composedPath() as Element[]).find(
      (target) => target.localName === 'dialog' && target.matches(':modal'),
    );
    return !!dialog && ![...outward(this.#subject ?? this.#host)].includes(dialog);
  }

  readonly #notice = (): void => {
    if (this.#wasOver || this.#readReal().size) this.#onMove();
  };
}
