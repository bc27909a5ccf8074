import type { Rect } from '../../util/geometry.js';
import { TopLayer } from '../../util/top-layer.js';
import type { Painting } from '../paintings.js';

export function placeAt({ style }: HTMLElement, { x, y, width, height }: Rect): void {
  Object.assign(style, {
    position: 'absolute',
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
  });
}

/** What one call shows above the page, in the viewport's coordinates: a still picture, and blocks over that. */
export class Cover {
  readonly #layer = new TopLayer();
  readonly #holder = document.createElement('pixel-blocks-cover');
  readonly #signal: AbortSignal;
  #staysInWindow = true;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    this.#holder.style.cssText = 'all:initial!important;display:contents!important';
    this.#holder.dataset.capture = 'exclude';
    this.#holder.ariaHidden = 'true';
    // In a shadow tree, the page's rules for popovers and their backdrops don't reach it.
    this.#holder.attachShadow({ mode: 'open' }).append(this.#layer.root);
    signal.addEventListener('abort', () => this.#holder.remove());
  }

  show({ canvas, rect }: Painting): void {
    placeAt(canvas, rect);
    this.set([canvas], true);
  }

  /** Call it again after a scroll. Unless the content stays in the window, the browser scrolls it with the page till then. */
  set(content: HTMLElement[], staysInWindow: boolean): void {
    if (this.#signal.aborted) return;
    const { box } = this.#layer;
    for (const child of [...box.children]) if (!content.includes(child as HTMLElement)) child.remove();
    content.forEach(
      (node, at) => box.children[at] === node || box.insertBefore(node, box.children[at] ?? null),
    );
    // It goes outside <body>, so that it changes no `:last-child` match there.
    if (!this.#holder.isConnected) document.documentElement.append(this.#holder);
    this.#layer.show(new DOMMatrix(), (this.#staysInWindow = staysInWindow));
  }

  /** Brings it above a dialog that has opened since. */
  raise(): void {
    if (!this.#holder.isConnected) return;
    this.#layer.hide();
    this.#layer.show(new DOMMatrix(), this.#staysInWindow);
  }
}
