import type { ReactiveController, ReactiveElement } from 'lit';
import { clippedBackgroundOf, rectsOf, shownTextNodesOf } from '../sources/text/nodes.js';
import { cover, uncovered } from '../util/cover.js';
import type { Rect } from '../util/geometry.js';
import { distortionOf, outward, undistorted } from '../util/tree.js';
import { cornersOf, paddingOf, radiiAsCss } from './fitting.js';
import { Listeners } from './listeners.js';

/** This takes an image's pixels away, and leaves it its border, its clicks and its attributes. */
const NO_PIXELS = { objectPosition: '-999999px -999999px' };
const NO_BOX = 'display:none';

/** What stays in charge of the layout, while the blocks lie over it. */
export interface Underlay {
  /** A marked image; or the host, for its own text. */
  element: HTMLElement;
  /** For a text, where its picture lies, from the corner of its first line. */
  ink?: Rect;
  isCovered: boolean;
}

/** Layout keeps lengths in sixty-fourths. Finer ones are noise, and would pass for a move. */
const px = (length: number): string => `${Math.round(length * 64) / 64}px`;

/** Lays the box over a marked image or over the element's own text, and keeps it there. */
export class OverlayController implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #onMove: () => void;
  readonly #listeners = new Listeners();
  readonly #coverListeners = new Listeners();
  #underlay?: Underlay;
  #watched?: Element;
  #isCovered = false;
  #styles = ['', ''];
  #request = 0;

  constructor(host: ReactiveElement, onMove: () => void) {
    this.#host = host;
    this.#onMove = onMove;
    host.addController(this);
  }

  /** It takes effect once the shadow tree is rendered. */
  update(underlay?: Underlay): void {
    this.#underlay = underlay;
  }

  hostUpdated(): void {
    const { element, isCovered = false } = (this.#host.isConnected && this.#underlay) || {};
    if (element !== this.#watched) this.#watch(element);
    if (isCovered !== this.#isCovered) this.#cover(isCovered);
    this.follow();
  }

  hostConnected(): void {
    this.#host.requestUpdate();
  }

  hostDisconnected(): void {
    this.#watch();
  }

  readonly follow = (): void => {
    const underlay = this.#watched && this.#underlay;
    if (!underlay && !this.#styles[0]) return;
    const anchor = this.#anchor;
    if (this.#styles[1] === NO_BOX) this.#raise();
    const styles = underlay ? undistorted(this.#host, () => this.#stylesFor(underlay)) : ['', ''];
    const hasMoved = styles[1] !== this.#styles[1];
    if (styles[0] !== this.#styles[0]) anchor.style.cssText = styles[0];
    if (hasMoved) (anchor.firstElementChild as HTMLElement).style.cssText = styles[1];
    this.#styles = styles;
    if (hasMoved) this.#onMove();
  };

  get #anchor(): HTMLElement {
    return this.#host.renderRoot.querySelector('.anchor')!;
  }

  #watch(element?: HTMLElement): void {
    const [host, listeners] = [this.#host, this.#listeners];
    this.#cover(false);
    listeners.clear();
    cancelAnimationFrame(this.#request);
    this.#watched = element;
    if (!element) return;
    // An observer must not resize the box, which another one observes.
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(this.#request);
      this.#request = requestAnimationFrame(() => host.requestUpdate());
    });
    const hasSize = (box: Element): boolean => !/^(inline|contents)$/.test(getComputedStyle(box).display);
    for (const box of [element, [...outward(element)].slice(1).find(hasSize), element.ownerDocument.body])
      if (box) listeners.keep(observer).observe(box);
    listeners.keep(new MutationObserver(() => host.requestUpdate())).observe(element, { attributes: true });
    listeners.on(element, 'load pointerover pointerout transitionend animationend', () =>
      host.requestUpdate(),
    );
  }

  #cover(isCovered: boolean): void {
    const element = this.#watched;
    this.#isCovered = isCovered;
    this.#coverListeners.clear();
    if (!isCovered || !element) return;
    const [target, style] = element === this.#host ? coverForText(element) : [element, NO_PIXELS];
    const animation = cover(target, style);
    this.#coverListeners.keep({ disconnect: () => animation.cancel() });
    // Blocks that stand still draw no frames, so whatever else may move the page must be heard.
    this.#coverListeners.on(element.ownerDocument, 'scroll transitionend animationend', this.follow);
    this.#raise();
  }

  /** A host that is outside the image's dialog gets above it only by entering the top layer after it. */
  #raise(): void {
    const [element, anchor] = [this.#watched, this.#anchor];
    if (!this.#isCovered || this.#host.contains(element!) || !element!.closest('dialog, [popover]')) return;
    anchor.popover = null;
    anchor.popover = 'manual';
    anchor.showPopover?.();
    this.#coverListeners.keep({ disconnect: () => (anchor.popover = null) });
  }

  /** The CSS of the anchor, which has no size and stays where the page's flow puts it, and of the frame in it. */
  #stylesFor({ element, ink }: Underlay): string[] {
    const anchor = this.#anchor;
    const origin = anchor.getBoundingClientRect();
    const zoom = anchor.currentCSSZoom ?? 1;
    const local = ({ x, y, width, height }: Rect): Rect => ({
      x: (x - origin.x) / zoom,
      y: (y - origin.y) / zoom,
      width: width / zoom,
      height: height / zoom,
    });
    const shared = [...outward(anchor)];
    const own = [...outward(element)].filter((box) => !shared.includes(box));
    const look = `${lookOf(own)};clip-path:${clipOf(element, local)}`;
    if (element === this.#host) {
      const [line] = shownTextNodesOf(element).flatMap((node) => rectsOf(node));
      if (!line || !ink) return [look, NO_BOX];
      const { x, y } = local(line);
      const visibility = uncovered(element, () => getComputedStyle(element).visibility);
      return [
        look,
        `visibility:${visibility};left:${px(x + ink.x)};top:${px(y + ink.y)};width:${ink.width}px;height:${ink.height}px`,
      ];
    }
    if (!element.getClientRects().length) return [look, NO_BOX];
    // A transform keeps the middle of a box in the middle of its bounds.
    const { x, y, width, height } = local(element.getBoundingClientRect());
    const matrix = distortionOf(element).scale(1 / zoom);
    const [wide, tall] = matrix.isIdentity ? [width, height] : borderBoxOf(element);
    const style = getComputedStyle(element);
    const { borderWidth, visibility, clipPath } = style;
    return [
      look,
      `left:${px(x + (width - wide) / 2)};top:${px(y + (height - tall) / 2)};width:${px(wide)};height:${px(tall)};` +
        `padding:${paddingOf(style)};border-width:${borderWidth};visibility:${visibility};clip-path:${clipPath};` +
        `transform:${matrix.isIdentity ? 'none' : matrix}`,
    ];
  }
}

/** The styles make the letters clear, but a background that is cut to them is painted all the same. */
function coverForText(host: Element): [Element, Keyframe] {
  const owner = clippedBackgroundOf(host)?.owner;
  if (!owner) return [host, {}];
  const isShared = owner.textContent.trim() !== host.textContent.trim();
  return isShared
    ? [host, { visibility: 'hidden' }]
    : [owner, { backgroundSize: '0 0', backgroundColor: 'transparent' }];
}

function borderBoxOf(element: Element): number[] {
  const style = getComputedStyle(element);
  const sum = (...names: string[]): number =>
    names.reduce((all, name) => all + parseFloat(style.getPropertyValue(name)), 0);
  const round = (...sides: string[]): number =>
    style.boxSizing === 'border-box'
      ? 0
      : sum(...sides.flatMap((side) => [`padding-${side}`, `border-${side}-width`]));
  return [sum('width') + round('left', 'right'), sum('height') + round('top', 'bottom')];
}

/** What these boxes, from the inside out, do to the look and the stacking of what is in them. */
function lookOf(boxes: Element[]): string {
  const styles = boxes.map((box) => getComputedStyle(box)).filter(({ display }) => display !== 'contents');
  const opacity = styles.reduce((all, style) => all * +style.opacity, 1);
  const filters = styles.map(({ filter }) => filter).filter((filter) => filter !== 'none');
  const stacked = styles.filter(({ zIndex, position }) => zIndex !== 'auto' && position !== 'static').pop();
  const blend = styles[0]?.mixBlendMode ?? 'normal';
  return `opacity:${opacity};filter:${filters.join(' ') || 'none'};mix-blend-mode:${blend};z-index:${stacked?.zIndex ?? 'auto'}`;
}

/** The boxes that cut an element off don't all cut off what is positioned over it. */
function clipOf(element: Element, local: (rect: Rect) => Rect): string {
  const { body, documentElement } = element.ownerDocument;
  let [left, top, right, bottom] = [-1e5, -1e5, 1e5, 1e5];
  let [position, radii] = ['static', '0'];
  for (const box of outward(element)) {
    if (box === body || box === documentElement || position === 'fixed') break;
    const style = getComputedStyle(box);
    if (position === 'absolute' && style.position === 'static' && style.transform === 'none') continue;
    ({ position } = style);
    if (style.overflow === 'visible' || box.localName === 'img' || !box.clientWidth) continue;
    const bounds = local(box.getBoundingClientRect());
    const { offsetWidth, offsetHeight, clientLeft, clientTop, clientWidth, clientHeight } =
      box as HTMLElement;
    const [x, y] = [bounds.x + clientLeft, bounds.y + clientTop];
    const [width, height] = [
      bounds.width - offsetWidth + clientWidth,
      bounds.height - offsetHeight + clientHeight,
    ];
    if (x >= left && y >= top && x + width <= right && y + height <= bottom)
      radii = radiiAsCss({ width, height }, cornersOf(style, false));
    if (style.overflowX !== 'visible') [left, right] = [Math.max(left, x), Math.min(right, x + width)];
    if (style.overflowY !== 'visible') [top, bottom] = [Math.max(top, y), Math.min(bottom, y + height)];
  }
  return left + top === -2e5
    ? 'none'
    : `inset(${[top, -right, -bottom, left].map(px).join(' ')} round ${radii})`;
}
