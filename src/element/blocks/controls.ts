// What the keyboard and a screen reader can do with the blocks.
import { BUTTONS } from '../chunks.js';
import type { Buttons } from '../buttons.js';
import { nameOf, type State } from '../state.js';

export interface Controls {
  /** It is set if the picture is itself a control, which needs a name even where the picture would speak for itself. */
  controlName?: string;
  isFocusable: boolean;
  orbits: boolean;
  /** It is set if a click plays the timeline away and back, or a key finishes `erase`. */
  isPressed?: boolean;
  /** It is set with `controls`. */
  buttons?: Buttons;
}

/** A marked image has nothing of ours beside it at rest, unless it asks for buttons or for something to drag. */
export function hasOwnControls({ page, settings }: State): boolean {
  return !page.content.isMarked || settings.controls || settings.orbit;
}

export function controlsOf(state: State): Controls {
  const { settings, page, report, timeline, erased } = state;
  const isReady = report.status === 'ready';
  const name = nameOf(state);
  const hasOtherControl = !!page.triggerTarget || !!page.enclosingControl || !!page.picture?.isInteractive;
  const playsOnGesture =
    isReady && /hover|click/.test(timeline.trigger) && !hasOtherControl && hasOwnControls(state);
  const erases = erased !== undefined && hasOwnControls(state);
  const orbits = isReady && settings.orbit;
  return {
    controlName: playsOnGesture || erases ? name || settings.playLabel : orbits ? name : undefined,
    // Decoration is hidden from screen readers, so it must not be a tab stop.
    isFocusable: playsOnGesture || erases || (orbits && !!name),
    orbits,
    isPressed: erases
      ? erased === 1
      : playsOnGesture && timeline.trigger === 'click'
        ? timeline.isActive
        : undefined,
    buttons: settings.controls ? BUTTONS.module?.buttonsOf(state) : undefined,
  };
}
