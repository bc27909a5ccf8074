// Reads how the page's CSS fits and rounds a picture.
import { CENTRED, type Fitting } from '../sources/fitting.js';
import { withoutOverrides } from '../util/overrides.js';

const CORNERS = ['top-left', 'top-right', 'bottom-right', 'bottom-left'];
const SIDES = ['top', 'right', 'bottom', 'left'];

/** The widths of a padding or a border in pixels, clockwise from the top. */
export function sidesOf(style: CSSStyleDeclaration, part: 'padding' | 'border'): number[] {
  const suffix = part === 'border' ? '-width' : '';
  return SIDES.map((side) => parseFloat(style.getPropertyValue(`${part}-${side}${suffix}`)) || 0);
}

/** The border and the padding together. */
export function insetsOf(style: CSSStyleDeclaration): number[] {
  const padding = sidesOf(style, 'padding');
  return sidesOf(style, 'border').map((border, side) => border + padding[side]);
}

export function fittingOf(element: Element): Fitting {
  return withoutOverrides(element, () => {
    const style = getComputedStyle(element);
    const radii = CORNERS.map((corner) => style.getPropertyValue(`border-${corner}-radius`));
    const isRounded = radii.some((radius) => /[1-9]/.test(radius));
    // An element outside a page has no styles.
    return {
      fit: style.objectFit || 'contain',
      position: style.objectPosition || CENTRED,
      corners: isRounded ? { radii, insets: insetsOf(style) } : undefined,
    };
  });
}

/** The page's CSS for a child wins over that for the host. Only a direct child inherits the host's, so a deeper one has it filled in. */
export function fittingOfChild(child: Element, host: Element, ofHost: Fitting): Fitting {
  const { fit, position, corners } = fittingOf(child);
  return {
    fit: fit === 'fill' && child.parentElement !== host ? ofHost.fit : fit,
    position: position === CENTRED ? ofHost.position : position,
    corners: ofHost.corners ?? corners,
  };
}
