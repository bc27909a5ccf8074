import { isTimed } from '../effects/registry.js';
import type { Settings } from '../settings/table.js';
import type { EffectsInForce } from './effects-in-force.js';
import type { Playhead } from './playhead.js';
import { type ScrollPosition, scrollProgress } from './scroll-progress.js';
import { Timeline } from './timeline.js';

export interface TriggerInputs {
  settings: Settings;
  inForce: EffectsInForce;
  slideCount: number;
  /** By how many places the slide that shows has moved, because others have joined or left. */
  slideShift: number;
  /** `trigger-target` names an element that exists. */
  hasTarget: boolean;
  /** It is given for the `scroll` trigger only. */
  scroll?: ScrollPosition;
  /** The blocks are drawn. */
  isReady: boolean;
}

/** Builds the timeline from the settings, and moves the playhead as the trigger or script asks. */
export class Trigger {
  /** A hover or a click has played the timeline away from the whole picture, or the target has been seen. */
  isActive = false;
  /** It counts how often the trigger has gone back to its start. */
  resets = 0;
  readonly #playhead: Playhead;
  #inputs?: TriggerInputs;
  #timelineKey = '';
  #triggerKey = '';
  /** A position from script. It is kept until the next update, so that a change of effect in the same task can't undo it. */
  #pendingSeek?: number;
  /** The position that the page opened with. It is forgotten once script asks for another. */
  #initialProgress?: number = 0;

  constructor(playhead: Playhead) {
    this.#playhead = playhead;
  }

  /** The trigger that is in force. It is `manual` if there is nothing to play, or motion is reduced. */
  get kind(): Settings['trigger'] {
    const { settings, inForce } = this.#inputs ?? {};
    return !settings || inForce!.isMotionReduced || !this.#playhead.timeline.seconds
      ? 'manual'
      : settings.trigger;
  }

  update(inputs: TriggerInputs): void {
    const { settings, inForce, hasTarget, isReady } = (this.#inputs = inputs);
    const ids = inForce.effects.filter(isTimed).map(({ id }) => id);
    const loops = settings.loop && settings.trigger !== 'scroll';
    const timelineKey = [ids, settings.duration, loops, settings.end, inputs.slideCount].join(';');
    const triggerKey = [ids, settings.trigger, inForce.isMotionReduced, hasTarget].join(';');
    this.#playhead.easing = settings.easing;
    if (timelineKey !== this.#timelineKey) this.#buildTimeline(inputs, loops);
    if (triggerKey !== this.#triggerKey) this.#goToStart();
    [this.#timelineKey, this.#triggerKey] = [timelineKey, triggerKey];

    if (this.#pendingSeek !== undefined) this.#place(this.#pendingSeek);
    else if (!isReady) this.scrollTo(inputs.scroll);
    this.commitSeek();
  }

  seek(progress: number): void {
    if (!this.#inputs?.isReady) this.#initialProgress = progress;
    else if (progress !== this.#initialProgress) this.#initialProgress = undefined;
    this.#pendingSeek = progress;
    this.#place(progress);
  }

  /** Drops the pending seek. Call it once no update can overwrite that position. */
  commitSeek(): void {
    if (this.#inputs?.isReady) this.#pendingSeek = undefined;
  }

  /** Plays to one end of the timeline. If the playhead is there already, it starts from the other end. */
  run(goal: number): Promise<void> {
    const playhead = this.#playhead;
    this.#pendingSeek = this.#initialProgress = undefined;
    if (playhead.progress === goal && playhead.timeline.seconds) playhead.seek(1 - goal);
    return playhead.run(goal, this.#inputs!.settings.loop);
  }

  reset(): void {
    this.#pendingSeek = undefined;
    this.#goToStart();
  }

  /** The blocks of an intro are late, and the visitor has seen the picture. A run goes on from where that is whole. */
  skipIntro(): void {
    const playhead = this.#playhead;
    if (playhead.isRunning && playhead.moment.intro) playhead.seek(playhead.timeline.intact[0]);
  }

  /** Plays the timeline for a hover, a click or a target that comes into view, or plays it back. Returns whether it did. */
  setActive(isActive: boolean): boolean {
    const [playhead, { loop, once }] = [this.#playhead, this.#inputs!.settings];
    const { away, intact } = playhead.timeline;
    if (isActive === this.isActive || (this.isActive && once)) return false;
    this.isActive = isActive;
    if (this.kind === 'visible') playhead.run(1, loop);
    else if (isActive && loop) playhead.run(Math.ceil(away), true);
    else playhead.run(isActive ? away : intact[0], false);
    return true;
  }

  /** Scrubs the timeline for the `scroll` trigger. Returns whether the playhead has moved. */
  scrollTo(position?: ScrollPosition): boolean {
    if (!position || this.kind !== 'scroll') return false;
    const [playhead, { settings, isReady }] = [this.#playhead, this.#inputs!];
    const progress = scrollProgress(position, playhead.timeline.intact);
    const isRefused = settings.once && isReady && progress < playhead.progress;
    if (progress === playhead.progress || isRefused) return false;
    playhead.seek(progress);
    return true;
  }

  #buildTimeline({ settings, inForce, slideCount, slideShift }: TriggerInputs, loops: boolean): void {
    const playhead = this.#playhead;
    const before = playhead.timeline;
    const timeline = new Timeline(
      inForce.effects.filter(isTimed),
      [settings.duration].flat(),
      slideCount,
      loops,
      settings.end === 'last',
    );
    playhead.timeline = timeline;
    // A slideshow stays on its slide when others join or leave it.
    const [roundsBefore, rounds] = [before, timeline].map(
      ({ seconds, roundSeconds }) => seconds / roundSeconds,
    );
    if (timeline.slideCount !== before.slideCount && before.seconds)
      playhead.seek((playhead.progress * roundsBefore + slideShift) / rounds || 0);
    if (this.kind === 'visible' || this.kind === 'manual') playhead.setRepeats(loops);
  }

  #goToStart(): void {
    const { settings, inForce, hasTarget, scroll } = this.#inputs!;
    const [playhead, { kind }] = [this.#playhead, this];
    const startsWhole = inForce.isMotionReduced || kind === 'hover' || kind === 'click';
    this.isActive = false;
    this.resets++;
    playhead.stop();
    playhead.seek(startsWhole ? playhead.timeline.intact[0] : 0);
    // The clock runs only while the element is seen, so this run can be started before then.
    if (kind === 'visible' && !hasTarget) playhead.run(1, settings.loop);
    this.scrollTo(scroll);
  }

  /** With motion reduced, a page opens on the whole picture, even if its script starts the timeline elsewhere. */
  #place(progress: number): void {
    const { timeline } = this.#playhead;
    const isInitial = this.#inputs?.inForce.isMotionReduced && progress === this.#initialProgress;
    this.#playhead.seek(isInitial && !timeline.at(progress).isHome ? timeline.intact[0] : progress);
  }
}
