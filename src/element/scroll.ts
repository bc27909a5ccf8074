import { clamp } from '../util/math.js';

/** A box that scrolls, and the way that it does. */
export interface Scroller {
  box: Element;
  isSideways: boolean;
}

/** The element and the boxes round it, as they are laid out. */
function* outward(element: Element): Generator<Element> {
  let node: Element | undefined = element;
  do yield node;
  while ((node = node.assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host));
}

/** The nearest box that scrolls an element. One that scrolls both ways counts as scrolling up and down. */
export function scrollerOf(element: Element): Scroller {
  const { body, documentElement, scrollingElement } = element.ownerDocument;
  for (const box of [...outward(element)].slice(1)) {
    if (
      box === documentElement ||
      (box === body && getComputedStyle(documentElement).overflowY === 'visible')
    )
      break;
    const { overflowX, overflowY } = getComputedStyle(box);
    if (box.scrollHeight > box.clientHeight && /auto|scroll/.test(overflowY))
      return { box, isSideways: false };
    if (box.scrollWidth > box.clientWidth && /auto|scroll/.test(overflowX)) return { box, isSideways: true };
  }
  const box = scrollingElement ?? documentElement;
  return { box, isSideways: box.scrollHeight <= box.clientHeight && box.scrollWidth > box.clientWidth };
}

export function scrolledBy({ box, isSideways }: Scroller): number {
  return isSideways ? Math.abs(box.scrollLeft) : box.scrollTop;
}

/** The section that a sticky element is pinned in. Its own place says nothing while it is stuck. */
export function sectionOf(element: Element, { box }: Scroller): Element | undefined {
  const boxes = [...outward(element)];
  const inside = boxes.slice(0, boxes.indexOf(box));
  const sticky = inside.findIndex((node) => getComputedStyle(node).position === 'sticky');
  if (sticky < 0) return;
  return boxes.slice(sticky + 1).find((node) => getComputedStyle(node).display !== 'contents');
}

/** Where an element starts in the scrolled content, its length, and the lengths of the view and of the content. */
function measure(element: Element, scroller: Scroller): number[] {
  const { box, isSideways } = scroller;
  const [view, whole] = isSideways
    ? [box.clientWidth, box.scrollWidth]
    : [box.clientHeight, box.scrollHeight];
  if (element === box) return [0, whole, view, whole];
  const rectangle = element.getBoundingClientRect();
  const frame =
    box === element.ownerDocument.scrollingElement ? { left: 0, top: 0 } : box.getBoundingClientRect();
  const scrolled = scrolledBy(scroller);
  if (!isSideways)
    return [rectangle.top - frame.top - box.clientTop + scrolled, rectangle.height, view, whole];
  const left = rectangle.left - frame.left - box.clientLeft;
  const start = getComputedStyle(box).direction === 'rtl' ? view - left - rectangle.width : left;
  return [start + scrolled, rectangle.width, view, whole];
}

/**
 * 0 as the box enters the view and 1 as it leaves, within what can be scrolled. If the box was in view at
 * `firstScrolled`, the two halves of the range are stretched so that the picture is whole there. A section that
 * is longer than the view runs instead for as long as it fills the view.
 */
export function scrollProgress(
  element: Element,
  isSection: boolean,
  scroller: Scroller,
  firstScrolled: number,
  intact: number[],
): number {
  const [offset, length, view, content] = measure(element, scroller);
  const scrolled = scrolledBy(scroller);
  if (isSection && length > view + 1) return clamp((scrolled - offset) / (length - view));
  const [enters, leaves] = [offset - view, offset + length];
  const [start, end] = [Math.max(enters, 0), Math.min(leaves, content - view)];
  if (end <= start) return intact[0];
  const [now, first] = [scrolled, firstScrolled].map((position) => clamp((position - start) / (end - start)));
  if (firstScrolled <= enters || firstScrolled >= leaves) return now;
  const whole = clamp(first, intact[0], intact[1]);
  if (now === first) return whole;
  return now < first ? (whole * now) / first : whole + ((1 - whole) * (now - first)) / (1 - first);
}
