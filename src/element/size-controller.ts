import type { ReactiveController, ReactiveElement } from 'lit';
import type { Point, Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { distortedBoxes, paintOffsetOf } from '../util/tree.js';
import { paddingOf } from './fitting.js';
import { Listeners } from './listeners.js';

/** The width and height in CSS pixels, and the display's pixels to one of those. */
function dimensionsOf(box: Element): number[] {
  // Unlike a bounding rectangle, this is untransformed; unlike `offsetWidth`, it has fractions.
  const { width, height } = getComputedStyle(box);
  const inPixels = (length: string): number => (length.endsWith('px') ? parseFloat(length) : 0);
  return [inPixels(width), inPixels(height), devicePixelRatio * (box.currentCSSZoom ?? 1)];
}

/** Measures the box, in CSS pixels and in the display's. */
export class SizeController implements ReactiveController {
  size: Size = { width: 0, height: 0 };
  /** The size that it is painted at, with its edges on whole pixels of the display. */
  snapped: Size = this.size;
  /** From the corner that it is painted at to the one that it has. */
  offset: Point = { x: 0, y: 0 };
  pixelRatio = 1;
  isPixelated = false;
  /** A transform turned or scaled the box when it was last found to have changed. */
  isDistorted = false;
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #onChange: () => void;
  readonly #observer = new Listeners();
  readonly #ratioListener = new Listeners();

  constructor(host: ReactiveElement, getBox: () => HTMLElement, onChange: () => void) {
    this.#host = host;
    this.#getBox = getBox;
    this.#onChange = onChange;
    host.addController(this);
  }

  get hasArea(): boolean {
    return this.size.width * this.size.height > 0;
  }

  hostConnected(): void {
    let request = 0;
    const observer = new ResizeObserver(() => {
      const { size } = this;
      this.measure();
      if (size === this.size) return;
      // The update that follows may resize the element, which an observer would report to the page as an error.
      observer.disconnect();
      request = requestAnimationFrame(observe);
    });
    const observe = (): void => {
      observer.observe(this.#host);
      observer.observe(this.#getBox().parentElement!, { box: 'border-box' });
      observer.observe(this.#getBox());
    };
    observe();
    this.#observer.keep(observer);
    this.#observer.keep({ disconnect: () => cancelAnimationFrame(request) });
    this.#observer.on(this.#host.renderRoot, 'transitionend', () => this.measure());
    this.#watchPixelRatio();
  }

  hostDisconnected(): void {
    this.#observer.clear();
    this.#ratioListener.clear();
  }

  /** Measures now, if the observer is going to. */
  catchUp(): void {
    const { width, height } = this.size;
    if (!isSameList(dimensionsOf(this.#getBox()), [width, height, this.pixelRatio])) this.measure();
  }

  /** Reads the layout now, without waiting for the observer. A box that only moves is heard of if `isMoved` says so. */
  measure(isMoved = false): void {
    // The page of a frame that has been removed is on no display.
    if (!devicePixelRatio) return;
    const box = this.#getBox();
    // Inherited, a padding in percent would be a share of another width. An overlay has a padding of its own.
    const frame = box.parentElement!;
    if (!frame.style.left) frame.style.padding = paddingOf(getComputedStyle(this.#host));
    const [width, height, pixelRatio] = dimensionsOf(box);
    const isPixelated = /pixelated|crisp/.test(getComputedStyle(box).imageRendering);
    const before = [this.size.width, this.size.height, this.pixelRatio, this.isPixelated];
    const isSame = isSameList([width, height, pixelRatio, isPixelated], before);
    // Finding the offset reads the style of every ancestor, which is too much for each frame that script draws.
    if (isSame && !isMoved) return;
    const [distorted] = distortedBoxes(box);
    const [x, y] = Object.values(paintOffsetOf(box, distorted)).map((edge) => {
      const start = Math.round(edge * devicePixelRatio * 64) / 64;
      return start - Math.round(start);
    });
    if (isSame && isSameList([x / pixelRatio, y / pixelRatio], Object.values(this.offset))) return;
    const snap = (start: number, length: number): number =>
      Math.max(Math.round(start + length * pixelRatio), 1) / pixelRatio;
    this.size = { width, height };
    this.snapped = { width: snap(x, width), height: snap(y, height) };
    this.offset = { x: x / pixelRatio, y: y / pixelRatio };
    this.pixelRatio = pixelRatio;
    this.isPixelated = isPixelated;
    this.isDistorted = !!distorted;
    this.#onChange();
  }

  /** Moving to another screen changes the ratio, and no size. */
  #watchPixelRatio(): void {
    this.#ratioListener.clear();
    this.#ratioListener.on(matchMedia(`(resolution: ${devicePixelRatio}dppx)`), 'change', () => {
      this.#watchPixelRatio();
      this.measure();
    });
  }
}
