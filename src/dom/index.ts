// The entry `pixel-blocks/dom`: any element leaves or arrives as blocks. It registers the tag, which it uses.
import '../index.js';
import { RUNTIME } from '../element/chunks.js';
import { warn } from '../util/failure.js';
import { CAPTURE } from './capture-chunk.js';

/** Any other setting of the element may be given too, by its property's name. */
export interface BlockOptions {
  /** A timed effect. It plays backward if need be. By default `dissolve` to leave, and `assemble` to arrive. */
  effect?: string;
  /** In seconds. */
  duration?: number | string;
  /** `always` plays also for a visitor who prefers reduced motion. */
  motion?: 'auto' | 'always' | 'never';
  [setting: string]: unknown;
}

export interface DisintegrateOptions extends BlockOptions {
  /** `false` leaves the element in its place, with `visibility: hidden`. */
  remove?: boolean;
}

interface Run {
  isLeaving: boolean;
  stop: AbortController;
  done: Promise<void>;
}

const DEFAULT_SECONDS = 1.2;
/** The element waits no longer than this for the capture code, the capture and the first frame of blocks together. */
const MAX_WAIT_SECONDS = 3;
const runs = new WeakMap<Element, Run>();

/** Turns an element into blocks that leave, and then removes it. Where blocks can't be had, it simply goes. */
export async function disintegrate(element: HTMLElement, options?: DisintegrateOptions): Promise<void> {
  const { remove = true, effect = 'dissolve', ...settings } = options ?? {};
  return start(element, true, { effect, ...settings }, () => {
    if (remove) element.remove();
    else element.style.visibility = 'hidden';
  });
}

/** Builds an element of blocks that arrive. It must be in the page, where it may be `hidden` until now. */
export async function materialize(element: HTMLElement, options?: BlockOptions): Promise<void> {
  const { effect = 'assemble', ...settings } = options ?? {};
  return start(element, false, { effect, ...settings });
}

/**
 * Starts the effect. If one is already running on the element in the same direction, this returns its promise. One in
 * the other direction is stopped.
 */
function start(
  element: HTMLElement,
  isLeaving: boolean,
  settings: BlockOptions,
  end?: () => void,
): Promise<void> {
  if (!element?.style)
    throw new TypeError(`${isLeaving ? 'disintegrate' : 'materialize'}() takes an element.`);
  const earlier = runs.get(element);
  if (earlier?.isLeaving === isLeaving) return earlier.done;
  earlier?.stop.abort();
  if (!isLeaving) {
    element.removeAttribute('hidden');
    if (element.style.visibility === 'hidden') element.style.visibility = '';
  }
  const stop = new AbortController();
  const done = play(element, isLeaving, settings, stop)
    .catch((error) => stop.signal.aborted || warn(error.message))
    .then(() => {
      stop.abort();
      if (runs.get(element)?.stop !== stop) return;
      runs.delete(element);
      end?.();
    });
  runs.set(element, { isLeaving, stop, done });
  return done;
}

/** Plays the effect. Every change that it makes to the page is undone when `stop` aborts. */
async function play(
  element: HTMLElement,
  isLeaving: boolean,
  { motion = 'auto', duration = DEFAULT_SECONDS, ...settings }: BlockOptions,
  stop: AbortController,
): Promise<void> {
  const { signal } = stop;
  const prefersStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
  if (motion === 'never' || (motion !== 'always' && prefersStill) || !isOnScreen(element)) return;

  const { opacity } = getComputedStyle(element);
  const hide = (): void => {
    // The element is hidden by an animation, because that changes no attribute and starts none of the page's CSS
    // transitions.
    const hiding = element.animate({ opacity: [0, 0] }, { fill: 'forwards' });
    signal.addEventListener('abort', () => hiding.cancel());
  };
  if (!isLeaving) hide();
  const timeLimit = startTimeLimit(isLeaving, signal);
  const onReady = (): void => {
    timeLimit.cancel();
    if (isLeaving) hide();
  };
  const show = async (): Promise<void> => {
    // The blocks will need the runtime too, so that is fetched meanwhile.
    RUNTIME.prefetch();
    const { capture, playOver, watchVisibility } = await CAPTURE.load();
    signal.throwIfAborted();
    const clip = await watchVisibility(element, stop);
    signal.throwIfAborted();
    const picture = await capture(element, opacity, clip);
    await playOver(element, picture, { duration, ...settings }, isLeaving, onReady, signal);
  };
  const aborted = new Promise((resolve) => signal.addEventListener('abort', resolve));
  await Promise.race([show(), timeLimit.expired, aborted]);
}

/** A `<pixel-blocks>` pauses while it is off screen, so an effect there would never finish. */
function isOnScreen(element: Element): boolean {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const isInViewport = right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
  return isInViewport && width * height > 0 && !document.hidden;
}

/** `expired` rejects when the time is up, unless `cancel` is called or the signal aborts first. */
function startTimeLimit(
  isLeaving: boolean,
  signal: AbortSignal,
): { expired: Promise<never>; cancel(): void } {
  const message =
    `The blocks were not ready within ${MAX_WAIT_SECONDS} seconds, so the element ${isLeaving ? 'leaves' : 'appears'} without them. ` +
    'Check that the capture file, and the pictures and fonts in the element, load quickly.';
  let timer = 0;
  const expired = new Promise<never>((_, reject) => {
    timer = window.setTimeout(() => reject(new Error(message)), MAX_WAIT_SECONDS * 1000);
  });
  const cancel = (): void => clearTimeout(timer);
  signal.addEventListener('abort', cancel);
  return { expired, cancel };
}
