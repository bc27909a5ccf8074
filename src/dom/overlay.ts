// A <pixel-blocks> that stands in for an element while it leaves or arrives.
import type { Picture } from './types.js';

/**
 * Some effects end with blocks still in view, as in a heap. The overlay fades over this share of the timeline, so that
 * they don't vanish at once.
 */
const FADE_SHARE = 0.15;
/** This is too faint to see. At exactly 0, a <pixel-blocks> counts as hidden, and neither draws nor plays. */
const MIN_OPACITY = 0.001;
const BLEED = 0.4;
/** `all: initial` overrides the page's style rules, and the browser's default style for popovers. */
const STYLE = 'all:initial;position:fixed;left:0;top:0;z-index:2147483647;pointer-events:none';

/** `onReady` is called when the blocks can take the element's place. The overlay stays until the signal aborts. */
export async function playOver(
  element: HTMLElement,
  picture: Picture,
  settings: Record<string, unknown>,
  isLeaving: boolean,
  onReady: () => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return picture.bitmap.close();
  const blocks = document.createElement('pixel-blocks');
  // With the `click` trigger, the timeline waits at whichever end shows the whole picture.
  const fixed = { source: picture.bitmap, trigger: 'click', loop: false, fit: 'fill', motion: 'always' };
  Object.assign(blocks, { look: 'photo', bleed: BLEED }, settings, fixed, { loading: 'eager', inert: true });
  // It takes no touch, and a paused element is ready sooner, as it doesn't prepare for one.
  blocks.toggleAttribute('paused', true);
  const { style } = blocks;
  style.cssText = `${STYLE};width:${picture.width}px;height:${picture.height}px`;
  // The overlay goes outside <body>, so that it changes no `:last-child` match there. As a popover, it also shows above
  // modal dialogs.
  document.documentElement.append(blocks);
  blocks.popover = 'manual';
  blocks.showPopover?.();

  let request = 0;
  let opacity = (): number => 0;
  const follow = (): void => {
    const { left, top } = element.getBoundingClientRect();
    const snapped = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;
    style.left = `${snapped(left + picture.left)}px`;
    style.top = `${snapped(top + picture.top)}px`;
    style.opacity = `${Math.max(opacity(), MIN_OPACITY)}`;
    cancelAnimationFrame(request);
    request = requestAnimationFrame(follow);
  };
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    blocks.remove();
    picture.bitmap.close();
  });
  follow();
  if (!(await blocks.ready) || signal.aborted) return;

  const away = blocks.progress ? 0 : 1;
  opacity = () => Math.abs(blocks.progress - away) / FADE_SHARE;
  onReady();
  if (isLeaving) {
    // The element is now invisible, so it must not take clicks or focus.
    const wasInert = element.inert;
    element.inert = true;
    signal.addEventListener('abort', () => (element.inert = wasInert));
  } else {
    blocks.progress = away;
  }
  follow();
  await ((isLeaving ? away : 1 - away) ? blocks.play() : blocks.reverse());
}
