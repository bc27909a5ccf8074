import { formOffThread, LARGE_PIXELS } from './large-image.js';
import { alphaAt, pictureSource } from './picture.js';
import { nextEvent, quoted, type Source } from './source.js';

/** Gives nothing if the browser can't load it or show it whole. `name` is the URL that messages give. */
export async function loadImage(
  url: string,
  crossOrigin: string | null,
  signal: AbortSignal,
  name = url,
): Promise<Source | undefined> {
  signal.throwIfAborted();
  const image = Object.assign(new Image(), { crossOrigin, src: url });
  const outcome = await nextEvent(image, ['load', 'error'], signal).catch((reason) => {
    // An image takes no signal, and goes on downloading for as long as it has a URL.
    image.src = '';
    throw reason;
  });
  return outcome === 'load' ? imageSource(image, name) : undefined;
}

/** Gives nothing for a file that is cut short. */
export async function imageSource(
  image: HTMLImageElement,
  url: string,
  makePoster = (): HTMLElement => image,
): Promise<Source | undefined> {
  const { naturalWidth: width, naturalHeight: height } = image;
  // Some browsers give an SVG with no size of its own none at all.
  const source = pictureSource(
    image,
    { width: width || 300, height: height || 150 },
    quoted(url),
    makePoster,
  );
  if (source.failure || !width) return source;
  if (width * height > LARGE_PIXELS && (await formOffThread(source, image))) return source;
  if (alphaAt(image, width - 1, height - 1)) return source;
  // Such a file loads with its end left clear, but gives no bitmap.
  return createImageBitmap(image, { resizeWidth: 1, resizeHeight: 1 }).then(
    () => source,
    () => undefined,
  );
}
