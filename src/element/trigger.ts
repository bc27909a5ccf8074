import { FullPlayer } from '../effects/full-player.js';
import { Playback } from '../effects/playback.js';
import { TIMED_EFFECTS, type TimedEffect } from '../effects/settings.js';
import { Timeline } from '../effects/timeline.js';
import type { Engine } from './engine.js';
import { Listeners } from './listeners.js';
import { scrollerOf, scrollProgress } from './scroll.js';

/** Keeps the timeline in step with the settings, and plays it as `trigger` says. */
export class Trigger {
  /** Hover or click has played the timeline away from the intact picture. */
  isAway = false;
  readonly playback: Playback;
  readonly player: FullPlayer;
  readonly #engine: Engine;
  readonly #listeners = new Listeners();
  #timelineKey = '';
  #armedKey = '';
  #listeningKey = '';
  #sources = 1;
  #firstScrollTop?: number;

  constructor(engine: Engine) {
    this.#engine = engine;
    this.playback = new Playback(engine.emit);
    this.player = engine.player = new FullPlayer(engine.player, this.playback);
  }

  /** The link or button round the element takes the focus for it. */
  get control(): Element | null {
    return this.#engine.host.closest('a[href], button');
  }

  /** The trigger that is in force, if there is anything for it to play. */
  get kind(): string {
    const { settings, isStill } = this.#engine;
    const { playback } = this;
    return isStill || !playback.timeline.seconds ? 'manual' : settings.trigger;
  }

  /** The timeline has blocks away from home. */
  get isScattered(): boolean {
    return !this.playback.timeline.at(this.playback.progress).isHome;
  }

  update(): void {
    const { settings, effects, stage, isStill, isActive } = this.#engine;
    const { playback } = this;
    const timed = effects.filter((effect) => TIMED_EFFECTS.includes(effect as TimedEffect)) as TimedEffect[];
    const loops = settings.loop && settings.trigger !== 'scroll';
    const sources = stage.shown.length || 1;
    const timelineKey = [timed, settings.duration, loops, sources].join(';');
    if (timelineKey !== this.#timelineKey) {
      const before = playback.timeline;
      playback.timeline = new Timeline(timed, [settings.duration].flat(), sources, loops);
      // Sources that join a slideshow add to its end.
      if (sources !== this.#sources && before.seconds)
        playback.seek((playback.progress * before.seconds) / playback.timeline.seconds || 0);
      if (this.kind === 'visible' || this.kind === 'manual') playback.repeat(loops);
      this.#timelineKey = timelineKey;
      this.#sources = sources;
    }
    const armedKey = [timed, settings.trigger, isStill].join(';');
    if (armedKey !== this.#armedKey) this.arm();
    this.#armedKey = armedKey;
    const listeningKey = isActive ? this.kind + this.#engine.connections : '';
    if (listeningKey !== this.#listeningKey) this.#listen();
    this.#listeningKey = listeningKey;

    // A position that script asked for outlasts whatever else changes before it is drawn.
    if (this.#engine.isSeeking) playback.seek(this.#engine.sought);
    else if (isActive && stage.status !== 'ready') this.#scrub();
  }

  /** Plays to an end; from the other one, if it is there already. */
  run(goal: number): Promise<void> {
    const { playback } = this;
    const { settings, stage } = this.#engine;
    this.#engine.isSeeking = false;
    if (playback.progress === goal && playback.timeline.seconds) playback.seek(1 - goal);
    const run = playback.run(goal, settings.loop);
    if (!stage.isBusy && stage.status !== 'ready') playback.interrupt();
    return run;
  }

  readonly #scrub = (): void => {
    const { host, animator, stage } = this.#engine;
    const { playback } = this;
    if (this.kind !== 'scroll') return;
    const scroller = scrollerOf(host);
    // Browsers restore the scroll position while the page loads.
    if (stage.status !== 'ready' && host.ownerDocument.readyState !== 'complete')
      this.#firstScrollTop = undefined;
    this.#firstScrollTop ??= scroller.scrollTop;
    const progress = scrollProgress(host, scroller, this.#firstScrollTop, playback.timeline.intact);
    if (progress === playback.progress) return;
    playback.seek(progress);
    this.player.stir();
    animator.invalidate();
  };

  /** The clock runs only while the element is seen, so `visible` can start its run at once. */
  arm(): void {
    const { settings, isStill, isActive } = this.#engine;
    const { playback } = this;
    const { kind } = this;
    this.isAway = false;
    playback.stop();
    playback.seek(isStill || kind === 'hover' || kind === 'click' ? playback.timeline.intact[0] : 0);
    if (kind === 'visible') playback.run(1, settings.loop);
    if (isActive) this.#scrub();
  }

  #turn(isAway: boolean): void {
    const { settings, refresh } = this.#engine;
    const { playback } = this;
    const { away, intact } = playback.timeline;
    if (isAway === this.isAway) return;
    this.isAway = isAway;
    if (isAway && settings.loop) playback.run(Math.ceil(away), true);
    else playback.run(isAway ? away : intact[0], false);
    refresh();
  }

  #listen(): void {
    const { host, box, isActive } = this.#engine;
    const listeners = this.#listeners;
    const kind = isActive && this.kind;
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
