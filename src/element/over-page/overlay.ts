// Lays the box exactly over a marked image or over the element's own text, whose layout stays the page's business.
import { effectsCssOf } from '../../page/effects-css.js';
import { sidesOf } from '../../page/fitting.js';
import { rectsOf } from '../../sources/text/letters.js';
import { shownTextNodesOf } from '../../sources/text/nodes.js';
import type { Rect } from '../../util/geometry.js';
import { isSameList } from '../../util/math.js';
import { hasTransform, isTransformable, untransformed, withoutTransforms } from '../../util/transforms.js';
import { selfAndAncestors } from '../../util/tree.js';
import { zIndexOf } from './stacking.js';

/** A box of the page that an empty `<div>` of ours stands in for, so that it shapes the blocks as it does the picture. */
interface Layer {
  box: Element;
  css: string;
  /** The widths of its border, clockwise from the top. */
  border: number[];
}

/** Layout keeps lengths in sixty-fourths of a pixel. Finer ones are rounding errors, and would pass for a move. */
const px = (length: number): string => `${Math.round(length * 64) / 64}px`;

function holdsPositioned(box: Element, style: CSSStyleDeclaration): boolean {
  return style.position !== 'static' || hasTransform(box, style);
}

/** A scroll bar counts as border, so that no block is drawn over it. */
function borderOfClip(box: Element): number[] {
  const { offsetWidth, offsetHeight, clientLeft, clientTop, clientWidth, clientHeight } = box as HTMLElement;
  return [
    clientTop,
    offsetWidth - clientWidth - clientLeft,
    offsetHeight - clientHeight - clientTop,
    clientLeft,
  ];
}

/**
 * The ancestors of the subject that don't act on the anchor by themselves, from the outside in. These are the ones
 * that the anchor is not inside of, and those whose `overflow` a positioned box escapes.
 */
function layersOf(subject: Element, shared: Element[]): Layer[] {
  const layers: Layer[] = [];
  let { position } = getComputedStyle(subject);
  for (const box of selfAndAncestors(subject).slice(+!shared.includes(subject))) {
    const style = getComputedStyle(box);
    const isShared = shared.includes(box);
    if (style.display === 'contents') continue;
    if (isShared && holdsPositioned(box, style)) break;
    const isEscaped =
      position === 'fixed'
        ? !hasTransform(box, style)
        : position === 'absolute' && !holdsPositioned(box, style);
    if (!isEscaped) ({ position } = style);
    const clips =
      style.overflow !== 'visible' && !isEscaped && !!box.clientWidth && !box.matches('html, body');
    const axes = [style.overflowX, style.overflowY].map((overflow) =>
      overflow === 'visible' ? overflow : 'clip',
    );
    const clip = clips ? `overflow:${axes.join(' ')};border-radius:${style.borderRadius};` : '';
    const css = clip + (isShared ? '' : effectsCssOf(style, isTransformable(box, style)));
    if (css) layers.unshift({ box, css, border: clips ? borderOfClip(box) : sidesOf(style, 'border') });
  }
  return layers;
}

/** The anchor stacks and blends as the image does, together with the ancestors that are the image's alone. */
function anchorCssOf(own: Element[]): string {
  const styles = own.map((box) => getComputedStyle(box));
  const blend = styles.find(({ mixBlendMode }) => mixBlendMode !== 'normal')?.mixBlendMode;
  const isFixed = styles.some(({ position }) => position === 'fixed');
  return `z-index:${zIndexOf(own)};mix-blend-mode:${blend ?? 'normal'};position:${isFixed ? 'fixed' : 'absolute'}`;
}

function layerOfImage(image: Element): Layer {
  const style = getComputedStyle(image);
  const css = `${effectsCssOf(style)}visibility:${style.visibility};padding:${sidesOf(style, 'padding').map(px).join(' ')};`;
  return { box: image, css, border: sidesOf(style, 'border') };
}

export class Overlay {
  readonly #anchor: HTMLElement;
  readonly #frame: HTMLElement;
  /** The anchor, the stand-ins and the frame, each inside the one before, with the CSS that they were last given. */
  #boxes: HTMLElement[];
  #css = ['', ''];

  constructor(root: ShadowRoot) {
    this.#anchor = root.querySelector('.anchor')!;
    this.#frame = root.querySelector('.frame')!;
    this.#boxes = [this.#anchor, this.#frame];
  }

  /** How many stand-ins there are. When that changes, the canvas has been moved in the tree. */
  get depth(): number {
    return this.#boxes.length;
  }

  /** `ink` says where the picture of a text lies, from the corner of its first line. Returns whether anything moved. */
  follow(subject?: Element, ink?: Rect): boolean {
    const css = subject ? this.#cssOver(subject, ink) : ['', ''];
    if (isSameList(css, this.#css)) return false;
    if (css.length !== this.#boxes.length) {
      const standIns = css
        .slice(2)
        .map(() => Object.assign(document.createElement('div'), { className: 'stand-in' }));
      this.#boxes = [this.#anchor, ...standIns, this.#frame];
      this.#boxes.reduce((outer, inner) => (outer.replaceChildren(inner), inner));
    }
    this.#boxes.forEach((box, at) => (box.style.cssText = css[at]));
    this.#css = css;
    return true;
  }

  #cssOver(subject: Element, ink?: Rect): string[] {
    const anchor = this.#anchor;
    const shared = selfAndAncestors(anchor);
    const own = selfAndAncestors(subject).filter((box) => !shared.includes(box));
    const isText = !own.length;
    const layers = [
      ...layersOf(subject, shared),
      isText ? { box: subject, css: '', border: [0, 0, 0, 0] } : layerOfImage(subject),
    ];
    const anchorCss = anchorCssOf(own);
    // The anchor's own place depends on this, so it is set before that is measured.
    if (anchorCss !== this.#css[0]) anchor.style.cssText = anchorCss;
    const zoom = anchor.currentCSSZoom ?? 1;
    const measure = (): (Rect | undefined)[] =>
      [anchor, ...layers.map(({ box }) => box)].map((box, at) =>
        isText && at === layers.length ? inkRectOf(box, zoom, ink) : box.getBoundingClientRect(),
      );
    const rects = untransformed(anchor, () =>
      withoutTransforms(
        own.filter((box) => hasTransform(box)),
        measure,
      ),
    );
    const placed = layers.map(({ css, border }, at) => {
      const [outer, rect] = [rects[at]!, rects[at + 1]];
      const [top, , , left] = layers[at - 1]?.border ?? [0, 0, 0, 0];
      if (!rect) return 'display:none';
      const place = `left:${px((rect.x - outer.x) / zoom - left)};top:${px((rect.y - outer.y) / zoom - top)};`;
      return `${place}width:${px(rect.width / zoom)};height:${px(rect.height / zoom)};border-width:${border.map(px).join(' ')};${css}`;
    });
    return [anchorCss, ...placed];
  }
}

function inkRectOf(host: Element, zoom: number, ink?: Rect): Rect | undefined {
  const [line] = shownTextNodesOf(host).flatMap((node) => rectsOf(node));
  if (!line || !ink) return;
  return {
    x: line.x + ink.x * zoom,
    y: line.y + ink.y * zoom,
    width: ink.width * zoom,
    height: ink.height * zoom,
  };
}
