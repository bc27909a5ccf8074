import type { Settings } from '../settings/table.js';
import { type EffectsInForce, slideEffectOf } from './effects-in-force.js';
import { type PlaybackListener, Playhead } from './playhead.js';
import type { ScrollPosition } from './scroll-progress.js';
import type { Slides, SlideStatus } from './slides.js';
import { Trigger } from './trigger.js';

export interface PlaybackInputs {
  settings: Settings;
  inForce: EffectsInForce;
  slides: SlideStatus[];
  /** The id of the slide that is on screen, if any is. */
  shownId: unknown;
  /** There will be no blocks to wait for, so the target shows at once. */
  isPlain: boolean;
  hasTriggerTarget: boolean;
  scroll?: ScrollPosition;
  isReady: boolean;
}

/** The part of an element's motion that works without blocks: its slides, its timeline and what plays that. */
export class Playback {
  readonly playhead: Playhead;
  readonly trigger: Trigger;
  readonly slides: Slides;
  #wasPaused?: boolean;

  constructor(slides: Slides, emit: PlaybackListener) {
    this.playhead = new Playhead(emit);
    this.trigger = new Trigger(this.playhead);
    this.slides = slides;
  }

  /** The timeline goes through several slides. */
  get isSlideshow(): boolean {
    return this.playhead.timeline.slideCount > 1;
  }

  update(inputs: PlaybackInputs): void {
    const { settings, inForce, shownId, hasTriggerTarget: hasTarget, scroll, isReady } = inputs;
    const { slides, playhead } = this;
    const slideShift = slides.setList(inputs.slides, !!slideEffectOf(inForce));
    this.trigger.update({
      settings,
      inForce,
      slideCount: slides.usableCount || 1,
      slideShift,
      hasTarget,
      scroll,
      isReady,
    });
    // The slides may have been moved before there was a playback.
    if (this.#wasPaused === undefined && slides.targetPosition) this.seekToTarget();
    slides.followTimeline(playhead.moment.slide);
    slides.show(inputs.isPlain ? inputs.slides[slides.state.target]?.id : shownId);
    if (settings.paused !== (this.#wasPaused ?? settings.paused)) playhead.notePaused(settings.paused);
    this.#wasPaused = settings.paused;
  }

  /** After a move among the slides of a slideshow, this takes the playhead to the new target. */
  seekToTarget(): void {
    if (this.isSlideshow) this.trigger.seek(this.playhead.timeline.positionOf(this.slides.targetPosition));
  }
}
