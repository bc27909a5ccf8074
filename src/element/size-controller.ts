import type { ReactiveController, ReactiveElement } from 'lit';
import type { Size } from '../util/geometry.js';
import { Listeners } from './listeners.js';

/** Measures the box, in CSS pixels and in the display's. */
export class SizeController implements ReactiveController {
  size: Size = { width: 0, height: 0 };
  pixelRatio = 1;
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
    if (width === this.size.width && height === this.size.height && pixelRatio === this.pixelRatio) return;
    this.size = { width, height };
    this.pixelRatio = pixelRatio;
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
