// Takes a picture of any element, with the capture library.
import { type CaptureContext, snapdom } from '@zumer/snapdom';
import { createContext } from '../../util/canvas.js';
import { excess } from '../../util/limits.js';
import type { Rect } from '../../util/geometry.js';
import { areaOf, intersection } from '../../util/rects.js';
import { withoutOverrides } from '../../util/overrides.js';
import { snapped } from '../../util/top-layer.js';
import { type Painting, pixelRatioFor } from '../paintings.js';
import { imageAsShown } from './images.js';
import { frameAsImage } from './own-elements.js';
import { inlineSprites } from './sprites.js';

/** Only those in view count. */
const MAX_CAPTURE_ELEMENTS = 3000;
/** An element that is just out of view may cast its shadow this many pixels into it. */
const SHADOW_REACH = 60;

/** `box` is the element's bounding box. `part` is all that is wanted of an element that is larger than the window. */
export async function capture(element: HTMLElement, box: Rect, part?: Rect): Promise<Painting> {
  const over = excess(countWithin(element, part), MAX_CAPTURE_ELEMENTS, 'elements in view');
  if (over)
    throw new Error(
      `${nameOf(element)} is too large to capture: it has ${over}. Choose a smaller part of it.`,
    );

  const { opacity, clipPath } = withoutOverrides(element, () => {
    const { opacity, clipPath } = getComputedStyle(element);
    return { opacity, clipPath };
  });
  const afterClone = async ({ clone }: CaptureContext): Promise<void> => {
    // We may be hiding the element meanwhile, with either of these.
    clone!.style.setProperty('opacity', opacity, 'important');
    clone!.style.setProperty('clip-path', clipPath, 'important');
    if (part) dropCollapsedMargins(element, clone!);
    await inlineSprites(clone!);
  };
  const result = await snapdom(element, {
    ...(part && {
      clip: { ...part, x: part.x + scrollX, y: part.y + scrollY },
      exclude: (node) => node !== element && comesAfter(node, part),
      excludeMode: 'remove',
    }),
    outerShadows: 'subtree',
    reconcile: true,
    fast: false,
    // Otherwise photos are saved again as JPEG, which shows. The library's typings leave this option out.
    ...{ compress: false },
    // The library keeps the fonts that it has fetched, but no capture and no styles.
    invalidate: true,
    plugins: [
      {
        name: 'pixel-blocks',
        afterClone,
        resolveNode: (node: Element) => imageAsShown(node, part) ?? frameAsImage(node),
      },
    ],
  }).catch((error) => {
    throw new Error(`${nameOf(element)} could not be captured: ${error}`);
  });
  const { w0, h0, vbW, vbH, contentX, contentY } = result.meta;
  const scale = part ? 1 : ancestorScale(element);
  const { x, y, width, height } = part ?? box;
  // The position is measured from the middle, because a rotated element and its bounding box share only that point.
  const rect = {
    x: snapped(x + width / 2 - (contentX + w0 / 2) * scale),
    y: snapped(y + height / 2 - (contentY + h0 / 2) * scale),
    width: vbW * scale,
    height: vbH * scale,
  };
  // The library's own canvas would be sRGB, which would dull a P3 photo.
  const { canvas } = createContext(1, 1, true);
  return { canvas: await result.toCanvas({ dpr: pixelRatioFor(rect) * scale, canvas }), rect };
}

/**
 * Whether a node can be left out because it lies below the part in view, and moves nothing in that. The library would make a
 * placeholder with all its styles, and a long page has many such nodes.
 */
function comesAfter(node: Element, part: Rect): boolean {
  const isBelow = (each: Element): boolean => {
    const { top, width } = each.getBoundingClientRect();
    return top > part.y + part.height + SHADOW_REACH || (each !== node && !width);
  };
  return (
    isBelow(node) &&
    /^(block|flow-root|grid)$/.test(node.parentElement ? getComputedStyle(node.parentElement).display : '') &&
    [...node.querySelectorAll('*')].every(isBelow)
  );
}

/**
 * The top margin of a first child may lie outside its parent. The library allows for that, but not where it has put a
 * placeholder for a child that is out of view.
 */
function dropCollapsedMargins(element: Element, clone: Element): void {
  const child = [...element.children].find((each) => each.getBoundingClientRect().height);
  const copy = [...clone.children].find(({ localName }) => localName === child?.localName);
  if (!copy || child!.getBoundingClientRect().top !== element.getBoundingClientRect().top) return;
  (copy as HTMLElement).style.setProperty('margin-top', '0', 'important');
  dropCollapsedMargins(child!, copy);
}

/** The library draws the element's own transform, but none of those round it. */
function ancestorScale(element: HTMLElement): number {
  const parent = (element.parentElement ?? (element.getRootNode() as ShadowRoot).host) as
    HTMLElement | undefined;
  if (!parent) return 1;
  if (!parent.offsetWidth) return ancestorScale(parent);
  const { width } = parent.getBoundingClientRect();
  // `offsetWidth` is rounded, so a difference of under a pixel doesn't mean that the parent is scaled.
  return Math.abs(width - parent.offsetWidth) < 1 ? 1 : width / parent.offsetWidth;
}

/** Counts the descendants, but for those in boxes that lie outside `part`. */
function countWithin(element: Element, part?: Rect): number {
  if (!part) return element.getElementsByTagName('*').length;
  let count = 0;
  for (const child of element.children) {
    const box = child.getBoundingClientRect();
    if (!areaOf(box) || areaOf(intersection(box, part))) count += 1 + countWithin(child, part);
  }
  return count;
}

function nameOf({ localName, id }: Element): string {
  return `The <${localName}${id && ` id="${id}"`}>`;
}
