import { asFailure } from '../util/failure.js';
import { animated } from './animation.js';
import { imageSource } from './image.js';
import { openObject } from './object.js';
import { kindOf, type SourceInput } from './input.js';
import { isReadable } from './picture.js';
import { nextEvent, failedSource, type Source } from './source.js';
import { openUrl } from './url.js';

/** A source that can't be opened comes back with its `failure`. */
export async function openSource(
  origin: SourceInput,
  crossOrigin: string,
  signal: AbortSignal,
): Promise<Source> {
  try {
    signal.throwIfAborted();
    if (typeof origin === 'string') return await openUrl(origin, crossOrigin, signal);
    if (kindOf(origin) === 'Image')
      return await openImageElement(origin as HTMLImageElement, crossOrigin, signal);
    return await openObject(origin, crossOrigin, signal);
  } catch (error) {
    return failedSource(asFailure(error, 'load'));
  }
}

async function openImageElement(
  image: HTMLImageElement,
  crossOrigin: string,
  signal: AbortSignal,
): Promise<Source> {
  // An empty `src` fires `error` too, but is only a lazy loader's placeholder.
  while (!image.complete || !(image.currentSrc || image.getAttribute('src')?.trim())) {
    await nextEvent(image, ['load', 'error'], signal);
  }
  const url = image.currentSrc || image.src;
  // With srcset, the natural size is not that of the pixels; and without CORS they can't be read.
  if (image.naturalWidth && !image.srcset && !image.closest('picture') && isReadable(image)) {
    const { crossOrigin: mode, referrerPolicy } = image;
    const poster = (): HTMLElement =>
      Object.assign(new Image(), { crossOrigin: mode, referrerPolicy, src: url });
    const whole = await imageSource(image, url, poster);
    if (whole) return animated(whole, url, image.crossOrigin ?? 'anonymous', signal);
  }
  const source = await openUrl(url, image.crossOrigin ?? crossOrigin, signal);
  return Object.assign(
    source,
    image.naturalWidth && { width: image.naturalWidth, height: image.naturalHeight },
  );
}
