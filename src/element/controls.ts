// What the keyboard and a screen reader find in the element: its name, its role and its buttons.
import type { Status } from './load-state.js';
import type { Settings } from './settings.js';
import type { Button, View } from './template.js';

interface ControlInputs {
  settings: Settings;
  status: Status;
  /** What the picture is called, if anything. */
  name: string;
  hasUnderlay: boolean;
  /** What plays the timeline, if the visitor does it on this element and not on another. */
  gesture?: 'hover' | 'click';
  /** A click has played the timeline away. */
  isAway: boolean;
  hasSlides: boolean;
  /** A show runs through the slides by itself. */
  isShowRunning: boolean;
  /** The source is a video, a canvas or an animation, which moves without blocks too. */
  isLive: boolean;
  isStill: boolean;
  press: Record<Button['part'], () => void>;
}

type Controls = Pick<View, 'name' | 'isFocusable' | 'orbits' | 'isPressed' | 'isAnnounced' | 'buttons'>;

export function controlsOf(inputs: ControlInputs): Controls {
  const { settings, status, name, hasUnderlay, hasSlides, isShowRunning } = inputs;
  const gesture = status === 'ready' ? inputs.gesture : undefined;
  const orbits = status === 'ready' && settings.orbit;
  return {
    // An image or a text in the page speaks for itself.
    name: hasUnderlay && !gesture && !orbits ? '' : name || (gesture ? settings.playLabel : ''),
    // Decoration is hidden from those who would find it by the keyboard.
    isFocusable: !!gesture || (orbits && !!name),
    orbits,
    isPressed: gesture === 'click' ? inputs.isAway : undefined,
    isAnnounced: settings.controls && hasSlides && !(isShowRunning && !settings.paused),
    buttons: settings.controls ? buttonsOf(inputs) : [],
  };
}

function buttonsOf({ settings, status, hasSlides, isLive, isStill, press }: ControlInputs): Button[] {
  const { paused, playLabel, pauseLabel, previousLabel, nextLabel } = settings;
  const buttons: Button[] = [];
  if (hasSlides) {
    buttons.push({ part: 'previous', label: previousLabel, press: press.previous });
    buttons.push({ part: 'next', label: nextLabel, press: press.next });
  }
  if ((status === 'ready' || isLive) && !(hasSlides && isStill)) {
    const label = paused ? playLabel : pauseLabel;
    buttons.push({ part: 'control', label, isPaused: paused, press: press.control });
  }
  return buttons;
}
