// Finds what scrolls an element, and where the element lies in that.
import type { ScrollPosition } from '../playback/scroll-progress.js';
import { selfAndAncestors } from '../util/tree.js';
import { isViewport } from './viewport.js';

type Measures = Omit<ScrollPosition, 'firstScrolled' | 'isSection'>;

/** A box that content passes through, and the way that it does. */
interface Scroller {
  box: Element;
  isSideways: boolean;
  /** For a page that a script moves by a transform instead of scrolling it, the element that it moves. */
  moved?: Element;
}

/** The boxes that can scroll the element, from the inside out. One that scrolls both ways is listed downward first. */
function scrollersOf(element: Element): Scroller[] {
  const { body, documentElement, scrollingElement } = element.ownerDocument;
  // The browser hands the body's overflow to the viewport, unless the root element has its own.
  const isOfViewport = (box: Element): boolean =>
    box === documentElement || (box === body && getComputedStyle(documentElement).overflowY === 'visible');
  const boxes = selfAndAncestors(element).filter((box) => box !== element && !isOfViewport(box));
  return [...boxes, scrollingElement ?? documentElement].flatMap((box) => {
    const { overflowX, overflowY } = getComputedStyle(box);
    const scrolls = (overflow: string): boolean => isViewport(box) || /auto|scroll/.test(overflow);
    return [
      ...(box.scrollHeight > box.clientHeight && scrolls(overflowY) ? [{ box, isSideways: false }] : []),
      ...(box.scrollWidth > box.clientWidth && scrolls(overflowX) ? [{ box, isSideways: true }] : []),
    ];
  });
}

/** The viewport, with the largest ancestor as its content. Smooth-scroll scripts move that, and scroll nothing. */
function movedPageOf(element: Element): Scroller | undefined {
  const { body, documentElement, scrollingElement } = element.ownerDocument;
  const box = scrollingElement ?? documentElement;
  const ancestors = selfAndAncestors(element)
    .filter((each) => each !== body && each !== documentElement)
    .reverse();
  const tall = ancestors.find((each) => each.clientHeight > box.clientHeight + 1);
  const moved = tall ?? ancestors.find((each) => each.clientWidth > box.clientWidth + 1);
  return moved && { box, isSideways: !tall, moved };
}

function measure(element: Element, { box, isSideways, moved }: Scroller): Measures {
  const frame = isViewport(box) ? { left: 0, top: 0 } : box.getBoundingClientRect();
  const viewLength = isSideways ? box.clientWidth : box.clientHeight;
  const isBackward = isSideways && getComputedStyle(box).direction === 'rtl';
  const inView = (each: Element): { start: number; length: number } => {
    const { left, top, width, height } = each.getBoundingClientRect();
    const [start, length] = isSideways
      ? [left - frame.left - box.clientLeft, width]
      : [top - frame.top - box.clientTop, height];
    return { start: isBackward ? viewLength - start - length : start, length };
  };
  const content = moved && inView(moved);
  const scrolled = content ? -content.start : isSideways ? Math.abs(box.scrollLeft) : box.scrollTop;
  const contentLength = content?.length ?? (isSideways ? box.scrollWidth : box.scrollHeight);
  const { start, length } = element === box ? { start: -scrolled, length: contentLength } : inView(element);
  return { offset: start + scrolled, length, viewLength, contentLength, scrolled };
}

/** The section that a sticky element is pinned in. Its own place says nothing while it is stuck. */
function sectionOf(element: Element, { box }: Scroller): Element | undefined {
  const boxes = selfAndAncestors(element);
  const sticky = boxes
    .slice(0, boxes.indexOf(box))
    .findIndex((each) => getComputedStyle(each).position === 'sticky');
  return sticky < 0
    ? undefined
    : boxes.slice(sticky + 1).find((each) => getComputedStyle(each).display !== 'contents');
}

/**
 * The nearest scroller that can take the element out of its view, or else the one that scrolls farthest. A wrapper
 * with `overflow-x: hidden` whose content spills over by a few pixels can scroll too, but nobody scrolls it.
 */
function scrollerOf(element: Element): Scroller | undefined {
  const scrollers = scrollersOf(element);
  const movedPage = scrollers.some(({ box }) => isViewport(box)) ? undefined : movedPageOf(element);
  const measured = [...scrollers, ...(movedPage ? [movedPage] : [])].map((scroller) => {
    const { offset, length, viewLength, contentLength } = measure(element, scroller);
    const range = contentLength - viewLength;
    const isPinned = !!sectionOf(element, scroller) && range > viewLength / 2;
    return { scroller, range, carries: isPinned || offset >= viewLength || offset + length <= range };
  });
  return (measured.find(({ carries }) => carries) ?? measured.sort((a, b) => b.range - a.range)[0])?.scroller;
}

/** `target` is the element that `trigger-target` names. It may be a section, or the very box that scrolls. */
export function readScroll(element: Element, target: Element | null): Omit<ScrollPosition, 'firstScrolled'> {
  const own = scrollersOf(element).find(({ box }) => box === target);
  const subject = own ? element : (target ?? element);
  const { scrollingElement, documentElement } = element.ownerDocument;
  const scroller = own ??
    scrollerOf(subject) ?? { box: scrollingElement ?? documentElement, isSideways: false };
  const section = sectionOf(subject, scroller) ?? target;
  return { ...measure(section ?? element, scroller), isSection: !!section };
}
