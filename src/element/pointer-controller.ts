import type { ReactiveController, ReactiveElement } from 'lit';
import type { Point } from '../util/geometry.js';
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
  update(matters: boolean): void {
    const document = matters && this.#host.isConnected ? this.#host.ownerDocument : undefined;
    if (document === this.#document) return;
    this.#document = document;
    this.#listeners.clear();
    this.#real.clear();
    this.#notice();
    if (!document) return;
    this.#listeners.on(document, 'pointerdown pointermove pointerup pointercancel pointerout', this.#track);
    this.#listeners.on(document, 'scroll', this.#notice);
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

  readonly #track = ({
    type,
    pointerId,
    pointerType,
    clientX,
    clientY,
    relatedTarget,
  }: PointerEvent): void => {
    // An iframe keeps the pointer's events to itself, so entering one is like leaving the window.
    const hasLeft =
      type === 'pointerout' && (!relatedTarget || (relatedTarget as Element).localName === 'iframe');
    if (hasLeft || type === 'pointercancel' || (type === 'pointerup' && pointerType === 'touch'))
      this.#real.delete(pointerId);
    else this.#real.set(pointerId, { x: clientX, y: clientY });
    const pressed = type === 'pointerdown' && this.#readReal().get(pointerId);
    if (pressed) this.#onPress(pressed);
    this.#notice();
  };

  readonly #notice = (): void => {
    if (this.#wasOver || this.#readReal().size) this.#onMove();
  };
}
