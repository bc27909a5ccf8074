import { hasTransform } from './transforms.js';
import { selfAndAncestors } from './tree.js';

/** With layout containment, what reaches beyond the empty root makes no scrollbar. */
const ROOT_STYLE =
  'all:initial;visibility:inherit;display:none;left:0;top:0;width:0;height:0;contain:layout;' +
  'z-index:2147483647;pointer-events:none';
const BOX_CLASS = 'top-layer';

/** Whether an element keeps its place in the window while the page scrolls. */
export function isFixed(element: Element): boolean {
  const boxes = selfAndAncestors(element);
  const at = boxes.findLastIndex((box) => /fixed|sticky/.test(getComputedStyle(box).position));
  return at >= 0 && !boxes.slice(at + 1).some((box) => hasTransform(box));
}

export function isInTopLayer(element: Element): boolean {
  return element.parentElement?.className === BOX_CLASS;
}

/** Rounds a length in the viewport to the display's pixels, as the browser does when it paints a box. */
export function snapped(length: number): number {
  return Math.round(length * devicePixelRatio) / devicePixelRatio;
}

/** A box above all of the page, modal dialogs included. No ancestor clips it, and it takes no click. */
export class TopLayer {
  /** This goes into the page, and `box` holds what is to show. */
  readonly root = Object.assign(document.createElement('div'), { popover: 'manual' });
  readonly box = Object.assign(document.createElement('div'), { className: BOX_CLASS });

  constructor() {
    this.root.style.cssText = ROOT_STYLE;
    // The capture library leaves out what has this attribute.
    this.root.dataset.capture = 'exclude';
    this.box.style.cssText = 'position:absolute;left:0;top:0;transform-origin:0 0';
    this.root.append(this.box);
  }

  /**
   * `matrix` leads from the box's own pixels to the viewport's. Unless the layer is fixed, the browser scrolls it with
   * the page until the next call, so that it doesn't lag behind.
   */
  show(matrix: DOMMatrix, staysInWindow: boolean): void {
    const { root, box } = this;
    Object.assign(root.style, { display: 'block', position: staysInWindow ? 'fixed' : 'absolute' });
    if (root.showPopover && !root.matches(':popover-open')) root.showPopover();
    const { x, y } = root.getBoundingClientRect();
    const fromViewport = new DOMMatrix()
      .scale(1 / (root.currentCSSZoom ?? 1))
      .translate(-snapped(x), -snapped(y));
    const { a, b, c, d, e, f } = fromViewport.multiply(matrix);
    // Layout puts a box on whole pixels, which a transform doesn't.
    Object.assign(box.style, { left: `${e}px`, top: `${f}px` });
    const isPlain = a === 1 && d === 1 && !b && !c;
    box.style.transform = isPlain ? '' : `matrix(${a},${b},${c},${d},0,0)`;
  }

  /** The next `show` then puts it above whatever has opened since the last. */
  hide(): void {
    const { root } = this;
    if (root.hidePopover && root.matches(':popover-open')) root.hidePopover();
    root.style.display = 'none';
  }
}
