// The canvas of `bleed="page"`. It lies in the top layer, so that blocks get past ancestors that clip.
import type { ReactiveElement } from 'lit';
import { contentSizeOf } from '../page/box.js';
import { watchMovement } from '../page/movement.js';
import type { Runtime } from '../runtime/index.js';
import { createContext, resizeCanvas } from '../util/canvas.js';
import type { Rect, Size } from '../util/geometry.js';
import { allBut } from '../util/rects.js';
import { Listeners } from '../util/listeners.js';
import { clamp } from '../util/math.js';
import { isFixed, isInTopLayer, snapped, TopLayer } from '../util/top-layer.js';
import { selfAndAncestors } from '../util/tree.js';

/** The browser scrolls before it tells us, so the canvas reaches this many pixels above and below the view. */
const SCROLL_MARGIN = 40;
/** An ancestor that scales the element down brings more into view. The canvas grows to this many windows a side. */
const MAX_WINDOWS = 2;

/** The part of the page that is in view, in the box's own pixels. Its size stays the same through a scroll. */
function viewOf(toViewport: DOMMatrix, box: Size): Rect {
  const toBox = toViewport.inverse();
  const corners = [0, innerWidth].flatMap((x) =>
    [-SCROLL_MARGIN, innerHeight + SCROLL_MARGIN].map((y) => toBox.transformPoint({ x, y })),
  );
  const [[x, width], [y, height]] = (['x', 'y'] as const).map((axis) => {
    const places = corners.map((corner) => corner[axis]);
    const [low, high] = [Math.min(...places), Math.max(...places)];
    const length = Math.min(high - low, MAX_WINDOWS * Math.max(innerWidth, innerHeight));
    const middle = (axis === 'x' ? box.width : box.height) / 2;
    return [clamp(middle - length / 2, low, high - length), Math.round(length)];
  });
  return { x, y, width, height };
}

function isNear(view: Rect, box: Size): boolean {
  return (
    Math.max(view.x - box.width, -view.x - view.width) < view.width &&
    Math.max(view.y - box.height, -view.y - view.height) < view.height
  );
}

/**
 * The top layer lies above everything, but a headline over the picture must stay over it, and a sticky header too. So the
 * canvas has a hole where the box is, and that part of each frame is copied into the box.
 */
export class PageCanvas {
  /** The template puts this where the canvas would be. */
  readonly node = document.createElement('div');
  /** The blocks have been seen, and may be in view: their box is within a window's length of it, or a simulation has them. */
  isInReach = false;
  readonly #host: ReactiveElement;
  readonly #layer = new TopLayer();
  readonly #copy = createContext(1, 1);
  readonly #corners = ['', 'right', 'bottom'].map((className) =>
    Object.assign(document.createElement('i'), { className }),
  );
  readonly #listeners = new Listeners();
  /** It is set while the blocks show. */
  #runtime?: Runtime;
  #hasBeenSeen = false;

  constructor(host: ReactiveElement) {
    this.#host = host;
    this.node.style.cssText = 'position:absolute;inset:0';
    this.node.append(...this.#corners, this.#copy.canvas, this.#layer.root);
  }

  /** Call it after each update, with the runtime if its blocks show. */
  update(given: Runtime | undefined, isSeen: boolean): void {
    const [before, runtime] = [this.#runtime, this.node.isConnected ? given : undefined];
    this.#runtime = runtime;
    this.#hasBeenSeen = !!runtime && (this.#hasBeenSeen || isSeen);
    if (runtime !== before) this.#listeners.clear();
    if (runtime && !before) watchMovement(this.node, this.#listeners, () => this.#follow());
    if (!runtime) {
      before?.setView();
      resizeCanvas(this.#copy.canvas, 1, 1);
    }
    this.#follow();
    // A canvas can be copied only in the task that drew it.
    if (!before) runtime?.redraw();
  }

  /** Call it in the task that has drawn a frame. */
  showFrame(): void {
    const canvas = this.#runtime?.report.canvas;
    if (!canvas) return;
    const { box } = this.#layer;
    const isMoved = canvas.parentNode !== box;
    if (isMoved) box.replaceChildren(canvas);
    // Nothing of the page lies over an element that is in the top layer itself.
    if (!isInTopLayer(this.#host)) this.#copyIntoBox(canvas);
    this.#follow();
    if (isMoved) this.#runtime!.redraw();
  }

  #follow(): void {
    const size = contentSizeOf(this.node);
    const matrix = this.#hasBeenSeen && size.width * size.height ? this.#toViewport(size) : undefined;
    const view = matrix && viewOf(matrix, size);
    const isInReach =
      !!view &&
      (this.#runtime!.report.frame?.isSimulated || isNear(view, size)) &&
      (this.node.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ?? true);
    if (isInReach !== this.isInReach) this.#host.requestUpdate();
    this.isInReach = isInReach;
    if (!isInReach) return this.#layer.hide();

    const styles = selfAndAncestors(this.node).map((box) => getComputedStyle(box));
    Object.assign(this.#layer.box.style, {
      width: `${size.width}px`,
      height: `${size.height}px`,
      opacity: styles.reduce((all, { opacity }) => all * +opacity, 1),
      filter: styles.flatMap(({ filter }) => (filter === 'none' ? [] : [filter])).join(' '),
    });
    this.#layer.show(matrix!, isFixed(this.node));
    this.#runtime!.setView(view);
  }

  #toViewport({ width, height }: Size): DOMMatrix {
    const [corner, right, bottom] = this.#corners.map((each) => each.getBoundingClientRect());
    const axes = [
      (right.x - corner.x) / width,
      (right.y - corner.y) / width,
      (bottom.x - corner.x) / height,
      (bottom.y - corner.y) / height,
    ];
    return new DOMMatrix([...axes.map((part) => +part.toFixed(4)), snapped(corner.x), snapped(corner.y)]);
  }

  #copyIntoBox(canvas: HTMLCanvasElement): void {
    const { style } = canvas;
    // The runtime has placed the canvas in percentages of the box.
    const [across, down] = [
      [style.left, style.width, canvas.width],
      [style.top, style.height, canvas.height],
    ].map((values) => {
      const [start, length, pixels] = values.map((value) => parseFloat(`${value}`));
      const pixel = length / pixels;
      const [first, last] = [0, 100].map((edge) => clamp(Math.round((edge - start) / pixel), 0, pixels));
      return { first, pixels: last - first, start: start + first * pixel, length: (last - first) * pixel };
    });
    const part = { x: across.start, y: down.start, width: across.length, height: down.length };
    const copy = this.#copy;
    resizeCanvas(copy.canvas, across.pixels, down.pixels);
    copy.canvas.style.cssText = `position:absolute;left:${part.x}%;top:${part.y}%;width:${part.width}%;height:${part.height}%`;
    copy.clearRect(0, 0, across.pixels, down.pixels);
    copy.drawImage(canvas, -across.first, -down.first);
    this.#layer.box.style.clipPath = allBut(part, '%');
  }
}
