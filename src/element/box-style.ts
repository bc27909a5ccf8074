import type { ReactiveElement } from 'lit';
import type { Fitting } from '../sources/fitting.js';
import type { Size } from '../util/geometry.js';
import { radiiAsCss } from './fitting.js';
import { besidePadding, type NaturalSize } from './natural-size.js';
import type { SheetController } from './sheet-controller.js';
import { styles } from './styles.js';
import { WebKitRatio } from './webkit-ratio.js';

interface BoxInputs {
  natural: NaturalSize;
  /** As it is laid out. */
  box: Size;
  fitting: Fitting;
  /** The `fit` setting, which children take only if the page states it. */
  childFit: string;
  /** A sideways finger stirs the blocks, while the page still scrolls and zooms. */
  takesSwipes: boolean;
}

/** Writes the rules that follow the settings and the source, for an element that has a box of its own. */
export class BoxStyle {
  readonly #host: ReactiveElement;
  readonly #sheet: SheetController;
  readonly #ratio: WebKitRatio;

  constructor(host: ReactiveElement, sheet: SheetController) {
    this.#host = host;
    this.#sheet = sheet;
    this.#ratio = new WebKitRatio(host, sheet);
  }

  /** Returns the natural width that goes with the rules. */
  update({ natural, box, fitting, childFit, takesSwipes }: BoxInputs): number {
    const adjusted = this.#ratio.adjust(natural, box.height);
    const anchor = this.#host.renderRoot.querySelector('.anchor');
    const { width, aspect, rules } = anchor ? besidePadding(adjusted, this.#host, anchor) : adjusted;
    this.#sheet.update(`${styles}
      :host{aspect-ratio:auto ${aspect || ''};${rules};${takesSwipes ? 'touch-action:pan-y pinch-zoom' : ''}}
      .box{border-radius:${radiiAsCss(box, fitting.corners)}}
      .picture>*{object-fit:${fitting.fit};object-position:${fitting.position}}
      .picture>[part=canvas]{object-fit:fill;object-position:0 0}
      :host([fit]) .media ::slotted(*){object-fit:${childFit}!important}`);
    this.#ratio.settle();
    return width;
  }
}
