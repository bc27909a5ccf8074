// WebKit sizes a box by `aspect-ratio` differently from an image. This makes up the difference.
import { withRules } from '../util/sheet.js';
import { selfAndAncestors } from '../util/tree.js';
import type { NaturalSize } from './natural-size.js';

export class WebKitRatio {
  readonly #host: Element;
  /** Only WebKit knows this keyword. */
  readonly #isNeeded = CSS.supports('width', 'intrinsic');
  #hasRatio = false;
  #isNewRatio = false;

  constructor(host: Element) {
    this.#host = host;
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
    // If the width is in percent, WebKit's images ignore `box-sizing` for this, so we do too.
    const basis = statedWidth.endsWith('%') ? parseFloat(statedHeight) : height;
    return { ...natural, width: basis * natural.aspect, aspect: 0 };
  }

  /** A flex column remembers the height that a box had without its ratio, until the box leaves its flow. */
  refreshFlexColumn(): void {
    const [, parent] = this.#isNewRatio ? selfAndAncestors(this.#host) : [];
    if (parent && getComputedStyle(parent).flexDirection.startsWith('column'))
      withRules(this.#host.shadowRoot!, ':host{position:absolute!important}', () => this.#host.clientHeight);
  }
}
