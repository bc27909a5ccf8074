// Takes a picture of what can be seen of an element.
import { createContext } from '../../util/canvas.js';
import { areaOf, intersection } from '../../util/rects.js';
import { selfAndAncestors } from '../../util/tree.js';
import { paintingAt } from '../paintings.js';
import { isEmpty, MEDIA, paintMedia } from './media.js';
import type { Picture, Tools } from './types.js';
import { barsOver, clipOf, isRoot, partInView, roundClipsOf, snappedRect, viewport } from './view.js';

/** The colour of a dark page that sets no background. */
const DARK_CANVAS = '#121212';

/** The colour that the backgrounds of the element and its ancestors add up to, as three bytes. */
function paperOf(element: Element): number[] {
  const { colorScheme } = getComputedStyle(document.documentElement);
  const isDark =
    colorScheme.includes('dark') &&
    (!colorScheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  const colors = selfAndAncestors(element).map((box) => getComputedStyle(box).backgroundColor);
  const context = createContext(1, 1, true);
  for (const color of [isDark ? DARK_CANVAS : 'white', ...colors.reverse()]) {
    context.fillStyle = color;
    context.fillRect(0, 0, 1, 1);
  }
  return [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
}

/** Gives nothing if there is nothing to see, as of an image that has not loaded. */
export async function takePicture(
  element: HTMLElement,
  tools: Tools,
  signal: AbortSignal,
): Promise<Picture | undefined> {
  const clip = await clipOf(element, signal);
  signal.throwIfAborted();
  const isPage = isRoot(element);
  const box = element.getBoundingClientRect();
  if (
    !clip ||
    !(isPage || areaOf(box)) ||
    isEmpty(element) ||
    getComputedStyle(element).visibility !== 'visible'
  )
    return;

  const part = isPage ? viewport() : partInView(intersection(box, clip));
  const painting = await paintMedia(element, part, signal);
  const paper = element.matches(MEDIA) ? undefined : paperOf(isPage ? document.body : element);
  const subject = isPage ? document.documentElement : element;
  const whole = painting ?? (await (await tools.CAPTURE.load()).capture(subject, box, part));
  signal.throwIfAborted();

  const rect = snappedRect(intersection(intersection(whole.rect, clip), part ?? whole.rect));
  if (!areaOf(rect)) return;
  const { context } = paintingAt(rect);
  if (isPage) {
    context.fillStyle = `rgb(${paper})`;
    context.fillRect(rect.x, rect.y, rect.width, rect.height);
  }
  for (const outline of roundClipsOf(element)) context.clip(outline);
  context.drawImage(whole.canvas, whole.rect.x, whole.rect.y, whole.rect.width, whole.rect.height);
  for (const bar of barsOver(element, rect)) context.clearRect(bar.x, bar.y, bar.width, bar.height);
  return { canvas: context.canvas, rect, element, box, isPart: !!part, paper };
}
