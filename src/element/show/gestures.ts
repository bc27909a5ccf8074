import { Listeners } from '../../util/listeners.js';
import { clamp } from '../../util/math.js';
import type { State } from '../state.js';
import { hasTransition } from './transition.js';

/** A press becomes a swipe once it has moved this far sideways, in CSS pixels. */
const SWIPE_PIXELS = 10;
/** A swipe changes the slide if it has crossed this share of the box, or ends this fast, in pixels a millisecond. */
const [FAR_ENOUGH, FAST_ENOUGH] = [0.2, 0.4];
/** A finger that has stood still for this long is let go without a fling. */
const FLING_MS = 80;
/** A transition that reached either end would be over while the finger is still down. */
const [LEAST_SHARE, MOST_SHARE] = [0.001, 0.999];

type Host = Element &
  Record<'next' | 'previous', () => Promise<void>> & { goTo(index: number): Promise<void> };

/** Changes slides on a sideways swipe and on the arrow keys. It acts through the element's own interface. */
export class Gestures {
  readonly #host: Host;
  readonly #drag: (share?: number) => void;
  readonly #listeners = new Listeners();
  readonly #swipeListeners = new Listeners();
  #state?: State;
  #hasSwiped = false;

  constructor(host: Element, drag: (share?: number) => void) {
    this.#host = host as Host;
    this.#drag = drag;
  }

  /** Without a state, it stops listening. */
  update(state?: State): void {
    const [root, listeners, wasListening] = [this.#host.shadowRoot!, this.#listeners, !!this.#state];
    this.#state = state;
    if (wasListening === !!state) return;
    listeners.clear();
    this.#swipeListeners.clear();
    this.#drag();
    if (!state) return;
    listeners.on(root, 'keydown', this.#onKey, {});
    listeners.on(root, 'pointerdown', this.#onPress, {});
    listeners.on(root, 'dragstart', (event) => event.preventDefault(), {});
    listeners.on(root, 'click', this.#ignoreClickAfterSwipe, { capture: true });
  }

  #move(direction: number): void {
    this.#host[direction > 0 ? 'next' : 'previous']();
  }

  readonly #onKey = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented;
    if (!direction || isTaken || target.matches('video, input, select, textarea, [contenteditable]')) return;
    event.preventDefault();
    // A slide's link is about to be hidden, and would lose the focus.
    if (this.#host.contains(target))
      this.#host
        .shadowRoot!.querySelector<HTMLElement>(direction > 0 ? '[part=next]' : '[part=previous]')
        ?.focus();
    this.#move(direction);
  };

  readonly #ignoreClickAfterSwipe = (event: MouseEvent): void => {
    if (!this.#hasSwiped || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  };

  readonly #onPress = (start: PointerEvent): void => {
    const { settings, inForce, report, slides } = this.#state!;
    this.#hasSwiped = false;
    const isOnControl = (start.target as Element).matches('button[part], video[controls]');
    if (start.button || !start.isPrimary || settings.orbit || isOnControl) return;
    // Where slides change at once, they do so when the finger lifts.
    const follows =
      hasTransition(inForce) && report.status === 'ready' && !settings.paused && !inForce.isMotionReduced;
    const { width } = this.#host.getBoundingClientRect();
    let [last, direction, speed, origin] = [start, 0, 0, slides.target];
    const shareAt = ({ clientX }: PointerEvent): number => ((start.clientX - clientX) * direction) / width;

    const onMove = (event: PointerEvent): void => {
      const [across, down] = [start.clientX - event.clientX, start.clientY - event.clientY];
      if (!direction && Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(down))) {
        [direction, origin, this.#hasSwiped] = [Math.sign(across), this.#state!.slides.target, true];
        if (follows) this.#move(direction);
      }
      speed = ((last.clientX - event.clientX) * direction) / Math.max(event.timeStamp - last.timeStamp, 8);
      last = event;
      if (!direction) return;
      // A mouse would select the words of the slide.
      if (event.pointerType === 'mouse') getSelection()?.removeAllRanges();
      if (follows) this.#drag(clamp(shareAt(event), LEAST_SHARE, MOST_SHARE));
    };
    const onEnd = ({ type, timeStamp }: PointerEvent): void => {
      const isFlung = timeStamp - last.timeStamp < FLING_MS && speed > FAST_ENOUGH;
      const changes = type === 'pointerup' && (isFlung || shareAt(last) > FAR_ENOUGH);
      this.#swipeListeners.clear();
      this.#drag();
      if (direction && changes && !follows) this.#move(direction);
      if (direction && !changes && follows) this.#host.goTo(origin);
    };
    this.#swipeListeners.clear();
    this.#swipeListeners.on(
      this.#host.ownerDocument,
      'pointermove pointerup pointercancel',
      (event: PointerEvent) =>
        event.pointerId === start.pointerId && (event.type === 'pointermove' ? onMove : onEnd)(event),
    );
  };
}
