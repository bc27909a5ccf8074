import type { ReactiveController, ReactiveElement } from 'lit';
import type { Orbit } from '../playback/orbit.js';
import { Listeners } from './listeners.js';

/** A drag across the whole box turns the view this far, and a key this far, in radians. */
const DRAG_ANGLE = 2.5;
const KEY_ANGLE = 0.13;
/** A pointer that has stood still for this long is let go without a fling. */
const FLING_MS = 80;
const KEYS: Record<string, number[]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Turns drags and arrow keys into turns of the view. */
export class OrbitController implements ReactiveController {
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #orbit: Orbit;
  readonly #onTurn: () => void;
  readonly #listeners = new Listeners();
  readonly #dragListeners = new Listeners();
  #isOn = false;
  #hasInertia = false;

  constructor(host: ReactiveElement, getBox: () => HTMLElement, orbit: Orbit, onTurn: () => void) {
    this.#host = host;
    this.#getBox = getBox;
    this.#orbit = orbit;
    this.#onTurn = onTurn;
    host.addController(this);
  }

  hostDisconnected(): void {
    this.update(false, false);
  }

  update(matters: boolean, hasInertia: boolean): void {
    const isOn = matters && this.#host.isConnected;
    this.#hasInertia = hasInertia;
    if (isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.#listeners.clear();
    this.#dragListeners.clear();
    if (!isOn) return;
    this.#listeners.on(this.#getBox(), 'pointerdown', this.#startDrag);
    this.#listeners.on(this.#getBox(), 'keydown', this.#turnByKey, {});
  }

  readonly #turnByKey = (event: KeyboardEvent): void => {
    const way = KEYS[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#orbit.turn(way.map((sign) => sign * KEY_ANGLE));
    this.#onTurn();
  };

  readonly #startDrag = (start: PointerEvent): void => {
    if (start.button || !start.isPrimary) return;
    const perPixel = DRAG_ANGLE / this.#getBox().getBoundingClientRect().width;
    let last = start;
    let speeds = [0, 0];
    this.#orbit.fling(speeds);
    this.#dragListeners.clear();
    this.#dragListeners.on(
      this.#host.ownerDocument,
      'pointermove pointerup pointercancel',
      (event: PointerEvent) => {
        if (event.pointerId !== start.pointerId) return;
        const ms = event.timeStamp - last.timeStamp;
        if (event.type === 'pointermove') {
          const by = [event.clientY - last.clientY, event.clientX - last.clientX].map(
            (pixels) => pixels * perPixel,
          );
          speeds = by.map((angle, axis) => (speeds[axis] + (1000 * angle) / Math.max(ms, 8)) / 2);
          last = event;
          this.#orbit.turn(by);
        } else {
          this.#dragListeners.clear();
          if (event.type === 'pointerup' && this.#hasInertia && ms < FLING_MS) this.#orbit.fling(speeds);
        }
        this.#onTurn();
      },
    );
  };
}
