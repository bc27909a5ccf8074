import { selfAndAncestors } from '../util/tree.js';

export function isViewport(box: Element): boolean {
  return box === (box.ownerDocument.scrollingElement ?? box.ownerDocument.documentElement);
}

/** Whether a sideways swipe on the element has anything to scroll. */
export function scrollsSideways(element: Element): boolean {
  return selfAndAncestors(element).some(
    (box) =>
      box.scrollWidth > box.clientWidth &&
      (isViewport(box) ? /visible|auto|scroll/ : /auto|scroll/).test(getComputedStyle(box).overflowX),
  );
}
