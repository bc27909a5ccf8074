// WebKit sizes a box by `aspect-ratio` otherwise than it does an image. This makes up the difference.
import { outward } from '../util/tree.js';
import type { NaturalSize } from './natural-size.js';
import type { SheetController } from './sheet-controller.js';

export class WebKitRatio {
  readonly #host: Element;
  readonly #sheet: SheetController;
  /** Only WebKit has this word. */
  readonly #isNeeded = CSS.supports('width', 'intrinsic');
  #hasRatio = false;
  #isNewRatio = false;

  constructor(host: Element, sheet: SheetController) {
    this.#host = host;
    this.#sheet = sheet;
  }

  /** `height` is that of the box as it is laid out. */
  adjust(natural: NaturalSize, height: number): NaturalSize {
    if (!this.#isNeeded) return natural;
    const style = this.#host.computedStyleMap();
    const [statedWidth, statedHeight] = ['width', 'height'].map((name) => `${style.get(name)}`);
    // A width that follows from the height is 0 in a parent that fits its content, so we work it out.
    const isWidened = natural.aspect && height && statedHeight.endsWith('px');
    const hasRatio = !!natural.aspect && !isWidened;
    this.#isNewRatio = hasRatio && !this.#hasRatio;
    this.#hasRatio = hasRatio;
    if (!isWidened) return natural;
    // Beside a width in percent, its images overlook `box-sizing`.
    const basis = statedWidth.endsWith('%') ? parseFloat(statedHeight) : height;
    return { ...natural, width: basis * natural.aspect, aspect: 0 };
  }

  /** A flex column remembers the height that a box had without its ratio, until the box leaves its flow. */
  settle(): void {
    const [, parent] = this.#isNewRatio ? outward(this.#host) : [];
    if (parent && getComputedStyle(parent).flexDirection.startsWith('column'))
      this.#sheet.with(':host{position:absolute!important}', () => this.#host.clientHeight);
  }
}
