// Images that we load ourselves. Each function gives nothing if the browser can't load the picture.
import type { ImageFile } from './image-file.js';
import { isReadable } from './picture.js';
import type { RequestOptions } from './response.js';
import { nextEvent } from './source.js';

export async function loadImage(
  url: string,
  crossOrigin: string | null,
  { referrerPolicy, signal }: RequestOptions,
): Promise<HTMLImageElement | undefined> {
  signal.throwIfAborted();
  const image = Object.assign(new Image(), { crossOrigin, referrerPolicy, src: url });
  const outcome = await nextEvent(image, ['load', 'error'], signal).catch((reason) => {
    // An image takes no signal, and goes on downloading for as long as it has a URL.
    image.src = '';
    throw reason;
  });
  return outcome === 'load' ? image : undefined;
}

export async function loadImageFromFile(
  { blob, isSvg }: ImageFile,
  request: RequestOptions,
): Promise<HTMLImageElement | undefined> {
  // Browsers know every other picture by its bytes, but an SVG only by its type.
  const url = URL.createObjectURL(isSvg ? new Blob([blob], { type: 'image/svg+xml' }) : blob);
  const image = await loadImage(url, null, request).finally(() => URL.revokeObjectURL(url));
  if (!isSvg || (image && isReadable(image))) return image;
  // Chromium lets a page read an SVG that has a <foreignObject> only from a data: URL.
  return (
    (await loadImage(`data:image/svg+xml,${encodeURIComponent(await blob.text())}`, null, request)) ?? image
  );
}
