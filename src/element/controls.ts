// What the keyboard and a screen reader find in the element: its name, its role and its buttons.
import type { State } from './state.js';

/** In a box that is lower than this many pixels, the pause button would cover the next button. */
const STACKED_BUTTONS_HEIGHT = 124;

export interface Button {
  part: 'control' | 'previous' | 'next';
  label: string;
  isPaused?: boolean;
}

export interface Controls {
  /** The accessible name. Without one, the picture is decoration, or speaks for itself. */
  name: string;
  isFocusable: boolean;
  orbits: boolean;
  /** It is set if a click plays the timeline away and back. */
  isPressed?: boolean;
  /** Screen readers are to find the children, as they hold a link or a video's controls. */
  exposesChildren: boolean;
  /** A change of name is read out. */
  announcement?: string;
  buttons: Button[];
  areButtonsInRow: boolean;
}

/** A marked image has nothing of ours beside it at rest, unless it asks for buttons or for something to drag. */
export function hasOwnControls({ page, settings }: State): boolean {
  return !page.content.isMarked || settings.controls || settings.orbit;
}

export function controlsOf(state: State): Controls {
  const { settings, page, report, timeline } = state;
  const { content, picture } = page;
  const isReady = report.status === 'ready';
  const name = page.hasAlt ? settings.alt : settings.text || (picture?.name ?? '');
  const isInteractive = !!picture?.isInteractive;
  const hasOtherControl = !!page.triggerTarget || !!page.enclosingControl || isInteractive;
  const playsOnGesture =
    isReady && /hover|click/.test(timeline.trigger) && !hasOtherControl && hasOwnControls(state);
  const orbits = isReady && settings.orbit;
  const speaksForItself =
    content.isMarked || content.kind === 'child-text' || (isInteractive && !page.hasAlt);
  const hasSlides = content.inputs.length > 1;
  const isAnnounced = settings.controls && hasSlides && !(timeline.isSlideshowRunning && !settings.paused);
  return {
    name:
      speaksForItself && !playsOnGesture && !orbits ? '' : name || (playsOnGesture ? settings.playLabel : ''),
    // Decoration is hidden from screen readers, so it must not be a tab stop.
    isFocusable: playsOnGesture || (orbits && !!name),
    orbits,
    isPressed: playsOnGesture && timeline.trigger === 'click' ? timeline.isActive : undefined,
    exposesChildren: isInteractive,
    announcement: isAnnounced ? name : undefined,
    buttons: settings.controls ? buttonsOf(state) : [],
    areButtonsInRow: hasSlides && page.box.size.height < STACKED_BUTTONS_HEIGHT,
  };
}

function buttonsOf({ settings, page, report, timeline, inForce }: State): Button[] {
  const { paused, playLabel, pauseLabel, previousLabel, nextLabel } = settings;
  const { live, failure } = report.slide?.source ?? {};
  const hasSlides = page.content.inputs.length > 1;
  // Without blocks, we can stop a video of our own or a slideshow, but not an animated image.
  const canPause =
    report.status === 'ready' || live === 'own-video' || (!!failure && timeline.isSlideshowRunning);
  const buttons: Button[] = [];
  if (hasSlides) buttons.push({ part: 'previous', label: previousLabel }, { part: 'next', label: nextLabel });
  if (canPause && !(hasSlides && inForce.isMotionReduced))
    buttons.push({ part: 'control', label: paused ? playLabel : pauseLabel, isPaused: paused });
  return buttons;
}
