// Hides a part of a page's element by an animation, which leaves its attributes as they are.
const ID = 'pixel-blocks-cover';

/** It lasts until it is cancelled. */
export function cover(element: Element, style: Keyframe): Animation {
  return element.animate([style], { id: ID, fill: 'forwards' });
}

/** Runs `read` with the element's CSS as the page has it. */
export function uncovered<T>(element: Element, read: () => T): T {
  const covers = element.getAnimations().filter(({ id }) => id === ID);
  for (const animation of covers) animation.cancel();
  const result = read();
  for (const animation of covers) animation.finish();
  return result;
}
