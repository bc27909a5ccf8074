import { pictureSource } from './picture.js';
import { nextEvent, quoted, type Source } from './source.js';

/** Gives nothing if the browser can't load or show it. */
export async function loadImage(
  url: string,
  crossOrigin: string | null,
  signal: AbortSignal,
): Promise<HTMLImageElement | undefined> {
  const image = Object.assign(new Image(), { crossOrigin, src: url });
  return (await nextEvent(image, ['load', 'error'], signal)) === 'load' ? image : undefined;
}

export async function imageSource(image: HTMLImageElement, url: string, poster = image): Promise<Source> {
  // Some browsers give an SVG with no size of its own none at all.
  const size = { width: image.naturalWidth || 300, height: image.naturalHeight || 150 };
  const source = pictureSource(image, size, quoted(url), () => poster);
  // Decodes off the main thread. It rejects for large pictures that draw perfectly well.
  if (!source.failure) await image.decode().catch(() => {});
  return source;
}
