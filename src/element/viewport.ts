import type { Size } from '../util/geometry.js';
import type { Engine } from './engine.js';
import { Listeners } from './listeners.js';

/** How near the viewport a lazy element starts to load. */
const NEAR_MARGIN = '600px';

/** How large the box is, and whether anyone sees it. */
export class Viewport {
  size: Size = { width: 0, height: 0 };
  pixelRatio = 1;
  isNear = false;
  isPrinting = false;
  #isIntersecting = false;
  readonly #engine: Engine;
  readonly #ratioListener = new Listeners();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get hasArea(): boolean {
    return this.size.width * this.size.height > 0;
  }

  get isSeen(): boolean {
    return this.#isIntersecting && this.hasArea && !this.#engine.host.ownerDocument.hidden;
  }

  connect(listeners: Listeners): void {
    const { host, box, refresh } = this.#engine;
    const watch = (rootMargin: string, note: (isIntersecting: boolean) => void): void => {
      const onChange = (entries: IntersectionObserverEntry[]): void => {
        note(entries.pop()!.isIntersecting);
        refresh();
      };
      listeners.keep(new IntersectionObserver(onChange, { rootMargin })).observe(host);
    };
    watch(NEAR_MARGIN, (isNear) => (this.isNear ||= isNear));
    watch('0px', (isIntersecting) => (this.#isIntersecting = isIntersecting));
    listeners.keep(new ResizeObserver(() => this.measure())).observe(box);
    listeners.on(host.ownerDocument, 'visibilitychange', refresh);
    const onPrint = (event: MediaQueryListEvent): void => {
      this.isPrinting = event.matches ?? event.type === 'beforeprint';
      this.#engine.renderNow();
    };
    listeners.on(window, 'beforeprint afterprint', onPrint);
    listeners.on(matchMedia('print'), 'change', onPrint);
    this.#watchPixelRatio();
    listeners.keep({ disconnect: () => this.#ratioListener.clear() });
  }

  /** Reads the layout now, without waiting for the observer. */
  measure(): void {
    const { box, animator, refresh } = this.#engine;
    // Unlike a bounding rectangle, this is untransformed; unlike `offsetWidth`, it has fractions.
    const style = getComputedStyle(box);
    const [width, height] = [style.width, style.height].map((length) =>
      length.endsWith('px') ? parseFloat(length) : 0,
    );
    const pixelRatio = devicePixelRatio * (box.currentCSSZoom ?? 1);
    if (width === this.size.width && height === this.size.height && pixelRatio === this.pixelRatio) return;
    this.size = { width, height };
    this.pixelRatio = pixelRatio;
    animator.invalidate();
    refresh();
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
