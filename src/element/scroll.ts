import { clamp } from '../util/math.js';

/** What scrolls an element up and down. */
export function scrollerOf(element: Element): Element {
  const { body, documentElement, scrollingElement } = element.ownerDocument;
  let node: Element | undefined = element;
  while ((node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host)) {
    if (
      node === documentElement ||
      (node === body && getComputedStyle(documentElement).overflowY === 'visible')
    )
      break;
    if (node.scrollHeight > node.clientHeight && /auto|scroll/.test(getComputedStyle(node).overflowY))
      return node;
  }
  return scrollingElement ?? documentElement;
}

/**
 * 0 as the box enters the view and 1 as it leaves, within what can be scrolled. If the box was in view at
 * `firstScrollTop`, the two halves of the range are stretched so that the picture is whole there.
 */
export function scrollProgress(
  element: Element,
  scroller: Element,
  firstScrollTop: number,
  intact: number[],
): number {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  const { top, height } = element.getBoundingClientRect();
  const isPage = scroller === element.ownerDocument.scrollingElement;
  const offset = top + scrollTop - (isPage ? 0 : scroller.getBoundingClientRect().top + scroller.clientTop);
  const [enters, leaves] = [offset - clientHeight, offset + height];
  const [start, end] = [Math.max(enters, 0), Math.min(leaves, scrollHeight - clientHeight)];
  if (end <= start) return intact[0];
  const [now, first] = [scrollTop, firstScrollTop].map((position) =>
    clamp((position - start) / (end - start)),
  );
  if (firstScrollTop <= enters || firstScrollTop >= leaves) return now;
  const whole = clamp(first, intact[0], intact[1]);
  if (now === first) return whole;
  return now < first ? (whole * now) / first : whole + ((1 - whole) * (now - first)) / (1 - first);
}
