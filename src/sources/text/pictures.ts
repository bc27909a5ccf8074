// The images, canvases and videos that stand in a line of words, such as emoji and icons.
import type { Point, Rect, Size } from '../../util/geometry.js';
import { pictureIn } from '../crop.js';
import { type Fitting, innerRadii } from '../fitting.js';
import { isReadable } from '../picture.js';
import { snapshot } from '../snapshot.js';
import { corsFailure, nextEvent, quoted } from '../source.js';
import type { ToLocal } from './words.js';

export type PictureElement = HTMLImageElement | HTMLCanvasElement | HTMLVideoElement;

/** The rectangle is the element's content box. */
export interface InlinePicture extends Rect {
  element: PictureElement;
  fitting: Fitting;
  radii: Point[];
  opacity: number;
  isPixelated: boolean;
}

/** Pixels that a canvas can draw and still be read, and their natural size in CSS pixels. */
export interface PicturePixels extends Size {
  image: CanvasImageSource;
}

export function readPicture(element: PictureElement, opacity: number, toLocal: ToLocal): InlinePicture {
  const style = getComputedStyle(element);
  const read = (name: string): string => style.getPropertyValue(name);
  const insets = ['top', 'right', 'bottom', 'left'].map(
    (side) => parseFloat(read(`border-${side}-width`)) + parseFloat(read(`padding-${side}`)),
  );
  const radii = ['top-left', 'top-right', 'bottom-right', 'bottom-left'].map((corner) =>
    read(`border-${corner}-radius`),
  );
  const [top, right, bottom, left] = insets;
  const { x, y, width, height } = toLocal(element.getBoundingClientRect());
  const box = { x: x + left, y: y + top, width: width - left - right, height: height - top - bottom };
  return {
    ...box,
    element,
    fitting: { fit: style.objectFit, position: style.objectPosition },
    radii: innerRadii(box, { radii, insets }),
    opacity,
    isPixelated: /pixelated|crisp-edges/.test(style.imageRendering),
  };
}

/** Resolves once each image has loaded or failed. Until then it may have no size, and the words would move later. */
export async function whenImagesComplete(elements: PictureElement[], signal: AbortSignal): Promise<void> {
  const loading = elements.filter((element) => 'complete' in element && !element.complete);
  await Promise.all(loading.map((image) => nextEvent(image, ['load', 'error'], signal)));
}

function pixelsOfImage(image: HTMLImageElement): PicturePixels | undefined {
  const { naturalWidth: width, naturalHeight: height } = image;
  // A broken image has no size, and drawing it would throw.
  return width && height ? { image, width, height } : undefined;
}

/** A page's `<img>` seldom has the `crossorigin` attribute, but its server may well allow CORS when asked. */
async function loadWithCors(
  src: string,
  referrerPolicy: string,
  signal: AbortSignal,
): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', referrerPolicy, src });
  await nextEvent(image, ['load', 'error'], signal);
  return image;
}

/** A canvas or a video is copied, so that all paintings of the text show the same frame. */
function currentFrameOf(
  element: HTMLCanvasElement | HTMLVideoElement,
  size: Size,
): PicturePixels | undefined {
  if (!size.width || !size.height) return;
  if (!isReadable(element)) throw corsFailure(`The <${element.localName}> in the text`);
  return { width: size.width, height: size.height, image: snapshot(element, size) };
}

/** Gives nothing for an element that shows no picture. Throws for one whose pixels the page may not read. */
export async function loadPixels(
  element: PictureElement,
  signal: AbortSignal,
): Promise<PicturePixels | undefined> {
  if ('getContext' in element) return currentFrameOf(element, element);
  if ('poster' in element) {
    if (!element.poster || element.played.length || element.currentTime)
      return currentFrameOf(element, { width: element.videoWidth, height: element.videoHeight });
    const poster = pixelsOfImage(await loadWithCors(element.poster, '', signal));
    if (!poster) throw corsFailure(quoted(element.poster));
    return poster;
  }
  const pixels = pixelsOfImage(element);
  if (!pixels || isReadable(element)) return pixels;
  const image = await loadWithCors(element.currentSrc, element.referrerPolicy, signal);
  if (!image.naturalWidth) throw corsFailure(quoted(element.currentSrc));
  return { ...pixels, image };
}

export function paintPicture(
  context: CanvasRenderingContext2D,
  picture: InlinePicture,
  pixels: PicturePixels,
): void {
  const { x, y, width, height } = pictureIn(picture, pixels, picture.fitting);
  context.save();
  context.translate(picture.x, picture.y);
  context.beginPath();
  context.roundRect(0, 0, picture.width, picture.height, picture.radii);
  context.clip();
  context.globalAlpha = picture.opacity;
  context.imageSmoothingEnabled = !picture.isPixelated;
  context.imageSmoothingQuality = 'medium';
  context.drawImage(pixels.image, x, y, width, height);
  context.restore();
}
