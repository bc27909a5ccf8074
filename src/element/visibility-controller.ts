import type { ReactiveController, ReactiveElement } from 'lit';
import { IdleTimer } from '../util/idle-timer.js';
import { Listeners } from './listeners.js';

/** How near the viewport a lazy element starts to load. */
const NEAR_MARGIN = '600px';
/** A visitor who scrolls past may turn back, so an element counts as far only after this long. */
const FAR_AFTER_MS = 1000;

/** Knows whether anyone sees the element, and how: on paper, or with motion reduced. */
export class VisibilityController implements ReactiveController {
  isNear = false;
  hasBeenNear = false;
  isFar = false;
  isPrinting = false;
  prefersStill = false;
  readonly #host: ReactiveElement;
  readonly #listeners = new Listeners();
  readonly #observers = new Listeners();
  #subject?: Element;
  #isIntersecting = false;
  readonly #farTimer = new IdleTimer(FAR_AFTER_MS, () => {
    this.isFar = true;
    this.#host.requestUpdate();
  });

  /** `onPrint` must update the element at once, as the page is laid out for paper as soon as it returns. */
  constructor(
    host: ReactiveElement,
    readonly onPrint: () => void,
  ) {
    this.#host = host;
    host.addController(this);
  }

  get isSeen(): boolean {
    return this.#isIntersecting && !this.#host.ownerDocument.hidden;
  }

  /** `subject` is what has the element's box: the element itself, or its marked image. */
  update(subject: Element): void {
    const [host, listeners] = [this.#host, this.#observers];
    if (subject === this.#subject || !host.isConnected) return;
    this.#subject = subject;
    listeners.clear();
    const watch = (rootMargin: string, note: (isIntersecting: boolean) => void): void => {
      const onChange = (entries: IntersectionObserverEntry[]): void => {
        note(entries.pop()!.isIntersecting);
        host.requestUpdate();
      };
      listeners
        .keep(
          new IntersectionObserver(onChange, {
            rootMargin,
            scrollMargin: rootMargin,
          } as IntersectionObserverInit),
        )
        .observe(subject);
    };
    watch(NEAR_MARGIN, (isNear) => {
      this.isNear = isNear;
      this.hasBeenNear ||= isNear;
      this.isFar = false;
      this.#farTimer.stop();
      if (!isNear && this.hasBeenNear) this.#farTimer.restart();
    });
    watch('0px', (isIntersecting) => (this.#isIntersecting = isIntersecting));
  }

  hostConnected(): void {
    const [host, listeners] = [this.#host, this.#listeners];
    listeners.on(host.ownerDocument, 'visibilitychange', () => host.requestUpdate());

    const onPrint = (event: MediaQueryListEvent): void => {
      this.isPrinting = event.matches ?? event.type === 'beforeprint';
      this.onPrint();
    };
    listeners.on(window, 'beforeprint afterprint', onPrint);
    listeners.on(matchMedia('print'), 'change', onPrint);

    // The answer is kept, because reading a query again can swallow its change event.
    const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
    this.prefersStill = reducedMotion.matches;
    listeners.on(reducedMotion, 'change', ({ matches }: MediaQueryListEvent) => {
      this.prefersStill = matches;
      host.requestUpdate();
    });
  }

  hostDisconnected(): void {
    this.#listeners.clear();
    this.#observers.clear();
    this.#subject = undefined;
    this.#farTimer.stop();
  }
}
