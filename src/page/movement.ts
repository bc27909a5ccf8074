import type { Listeners } from '../util/listeners.js';
import { selfAndAncestors } from '../util/tree.js';
import { nearSiblingsOf } from './neighbours.js';

/**
 * Calls `onMove` whenever an element may have moved or been restyled: by a scroll, a hover or a resize, by a box near
 * it that grows, by a script that writes to an ancestor, or in each frame of a transition or an animation on one.
 */
export function watchMovement(element: Element, listeners: Listeners, onMove: () => void): void {
  const boxes = selfAndAncestors(element);
  const observer = listeners.keep(new MutationObserver(onMove));
  for (const box of boxes) {
    observer.observe(box, { attributes: true });
    listeners.on(box, 'pointerenter pointerleave', onMove, {});
  }
  listeners.on(element.ownerDocument.defaultView ?? window, 'resize load', onMove, {});

  let request = 0;
  // An endless animation of an ancestor, such as a page's moving background, must not keep the page awake.
  const counts = (box: Element) => (animation: Animation) =>
    animation.playState === 'running' &&
    (box === element || animation.effect!.getComputedTiming().endTime !== Infinity);
  const followAnimations = (): void => {
    onMove();
    cancelAnimationFrame(request);
    if (boxes.some((box) => box.getAnimations().some(counts(box))))
      request = requestAnimationFrame(followAnimations);
  };
  // Observing sizes from within another observer's callback would be reported to the page as an error.
  const sizes = listeners.keep(new ResizeObserver(onMove));
  const firstRequest = requestAnimationFrame(() => {
    for (const box of boxes.flatMap(nearSiblingsOf)) sizes.observe(box, { box: 'border-box' });
    followAnimations();
  });
  listeners.keep({ disconnect: () => [request, firstRequest].forEach((id) => cancelAnimationFrame(id)) });
  // These events don't leave the shadow tree that they happen in.
  for (const root of new Set(boxes.map((box) => box.getRootNode()))) {
    listeners.on(root, 'scroll', onMove);
    listeners.on(
      root,
      'transitionrun animationstart',
      ({ target }) => boxes.includes(target as Element) && followAnimations(),
    );
  }
}
