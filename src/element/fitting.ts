// How the page's CSS fits and rounds a picture.
import { CENTRED, type Fitting, innerRadii } from '../sources/fitting.js';
import type { Size } from '../util/geometry.js';

const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
const SIDES = ['top', 'right', 'bottom', 'left'];

/** In pixels. Firefox leaves a percentage in the shorthand as it was written. */
export function paddingOf(style: CSSStyleDeclaration): string {
  return SIDES.map((side) => style.getPropertyValue(`padding-${side}`)).join(' ');
}

/** `hasPadding`: the corners are those of the content box, and not of the padding box. */
export function cornersOf(style: CSSStyleDeclaration, hasPadding = true): Fitting['corners'] {
  const radii = CORNERS.map((corner) => style.getPropertyValue(`border-${corner}-radius`));
  if (!radii.some((radius) => /[1-9]/.test(radius))) return;
  const length = (name: string): number => parseFloat(style.getPropertyValue(name)) || 0;
  const insets = SIDES.map(
    (side) => length(`border-${side}-width`) + (hasPadding ? length(`padding-${side}`) : 0),
  );
  return { radii, insets };
}

/** A value for `border-radius`. */
export function radiiAsCss(box: Size, corners: Fitting['corners']): string {
  if (!corners) return '0';
  const radii = innerRadii(box, corners);
  return `${radii.map(({ x }) => `${x}px`).join(' ')}/${radii.map(({ y }) => `${y}px`).join(' ')}`;
}

export function fittingOf(element: Element): Fitting {
  const style = getComputedStyle(element);
  // An element outside a page has no styles.
  return {
    fit: style.objectFit || 'contain',
    position: style.objectPosition || CENTRED,
    corners: cornersOf(style),
  };
}

/** What the page's CSS says of a child wins. Only a direct child inherits the rest, so a deeper one has it filled in. */
export function fittingOfChild(child: Element, host: Element, hosts: Fitting): Fitting {
  const { fit, position, corners } = fittingOf(child);
  return {
    fit: fit === 'fill' && child.parentElement !== host ? hosts.fit : fit,
    position: position === CENTRED ? hosts.position : position,
    corners: hosts.corners ?? (corners && { ...corners, insets: [0, 0, 0, 0] }),
  };
}
