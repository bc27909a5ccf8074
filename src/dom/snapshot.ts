// Takes a picture of a DOM element.
import { createContext } from '../util/canvas.js';
import { excess } from '../util/failure.js';
import { type CaptureContext, snapdom } from '@zumer/snapdom';
import type { Clip, Picture } from './types.js';

/** The limits on the side and the area are in CSS pixels. */
const MAX_CAPTURE_SIDE = 8192;
const MAX_CAPTURE_PIXELS = 8_388_608;
const MAX_CAPTURE_ELEMENTS = 3000;

/** `opacity` is the element's normal opacity. It is passed in because the element may be hidden during the capture. */
export async function capture(element: HTMLElement, opacity: string, clip: Clip): Promise<Picture> {
  checkLimits(element);
  const afterClone = ({ clone }: CaptureContext): void =>
    clone!.style.setProperty('opacity', opacity, 'important');
  const result = await snapdom(element, {
    outerShadows: 'subtree',
    reconcile: true,
    fast: false,
    // Otherwise photos are saved again as JPEG, which shows. The library's typings leave this option out.
    ...{ compress: false },
    // With these the library neither keeps the capture, nor goes on watching the element.
    cache: false,
    invalidate: true,
    filter: () => true,
    plugins: [{ name: 'pixel-blocks', afterClone }],
  }).catch((error) => {
    throw new Error(`${nameOf(element)} could not be captured: ${error}`);
  });
  const { w0, h0, vbW, vbH, contentX, contentY } = result.meta;
  const box = element.getBoundingClientRect();
  const scale = ancestorScale(element);
  // The position is measured from the middle, because a rotated element and its bounding box share only that point.
  const left = box.width / 2 - (contentX + w0 / 2) * scale;
  const top = box.height / 2 - (contentY + h0 / 2) * scale;
  const [width, height] = [vbW * scale, vbH * scale];
  const ratio = Math.min(devicePixelRatio, Math.sqrt(MAX_CAPTURE_PIXELS / width / height));
  // The library's own canvas would be sRGB, which would dull a P3 photo.
  const context = createContext(1, 1);
  const canvas = await result.toCanvas({ dpr: ratio * scale, canvas: context.canvas });

  context.setTransform(canvas.width / width, 0, 0, canvas.height / height, 0, 0);
  if (clip.left) context.clearRect(0, 0, clip.left - left, height);
  if (clip.top) context.clearRect(0, 0, width, clip.top - top);
  if (clip.right) context.clearRect(box.width - clip.right - left, 0, width, height);
  if (clip.bottom) context.clearRect(0, box.height - clip.bottom - top, width, height);
  return { bitmap: await createImageBitmap(canvas), left, top, width, height };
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

function checkLimits(element: HTMLElement): void {
  const { width, height } = element.getBoundingClientRect();
  const over =
    excess(Math.max(width, height), MAX_CAPTURE_SIDE, 'pixels a side') ??
    excess(width * height, MAX_CAPTURE_PIXELS, 'pixels') ??
    excess(element.getElementsByTagName('*').length, MAX_CAPTURE_ELEMENTS, 'elements');
  if (over)
    throw new Error(
      `${nameOf(element)} is too large to capture: it has ${over}. Choose a smaller part of it.`,
    );
}

function nameOf({ localName, id }: Element): string {
  return `The <${localName}${id && ` id="${id}"`}>`;
}
