import { Listeners } from '../util/listeners.js';
import { clamp, isSameList, wrap } from '../util/math.js';

/** A drag across the whole box turns the view by this many degrees, and a key by this many. */
const DRAG_DEGREES = 143;
const KEY_DEGREES = 7.5;
/** A picture has no back worth seeing, and nothing is turned upside down. */
const MAX_DEGREES = 75;
/** A pointer that has stood still for this long is let go without a fling. */
const FLING_MS = 80;
/** How fast a flung view slows down, and the speed in degrees a second at which it stops. */
const FRICTION = 4;
const STOP_SPEED = 0.6;
/** A press that moves farther than this is a drag, and no click. */
const CLICK_PIXELS = 4;
const KEYS: Record<string, number[]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

export interface OrbitInputs {
  /** The element to drag. Without one, nothing is listened for. */
  box?: HTMLElement;
  /** The camera's pitch and yaw in degrees, as the settings have them. */
  view: number[];
  /** The view may go all the way round, as that of a model may. */
  isFree: boolean;
  hasInertia: boolean;
}

/** Turns drags and arrow keys into new values for the camera's pitch and yaw. */
export class OrbitControls {
  /** The view from before the visitor turned it. It is forgotten when the page sets a view of its own. */
  startView?: number[];
  readonly #onTurn: (view: number[]) => void;
  readonly #listeners = new Listeners();
  readonly #dragListeners = new Listeners();
  #inputs: OrbitInputs = { view: [0, 0], isFree: false, hasInertia: false };
  #flingRequest = 0;
  #hasDragged = false;

  constructor(onTurn: (view: number[]) => void) {
    this.#onTurn = onTurn;
  }

  update(inputs: OrbitInputs): void {
    const [before, { box }] = [this.#inputs, inputs];
    const isSetByPage = !isSameList(inputs.view, before.view);
    this.#inputs = inputs;
    if (isSetByPage) this.startView = undefined;
    if (isSetByPage || !box || !inputs.hasInertia) this.stopFling();
    if (box === before.box) return;
    this.#listeners.clear();
    this.#dragListeners.clear();
    if (!box) return;
    this.#listeners.on(box, 'pointerdown', this.#startDrag, {});
    this.#listeners.on(box, 'keydown', this.#turnByKey, {});
    // A slider round the element, or a link, must not take the drag for one of its own.
    this.#listeners.on(box, 'mousedown touchstart', (event) => event.stopPropagation(), { passive: true });
    this.#listeners.on(box, 'dragstart', (event) => event.preventDefault(), {});
    this.#listeners.on(box, 'click', this.#ignoreClickAfterDrag, { capture: true });
  }

  stopFling(): void {
    if (this.#flingRequest) cancelAnimationFrame(this.#flingRequest);
    this.#flingRequest = 0;
  }

  #turn(by: number[]): void {
    const { view, isFree } = this.#inputs;
    const turned = view.map((angle, axis) => {
      const limit = Math.max(MAX_DEGREES, Math.abs(angle));
      const next =
        axis && isFree ? wrap(angle + by[axis] + 180, 360) - 180 : clamp(angle + by[axis], -limit, limit);
      return Math.round(next * 100) / 100;
    });
    this.startView ??= view;
    this.#inputs = { ...this.#inputs, view: turned };
    this.#onTurn(turned);
  }

  #fling(speeds: number[], lastMs: number): void {
    this.#flingRequest = requestAnimationFrame((nowMs) => {
      const decay = Math.exp((-FRICTION * Math.max(nowMs - lastMs, 0)) / 1000);
      const slower = speeds.map((speed) => speed * decay);
      if (Math.hypot(...slower) > STOP_SPEED) this.#fling(slower, nowMs);
      this.#turn(speeds.map((speed) => (speed * (1 - decay)) / FRICTION));
    });
  }

  readonly #turnByKey = (event: KeyboardEvent): void => {
    const way = KEYS[event.key];
    if (!way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.#turn(way.map((sign) => sign * KEY_DEGREES));
  };

  readonly #ignoreClickAfterDrag = (event: MouseEvent): void => {
    if (!this.#hasDragged || !event.detail) return;
    event.preventDefault();
    event.stopPropagation();
  };

  readonly #startDrag = (start: PointerEvent): void => {
    if (start.button || !start.isPrimary) return;
    const box = this.#inputs.box!;
    const perPixel = DRAG_DEGREES / box.getBoundingClientRect().width;
    let last = start;
    let speeds = [0, 0];
    start.stopPropagation();
    this.stopFling();
    this.#hasDragged = false;
    this.#dragListeners.clear();
    this.#dragListeners.on(
      box.ownerDocument,
      'pointermove pointerup pointercancel',
      (event: PointerEvent) => {
        if (event.pointerId !== start.pointerId) return;
        const ms = event.timeStamp - last.timeStamp;
        if (event.type !== 'pointermove') {
          this.#dragListeners.clear();
          if (event.type === 'pointerup' && this.#inputs.hasInertia && ms < FLING_MS)
            this.#fling(speeds, performance.now());
          return;
        }
        const by = [event.clientY - last.clientY, event.clientX - last.clientX].map(
          (pixels) => pixels * perPixel,
        );
        speeds = by.map((angle, axis) => (speeds[axis] + (1000 * angle) / Math.max(ms, 8)) / 2);
        last = event;
        this.#hasDragged ||=
          Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_PIXELS;
        this.#turn(by);
      },
    );
  };
}
