import { clamp } from '../util/math.js';

/** Where an element lies in what scrolls. All are pixels along the way that it scrolls. */
export interface ScrollPosition {
  /** From the start of the content to the start of the element. */
  offset: number;
  length: number;
  viewLength: number;
  contentLength: number;
  scrolled: number;
  /** How far it was scrolled when the page opened. */
  firstScrolled: number;
  /** The element is a section that the picture is pinned in. */
  isSection: boolean;
}

/**
 * Gives 0 as the element enters the view and 1 as it leaves, as far as the page can be scrolled. If the element was
 * in view when the page opened, both halves of the range are stretched so that the picture was whole then; `intact`
 * is the stretch of the timeline in which it is. A section that is longer than the view runs while it fills the view.
 */
export function scrollProgress(position: ScrollPosition, intact: number[]): number {
  const { offset, length, viewLength, contentLength, scrolled, firstScrolled, isSection } = position;
  if (isSection && length > viewLength + 1) return clamp((scrolled - offset) / (length - viewLength));
  const [enters, leaves] = [offset - viewLength, offset + length];
  const [start, end] = [Math.max(enters, 0), Math.min(leaves, contentLength - viewLength)];
  if (end <= start) return intact[0];
  const [now, first] = [scrolled, firstScrolled].map((at) => clamp((at - start) / (end - start)));
  if (firstScrolled <= enters || firstScrolled >= leaves) return now;
  const whole = clamp(first, intact[0], intact[1]);
  if (now === first) return whole;
  return now < first ? (whole * now) / first : whole + ((1 - whole) * (now - first)) / (1 - first);
}
