import { IdleTimer } from '../util/idle-timer.js';
import { Listeners } from '../util/listeners.js';

/** A lazy element starts to load this near the viewport, also in a box that scrolls. */
export const NEAR_VIEW = { rootMargin: '600px', scrollMargin: '600px' } as IntersectionObserverInit;
/** A visitor who scrolls past may turn back, so an element counts as far away only after this long. */
const FAR_AFTER_MS = 1000;
/** No event tells that an ancestor's opacity has changed, so a hidden element in the viewport checks this often. */
const HIDDEN_POLL_MS = 100;

export interface Visibility {
  /** `away` is out of the margin round the viewport, and `far` has been so for a while after it was near. */
  distance: 'near' | 'away' | 'far';
  /** It is in the viewport of a tab that shows, and no CSS hides it. */
  isSeen: boolean;
  isPrinting: boolean;
  prefersReducedMotion: boolean;
  prefersDark: boolean;
}

/** Knows whether anyone sees an element, and how: on paper, with motion reduced, or in dark mode. */
export class VisibilityWatcher {
  readonly #onChange: (isUrgent?: boolean) => void;
  readonly #listeners = new Listeners();
  readonly #farTimer = new IdleTimer(FAR_AFTER_MS, () => this.#set({ distance: 'far' }));
  readonly #pollTimer = new IdleTimer(HIDDEN_POLL_MS, () =>
    this.hasChanged ? this.#onChange() : this.#pollTimer.restart(),
  );
  #subject?: Element;
  #isInViewport = false;
  state: Visibility = {
    distance: 'away',
    isSeen: false,
    isPrinting: false,
    prefersReducedMotion: false,
    prefersDark: false,
  };

  /** A change is urgent if the page is laid out for paper as soon as `onChange` returns. */
  constructor(onChange: (isUrgent?: boolean) => void) {
    this.#onChange = onChange;
  }

  get hasChanged(): boolean {
    return this.#isSeen !== this.state.isSeen;
  }

  read(): Visibility {
    if (this.hasChanged) this.state = { ...this.state, isSeen: this.#isSeen };
    if (this.#isInViewport && !this.state.isSeen && !this.#subject?.ownerDocument.hidden)
      this.#pollTimer.restart();
    else this.#pollTimer.stop();
    return this.state;
  }

  start(subject: Element): void {
    const listeners = this.#listeners;
    const observe = (onChange: (isIntersecting: boolean) => void, options?: IntersectionObserverInit): void =>
      listeners
        .keep(new IntersectionObserver((entries) => onChange(entries.pop()!.isIntersecting), options))
        .observe(subject);
    this.#subject = subject;
    observe((isNear) => {
      if (isNear) this.#farTimer.stop();
      else if (this.state.distance !== 'away') this.#farTimer.restart();
      this.#set({ distance: isNear ? 'near' : 'away' });
    }, NEAR_VIEW);
    observe((isInViewport) => {
      this.#isInViewport = isInViewport;
      this.#onChange();
    });
    listeners.on(subject.ownerDocument, 'visibilitychange fullscreenchange', () => this.#onChange());

    const onPrint = (event: MediaQueryListEvent): void =>
      this.#set({ isPrinting: event.matches ?? event.type === 'beforeprint' }, true);
    listeners.on(window, 'beforeprint afterprint', onPrint);
    listeners.on(matchMedia('print'), 'change', onPrint);
    this.#follow('prefersReducedMotion', '(prefers-reduced-motion: reduce)');
    this.#follow('prefersDark', '(prefers-color-scheme: dark)');
  }

  stop(): void {
    this.#listeners.clear();
    this.#farTimer.stop();
    this.#pollTimer.stop();
    this.#subject = undefined;
  }

  get #isSeen(): boolean {
    const subject = this.#subject;
    if (!subject || !this.#isInViewport || subject.ownerDocument.hidden) return false;
    return subject.checkVisibility?.({ checkOpacity: true, checkVisibilityCSS: true }) ?? true;
  }

  #set(change: Partial<Visibility>, isUrgent = false): void {
    this.state = { ...this.state, ...change };
    this.#onChange(isUrgent);
  }

  /** The answer is kept, because reading a query again can swallow its change event. */
  #follow(name: keyof Visibility, query: string): void {
    const list = matchMedia(query);
    this.state = { ...this.state, [name]: list.matches };
    this.#listeners.on(list, 'change', ({ matches }: MediaQueryListEvent) => this.#set({ [name]: matches }));
  }
}
