import type { ReactiveElement } from 'lit';
import { cornersOf, placeIn } from '../../page/corners.js';
import { TRIGGERS } from '../../page/chunks.js';
import type { DetailsReader } from '../../page/details.js';
import type { OrbitControls } from '../../page/orbit.js';
import type { PageReader } from '../../page/page-reader.js';
import { type PointerChange, PointerTracker } from '../../page/pointers.js';
import type { TriggerEvent, TriggerEvents } from '../../page/trigger-events.js';
import { readsInput } from '../../playback/effects-in-force.js';
import type { Playback } from '../../playback/playback.js';
import type { Runtime } from '../../runtime/index.js';
import type { Point } from '../../util/geometry.js';
import { warn } from '../../util/failure.js';
import { clamp } from '../../util/math.js';
import type { Button } from '../buttons.js';
import { ORBIT, SHOW } from '../chunks.js';
import type { Show } from '../show/index.js';
import type { ScriptInputs, State } from '../state.js';
import { hasOwnControls } from './controls.js';

/** What the input reads, and gives its commands to. */
interface Controlled {
  state: State;
  script: ScriptInputs;
  details: DetailsReader;
  playback: Playback;
  runtime?: Runtime;
  tellRuntime(command: (runtime: Runtime) => void): void;
  notePlayhead(): void;
}

/** Turns what the visitor does with a pointer, a key or a scroll into commands for the playback and the runtime. */
export class VisitorInput {
  readonly #pointers: PointerTracker;
  readonly #host: ReactiveElement;
  readonly #reader: PageReader;
  readonly #controller: Controlled;
  /** These three are made once their code has loaded. */
  #triggerEvents?: TriggerEvents;
  #orbit?: OrbitControls;
  #show?: Show;
  #hasAskedForShow = false;
  #wasPaused = false;

  constructor(host: ReactiveElement, reader: PageReader, controller: Controlled) {
    this.#reader = reader;
    this.#host = host;
    this.#controller = controller;
    this.#pointers = new PointerTracker(host, (change) => this.#onPointer(change));
  }

  /** Call it after each update. It listens only for what could change something that someone sees. */
  update(isActive: boolean): void {
    const { state, playback, runtime } = this.#controller;
    const { settings, inForce, page, report } = state;
    const { subject } = this.#reader;
    const root = this.#host.shadowRoot!;
    const isSeen = isActive && page.visibility.isSeen;
    const readsPointers =
      readsInput(inForce, 'pointers') ||
      readsInput(inForce, 'presses') ||
      (!inForce.isMotionReduced && (settings.sweep === 'pointer' || !!settings.tilt));
    // A pointer that tilts the view would never let it come level again.
    this.#pointers.isUnbounded = !!inForce.crossesPage && !!report.frame?.isAway && !settings.tilt;
    this.#pointers.update(isSeen && readsPointers ? subject : undefined);
    this.#orbit ??= ORBIT.module && new ORBIT.module.OrbitControls((view) => this.#setView(view));
    this.#orbit?.update({
      box: isSeen && settings.orbit ? root.querySelector<HTMLElement>('.box')! : undefined,
      view: [settings.cameraPitch, settings.cameraYaw],
      isFree: !!report.slide?.source.isModel,
      hasInertia: !inForce.isMotionReduced && !settings.paused,
    });
    const { kind, resets } = playback.trigger;
    const [target, label] = [
      page.triggerTarget,
      hasOwnControls(state) ? root.querySelector('.label')! : subject,
    ];
    this.#triggerEvents ??=
      TRIGGERS.module && new TRIGGERS.module.TriggerEvents((event) => this.#onTrigger(event));
    this.#triggerEvents?.update(
      isActive
        ? { kind, subject, target, control: target ?? page.enclosingControl, label, resets }
        : undefined,
    );
    this.#updateShow(isActive ? state : undefined);
    // A hole that the visitor's pointer has made would otherwise stay for as long as the pause.
    if (settings.paused && !this.#wasPaused && this.#pointers.wereReal) runtime?.undoPointers();
    this.#wasPaused = settings.paused;
    this.sendPointers();
  }

  /** The listeners belong to the place that the element had, so they end when it leaves. */
  stop(): void {
    this.#pointers.update();
    this.#triggerEvents?.update();
    this.#show?.update();
  }

  sendPointers(): void {
    this.#controller.runtime?.setPointers(this.#readPointers());
  }

  /** Has the next timed step start from the first pointer, or else from the middle. */
  startFromPointer(): void {
    const [point] = this.#readPointers().values();
    this.#controller.tellRuntime((runtime) => runtime.startFrom(point));
  }

  /** The buttons act through the element's own interface, as the page's would. */
  onButton(part: Button['part']): void {
    const host = this.#host as ReactiveElement &
      Record<'next' | 'previous', () => void> & { paused: boolean };
    if (part !== 'control') return host[part]();
    host.paused = !host.paused;
    if (host.paused) this.#controller.runtime?.finishTransition();
  }

  /** Undoes the visitor's turning of the view. */
  resetView(): void {
    const startView = this.#orbit?.startView;
    if (startView) this.#setView(startView);
  }

  /** The slides work without captions and swipes, so nothing waits for this code. */
  #updateShow(state?: State): void {
    const host = this.#host;
    const { kind, inputs = [] } = state?.page.content ?? {};
    const isNeeded =
      kind === 'children' && (!!host.textContent.trim() || (state!.settings.controls && inputs.length > 1));
    if (isNeeded && !this.#hasAskedForShow) {
      this.#hasAskedForShow = true;
      SHOW.retryUntilLoaded(() => host.requestUpdate());
      SHOW.load().catch(({ message }) => warn(message));
    }
    if (isNeeded && SHOW.module)
      this.#show ??= new SHOW.module.Show(host, (share) => this.#controller.runtime?.dragTransition(share));
    this.#show?.update(isNeeded ? state : undefined);
  }

  #readPointers(): Map<unknown, Point> {
    return this.#pointers.read(this.#controller.script.pointers);
  }

  #setView([cameraPitch, cameraYaw]: number[]): void {
    Object.assign(this.#host, { cameraPitch, cameraYaw });
  }

  #onPointer(change: PointerChange): void {
    const { runtime, state } = this.#controller;
    // Nothing follows the page's CSS while the picture rests, so it is read before the first block moves.
    if (change.type === 'enter') this.#host.requestUpdate();
    else if (change.type !== 'press') this.sendPointers();
    else if (!state.settings.paused) runtime?.press(change.point, 1);
  }

  #onTrigger({ type, point }: TriggerEvent): void {
    const { playback, details, runtime, state } = this.#controller;
    const { trigger } = playback;
    // A setting that was changed in the same task, such as `once`, must count for this event.
    if (this.#host.isUpdatePending) {
      this.#host.updateComplete.then(() => this.#onTrigger({ type, point }));
    } else if (type === 'scroll') {
      const position = details.readScroll(state.page.triggerTarget, state.report.status === 'ready');
      if (trigger.scrollTo(position)) this.#controller.notePlayhead();
    } else if (trigger.setActive(type === 'click' ? !trigger.isActive : type === 'enter')) {
      if (trigger.isActive) runtime?.startFrom(point && this.#placeInBox(point));
      this.#host.requestUpdate();
    }
  }

  #placeInBox(point: Point): Point {
    const { x, y } = placeIn(cornersOf(this.#host, this.#reader.subject), point);
    return { x: clamp(x) || 0, y: clamp(y) || 0 };
  }
}
