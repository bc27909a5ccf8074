import type { ReactiveController, ReactiveElement } from 'lit';
import type { Definition } from '../effects/index.js';
import type { Playback } from '../playback/playback.js';
import { Timeline } from '../playback/timeline.js';
import { Listeners } from './listeners.js';
import { scrollerOf, scrollProgress } from './scroll.js';
import type { Settings } from './settings.js';

export interface TriggerInputs {
  settings: Settings;
  timed: Definition[];
  sourceCount: number;
  isStill: boolean;
  isReady: boolean;
}

/** Keeps the timeline in step with the settings, and plays it as `trigger` says. */
export class TriggerController implements ReactiveController {
  /** Hover or click has played the timeline away from the intact picture. */
  isAway = false;
  readonly #host: ReactiveElement;
  readonly #getBox: () => HTMLElement;
  readonly #playback: Playback;
  readonly #onSeek: () => void;
  readonly #listeners = new Listeners();
  #inputs!: TriggerInputs;
  #timelineKey = '';
  #armedKey = '';
  #listeningTo?: string;
  #sourceCount = 1;
  #firstScrollTop?: number;
  /** A position that script has asked for. It outlasts whatever else changes before it is drawn. */
  #sought?: number;

  constructor(host: ReactiveElement, getBox: () => HTMLElement, playback: Playback, onSeek: () => void) {
    this.#host = host;
    this.#getBox = getBox;
    this.#playback = playback;
    this.#onSeek = onSeek;
    host.addController(this);
  }

  /** The link or button round the element takes the focus for it. */
  get control(): Element | null {
    return this.#host.closest('a[href], button');
  }

  /** The trigger that is in force, if there is anything for it to play. */
  get kind(): Settings['trigger'] {
    const { settings, isStill } = this.#inputs;
    return isStill || !this.#playback.timeline.seconds ? 'manual' : settings.trigger;
  }

  hostDisconnected(): void {
    this.#listeners.clear();
    this.#listeningTo = undefined;
  }

  update(inputs: TriggerInputs): void {
    const { settings, timed, sourceCount, isStill, isReady } = (this.#inputs = inputs);
    const playback = this.#playback;
    const loops = settings.loop && settings.trigger !== 'scroll';
    const ids = timed.map(({ id }) => id);
    const timelineKey = [ids, settings.duration, loops, sourceCount].join(';');
    if (timelineKey !== this.#timelineKey) {
      const before = playback.timeline;
      playback.timeline = new Timeline(timed, [settings.duration].flat(), sourceCount, loops);
      // Sources that join a slideshow add to its end.
      if (sourceCount !== this.#sourceCount && before.seconds)
        playback.seek((playback.progress * before.seconds) / playback.timeline.seconds || 0);
      if (this.kind === 'visible' || this.kind === 'manual') playback.repeat(loops);
      this.#timelineKey = timelineKey;
      this.#sourceCount = sourceCount;
    }
    const armedKey = [ids, settings.trigger, isStill].join(';');
    if (armedKey !== this.#armedKey) this.#arm();
    this.#armedKey = armedKey;
    if (this.#host.isConnected && this.#host.hasUpdated && this.kind !== this.#listeningTo) this.#listen();

    if (this.#sought !== undefined) playback.seek(this.#sought);
    else if (!isReady) this.#scrub();
    if (isReady) this.#sought = undefined;
  }

  seek(progress: number): void {
    this.#sought = progress;
    this.#playback.seek(progress);
    this.#onSeek();
  }

  /** Plays to an end; from the other one, if it is there already. */
  run(goal: number): Promise<void> {
    const playback = this.#playback;
    this.#sought = undefined;
    if (playback.progress === goal && playback.timeline.seconds) playback.seek(1 - goal);
    return playback.run(goal, this.#inputs.settings.loop);
  }

  reset(): void {
    this.#sought = undefined;
    this.#arm();
  }

  readonly #scrub = (): void => {
    const [host, playback] = [this.#host, this.#playback];
    if (this.kind !== 'scroll' || !host.isConnected) return;
    const scroller = scrollerOf(host);
    // Browsers restore the scroll position while the page loads.
    if (!this.#inputs.isReady && host.ownerDocument.readyState !== 'complete')
      this.#firstScrollTop = undefined;
    this.#firstScrollTop ??= scroller.scrollTop;
    const progress = scrollProgress(host, scroller, this.#firstScrollTop, playback.timeline.intact);
    if (progress === playback.progress) return;
    playback.seek(progress);
    this.#onSeek();
  };

  /** The clock runs only while the element is seen, so `visible` can start its run at once. */
  #arm(): void {
    const { settings, isStill } = this.#inputs;
    const [playback, kind] = [this.#playback, this.kind];
    this.isAway = false;
    playback.stop();
    playback.seek(isStill || kind === 'hover' || kind === 'click' ? playback.timeline.intact[0] : 0);
    if (kind === 'visible') playback.run(1, settings.loop);
    this.#scrub();
  }

  #turn(isAway: boolean): void {
    const playback = this.#playback;
    const { away, intact } = playback.timeline;
    if (isAway === this.isAway) return;
    this.isAway = isAway;
    if (isAway && this.#inputs.settings.loop) playback.run(Math.ceil(away), true);
    else playback.run(isAway ? away : intact[0], false);
    this.#host.requestUpdate();
  }

  #listen(): void {
    const [host, box, listeners] = [this.#host, this.#getBox(), this.#listeners];
    const kind = (this.#listeningTo = this.kind);
    listeners.clear();
    if (kind === 'hover') {
      const focusable = this.control ?? box;
      let isHovered = false;
      const onChange = ({ type }: Event): void => {
        if (type.startsWith('pointer')) isHovered = type === 'pointerenter';
        // A click focuses too, but must not hold the blocks away once the pointer has left.
        this.#turn(isHovered || (type !== 'blur' && focusable.matches(':focus-visible')));
      };
      listeners.on(host, 'pointerenter pointerleave', onChange, {});
      listeners.on(focusable, 'focus blur', onChange, {});
    } else if (kind === 'click') {
      const onKey = (event: KeyboardEvent): void => {
        if (event.key !== 'Enter' && event.key !== ' ') return;
        event.preventDefault();
        if (!event.repeat) host.click();
      };
      listeners.on(this.control ?? host, 'click', () => this.#turn(!this.isAway), {});
      listeners.on(box, 'keydown', onKey, {});
    } else if (kind === 'scroll') {
      // A scroll within a shadow tree is not heard outside it.
      for (const target of new Set([window, host.getRootNode(), scrollerOf(host)]))
        listeners.on(target, 'scroll', this.#scrub);
      listeners.on(window, 'resize load', this.#scrub);
      this.#scrub();
    }
  }
}
