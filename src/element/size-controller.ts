import type { ReactiveController, ReactiveElement } from 'lit';
import type { Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { Listeners } from './listeners.js';

/** Measures the box, in CSS pixels and in the display's. */
export class SizeController implements ReactiveController {
  size: Size = { width: 0, height: 0 };
  /** The size that it is painted at, with its edges on whole pixels of the display. */
  snapped: Size = this.size;
  pixelRatio = 1;
  isPixelated = false;
  readonly #getBox: () => HTMLElement;
  readonly #onChange: () => void;
  readonly #observer = new Listeners();
  readonly #ratioListener = new Listeners();

  constructor(host: ReactiveElement, getBox: () => HTMLElement, onChange: () => void) {
    this.#getBox = getBox;
    this.#onChange = onChange;
    host.addController(this);
  }

  get hasArea(): boolean {
    return this.size.width * this.size.height > 0;
  }

  hostConnected(): void {
    this.#observer.keep(new ResizeObserver(() => this.measure())).observe(this.#getBox());
    // The styles give the box a brief transition of `image-rendering`, so that we hear of a change.
    this.#observer.on(this.#getBox(), 'transitionend', () => this.measure());
    this.#watchPixelRatio();
  }

  hostDisconnected(): void {
    this.#observer.clear();
    this.#ratioListener.clear();
  }

  /** Reads the layout now, without waiting for the observer. */
  measure(): void {
    const box = this.#getBox();
    // Unlike a bounding rectangle, this is untransformed; unlike `offsetWidth`, it has fractions.
    const style = getComputedStyle(box);
    const [width, height] = [style.width, style.height].map((length) =>
      length.endsWith('px') ? parseFloat(length) : 0,
    );
    const pixelRatio = devicePixelRatio * (box.currentCSSZoom ?? 1);
    const isPixelated = /pixelated|crisp/.test(style.imageRendering);
    const before = [this.size.width, this.size.height, this.pixelRatio, this.isPixelated];
    if (isSameList([width, height, pixelRatio, isPixelated], before)) return;
    const { left, top } = box.getBoundingClientRect();
    const snap = (start: number, length: number): number =>
      Math.max(
        Math.round(start * devicePixelRatio + length * pixelRatio) - Math.round(start * devicePixelRatio),
        1,
      ) / pixelRatio;
    this.size = { width, height };
    this.snapped = { width: snap(left + scrollX, width), height: snap(top + scrollY, height) };
    this.pixelRatio = pixelRatio;
    this.isPixelated = isPixelated;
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
