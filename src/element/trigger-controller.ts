import type { ReactiveController, ReactiveElement } from 'lit';
import type { Definition } from '../effects/index.js';
import type { Playback } from '../playback/playback.js';
import { type Moment, Timeline } from '../playback/timeline.js';
import { warn } from '../util/failure.js';
import type { Point } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { Listeners } from './listeners.js';
import { scrolledBy, scrollerOf, scrollProgress, sectionOf } from './scroll.js';
import type { Settings } from './settings.js';

export interface TriggerInputs {
  settings: Settings;
  /** What has the element's box: the element itself, or its marked image. */
  subject: HTMLElement;
  timed: Definition[];
  sourceCount: number;
  /** How many places the current slide has moved up, as others have joined or left. */
  sourceShift: number;
  isStill: boolean;
  isReady: boolean;
}

interface TriggerHooks {
  readMoment(): Moment;
  onSeek(): void;
  /** A hover or a click is about to play the timeline. A pointer's comes with its place in the viewport. */
  onTurn(point?: Point): void;
}

/** Keeps the timeline in step with the settings, and plays it as `trigger` says. */
export class TriggerController implements ReactiveController {
  /** The trigger has played the timeline away from the intact picture. */
  isAway = false;
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #playback: Playback;
  readonly #hooks: TriggerHooks;
  readonly #listeners = new Listeners();
  #inputs!: TriggerInputs;
  #timelineKey = '';
  #armedKey = '';
  #listeningTo: unknown[] = [];
  #target: Element | null = null;
  #missingTarget = '';
  #firstScrolled?: number;
  #updatedStretch: unknown[] = [];
  /** A position that script has asked for. It outlasts whatever else changes before it is drawn. */
  #sought?: number;
  /** The position that script opened the page with, until it asks for another. */
  #opening?: number = 0;

  constructor(host: ReactiveElement, getBox: () => HTMLElement, playback: Playback, hooks: TriggerHooks) {
    this.#host = host;
    this.#getBox = getBox;
    this.#playback = playback;
    this.#hooks = hooks;
    host.addController(this);
  }

  /** The target, or the link or button round the element, takes the focus for it. */
  get control(): Element | null {
    return this.#target ?? this.#inputs.subject.closest('a[href], button');
  }

  /** The trigger that is in force, if there is anything for it to play. */
  get kind(): Settings['trigger'] {
    const { settings, isStill } = this.#inputs;
    return isStill || !this.#playback.timeline.seconds ? 'manual' : settings.trigger;
  }

  hostDisconnected(): void {
    this.#listeners.clear();
    this.#listeningTo = [];
  }

  update(inputs: TriggerInputs): void {
    const { settings, timed, sourceCount, sourceShift, isStill, isReady } = (this.#inputs = inputs);
    const playback = this.#playback;
    const loops = settings.loop && settings.trigger !== 'scroll';
    const ids = timed.map(({ id }) => id);
    const timelineKey = [ids, settings.duration, loops, sourceCount].join(';');
    if (timelineKey !== this.#timelineKey) {
      const before = playback.timeline;
      playback.timeline = new Timeline(timed, [settings.duration].flat(), sourceCount, loops);
      // A show stays on its slide when others join or leave it.
      const { sources } = playback.timeline;
      if (sources !== before.sources && before.seconds)
        playback.seek((playback.progress * before.sources + sourceShift) / sources);
      if (this.kind === 'visible' || this.kind === 'manual') playback.repeat(loops);
      this.#timelineKey = timelineKey;
    }
    this.#findTarget();
    const armedKey = [ids, settings.trigger, isStill, !this.#target].join(';');
    if (armedKey !== this.#armedKey) this.#arm();
    this.#armedKey = armedKey;
    if (
      this.#host.isConnected &&
      this.#host.hasUpdated &&
      !isSameList([this.kind, this.#target, inputs.subject], this.#listeningTo)
    )
      this.#listen();

    if (this.#sought !== undefined) this.#place(this.#sought);
    else if (!isReady) this.#scrub();
    if (isReady) this.#sought = undefined;
    this.#updatedStretch = this.#stretch;
  }

  seek(progress: number): void {
    if (!this.#inputs?.isReady) this.#opening = progress;
    else if (progress !== this.#opening) this.#opening = undefined;
    this.#sought = progress;
    this.#place(progress);
    this.#noteSeek();
    queueMicrotask(() => this.catchUp());
  }

  /** With no update to come, there is nothing for a position to outlast. */
  catchUp(): void {
    if (this.#inputs?.isReady && !this.#host.isUpdatePending) this.#sought = undefined;
  }

  /** Plays to an end; from the other one, if it is there already. */
  run(goal: number): Promise<void> {
    const playback = this.#playback;
    this.#sought = this.#opening = undefined;
    if (playback.progress === goal && playback.timeline.seconds) playback.seek(1 - goal);
    return playback.run(goal, this.#inputs.settings.loop);
  }

  reset(): void {
    this.#sought = undefined;
    this.#arm();
  }

  /** With motion reduced, a page opens on the picture, even if its script starts the timeline from dust. */
  #place(progress: number): void {
    const { timeline } = this.#playback;
    const isWithheld = this.#inputs?.isStill && progress === this.#opening && !timeline.at(progress).isHome;
    this.#playback.seek(isWithheld ? timeline.intact[0] : progress);
  }

  #findTarget(): void {
    const { ownerDocument } = this.#host;
    const id = this.#inputs.settings.triggerTarget.trim().replace(/^#/, '');
    const root = this.#host.getRootNode() as Partial<Document>;
    this.#target = id ? (root.getElementById?.(id) ?? ownerDocument.getElementById(id)) : null;
    if (!id || this.#target || id === this.#missingTarget) return;
    // Until then, the target may yet be parsed.
    if (!this.#inputs.isReady || ownerDocument.readyState !== 'complete') return;
    this.#missingTarget = id;
    warn(`trigger-target ignores "${id.slice(0, 80)}", as no element has that id.`);
  }

  readonly #scrub = (): void => {
    const [host, playback] = [this.#inputs.subject, this.#playback];
    if (this.kind !== 'scroll' || !host.isConnected) return;
    const { settings, isReady } = this.#inputs;
    // A target may be the very box that scrolls the element.
    const subject = !this.#target || this.#target === scrollerOf(host).box ? host : this.#target;
    const scroller = scrollerOf(subject);
    const section = sectionOf(subject, scroller) ?? this.#target;
    // Browsers restore the scroll position while the page loads.
    if (!isReady && host.ownerDocument.readyState !== 'complete') this.#firstScrolled = undefined;
    this.#firstScrolled ??= scrolledBy(scroller);
    const progress = scrollProgress(
      section ?? host,
      !!section,
      scroller,
      this.#firstScrolled,
      playback.timeline.intact,
    );
    if (progress === playback.progress || (settings.once && isReady && progress < playback.progress)) return;
    playback.seek(progress);
    this.#noteSeek();
  };

  /** A tween or a scroll seeks in every frame, which mostly changes nothing but that frame. */
  #noteSeek(): void {
    this.#hooks.onSeek();
    if (!this.#inputs?.isReady || !isSameList(this.#stretch, this.#updatedStretch))
      this.#host.requestUpdate();
  }

  /** What the rest of the element makes of the position: which slides show, and whether the picture is whole. */
  get #stretch(): unknown[] {
    const { source, change, isHome } = this.#hooks.readMoment();
    return [source, !change, Math.round(change), isHome];
  }

  /** The clock runs only while the element is seen, so `visible` can start its run at once, unless it has a target. */
  #arm(): void {
    const { settings, isStill } = this.#inputs;
    const [playback, kind] = [this.#playback, this.kind];
    this.isAway = false;
    playback.stop();
    playback.seek(isStill || kind === 'hover' || kind === 'click' ? playback.timeline.intact[0] : 0);
    if (kind === 'visible' && !this.#target) playback.run(1, settings.loop);
    // An observer tells of a target that is in view already only when it is new.
    if (kind === 'visible') this.#listeningTo = [];
    this.#scrub();
  }

  #turn(isAway: boolean, event: Event): void {
    const playback = this.#playback;
    const { away, intact } = playback.timeline;
    if (isAway === this.isAway || (this.isAway && this.#inputs.settings.once)) return;
    const { type, detail, clientX: x, clientY: y } = event as PointerEvent;
    // A click that a key has made has no place.
    if (isAway)
      this.#hooks.onTurn(type === 'pointerenter' || (type === 'click' && detail) ? { x, y } : undefined);
    this.isAway = isAway;
    if (isAway && this.#inputs.settings.loop) playback.run(Math.ceil(away), true);
    else playback.run(isAway ? away : intact[0], false);
    this.#host.requestUpdate();
  }

  #listen(): void {
    const [host, box, listeners] = [this.#inputs.subject, this.#getBox(), this.#listeners];
    const [kind, target] = [this.kind, this.#target];
    this.#listeningTo = [kind, target, host];
    listeners.clear();
    if (kind === 'hover') {
      const focusable = this.control ?? box;
      let isHovered = false;
      const onChange = (event: Event): void => {
        const { type } = event;
        if (type.startsWith('pointer')) isHovered = type === 'pointerenter';
        // A click focuses too, but must not hold the blocks away once the pointer has left.
        const hasFocus = focusable.matches(':focus-visible') || !!focusable.querySelector(':focus-visible');
        this.#turn(isHovered || (type !== 'focusout' && hasFocus), event);
      };
      listeners.on(target ?? host, 'pointerenter pointerleave', onChange, {});
      listeners.on(focusable, 'focusin focusout', onChange, {});
    } else if (kind === 'click') {
      const onKey = (event: KeyboardEvent): void => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        if (!event.repeat) host.click();
      };
      listeners.on(this.control ?? host, 'click', (event) => this.#turn(!this.isAway, event), {});
      listeners.on(box, 'keydown', onKey, {});
    } else if (kind === 'visible' && target) {
      const observer = new IntersectionObserver((entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting) || this.isAway) return;
        this.isAway = true;
        this.#playback.run(1, this.#inputs.settings.loop);
        this.#host.requestUpdate();
      });
      listeners.keep(observer).observe(target);
    } else if (kind === 'scroll') {
      // A scroll within a shadow tree is not heard outside it.
      for (const root of new Set([window, (target ?? host).getRootNode(), scrollerOf(target ?? host).box]))
        listeners.on(root, 'scroll', this.#scrub);
      listeners.on(window, 'resize load', this.#scrub);
      this.#scrub();
    }
  }
}
