import { asFailure, Failure } from '../core/failure.js';
import { imageSource } from './image.js';
import { isReadable, pictureSource, snapshot } from './picture.js';
import { nextEvent, refused, type Source } from './source.js';
import { openUrl } from './url.js';

/** What the `source` property takes. */
export type SourceObject = HTMLImageElement | HTMLVideoElement | HTMLCanvasElement | ImageBitmap | Blob;

/** A URL, an object, or text in the style of an element. */
export type Origin = string | SourceObject | { text: string; style: CSSStyleDeclaration };

/** By tag, not by `instanceof`, which fails for objects from another frame. */
export function kindOf(origin: unknown): string {
  return Object.prototype.toString.call(origin).replace(/\[object (HTML)?|(Element)?\]/g, '');
}

/** A source that can't be opened comes back with its `failure`. */
export async function openSource(origin: Origin, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  try {
    return await open(origin, crossOrigin, signal);
  } catch (error) {
    return refused(asFailure(error, 'load'));
  }
}

async function open(origin: Origin, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  if (typeof origin === 'string') return openUrl(origin, crossOrigin, signal);
  switch (kindOf(origin)) {
    case 'Image':
      return openImageElement(origin as HTMLImageElement, crossOrigin, signal);
    case 'Video':
      return (await import('./live.js')).videoSource(
        origin as HTMLVideoElement,
        'The <video>',
        false,
        signal,
      );
    case 'Canvas':
      return (await import('./live.js')).canvasSource(origin as HTMLCanvasElement);
    case 'ImageBitmap': {
      const bitmap = origin as ImageBitmap;
      if (!bitmap.width)
        throw new Failure('load', 'The ImageBitmap is closed. Keep it open while it is the source.');
      const size = { width: bitmap.width, height: bitmap.height };
      return pictureSource(bitmap, size, 'The ImageBitmap', () =>
        bitmap.width ? snapshot(bitmap, size) : new Image(),
      );
    }
    case 'Blob':
    case 'File': {
      const url = URL.createObjectURL(origin as Blob);
      signal.addEventListener('abort', () => URL.revokeObjectURL(url));
      return openUrl(url, crossOrigin, signal);
    }
  }
  if ('style' in Object(origin) && kindOf(origin) === 'Object') {
    const { text, style } = origin as { text: string; style: CSSStyleDeclaration };
    return (await import('./text.js')).textSource(text, style);
  }
  throw new Failure('unsupported', '"source" takes an <img>, <video> or <canvas>, an ImageBitmap or a Blob.');
}

async function openImageElement(
  image: HTMLImageElement,
  crossOrigin: string,
  signal: AbortSignal,
): Promise<Source> {
  if (!image.complete || !(image.currentSrc || image.src)) {
    // We are wanted now, and a lazy image that is out of sight would wait for ever.
    if (image.loading === 'lazy') image.loading = 'eager';
    await nextEvent(image, ['load', 'error'], signal);
  }
  const url = image.currentSrc || image.src;
  // With srcset, the natural size is not that of the pixels; and without CORS they can't be read.
  if (image.naturalWidth && !image.srcset && !image.closest('picture') && isReadable(image)) {
    return imageSource(image, url, Object.assign(new Image(), { crossOrigin: image.crossOrigin, src: url }));
  }
  const source = await openUrl(url, image.crossOrigin ?? crossOrigin, signal);
  return Object.assign(
    source,
    image.naturalWidth && { width: image.naturalWidth, height: image.naturalHeight },
  );
}
