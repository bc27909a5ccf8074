// Makes a source of an image that has loaded, and whose pixels the page may read.
import type { Size } from '../util/geometry.js';
import { LARGE_IMAGE, LARGE_PIXELS, MOVING } from './chunks.js';
import { animationTypeOf, fileOfReadableImage, type ImageFile, likelyFormat } from './image-file.js';
import { alphaAt, pictureSource } from './picture.js';
import type { RequestOptions } from './response.js';
import type { Source } from './source.js';
import { svgSource } from './svg.js';

/** These are never played, so the file of a small one is not needed. */
const STILL_FORMATS = ['jpeg', 'avif'];

export interface ImageOptions {
  /** What messages call the picture. */
  name: string;
  request: RequestOptions;
  /** The picture's file, if it has been fetched already. */
  file?: ImageFile;
  /** By default, the poster is the image itself. */
  makePoster?: () => HTMLElement;
}

/** Some browsers give an SVG with no size of its own none at all. */
export function naturalSize({ naturalWidth, naturalHeight }: HTMLImageElement): Size {
  return { width: naturalWidth || 300, height: naturalHeight || 150 };
}

/** Gives nothing for a file that is cut short. The size of the source is that of the file, in its own pixels. */
export async function imageSource(
  image: HTMLImageElement,
  options: ImageOptions,
): Promise<Source | undefined> {
  const { name, request, makePoster = () => image } = options;
  const url = image.currentSrc || image.src;
  const size = pixelSize(image);
  const still = pictureSource(image, size, name, makePoster);
  if (still.failure) return still;

  const isLarge = size.width * size.height > LARGE_PIXELS;
  const format = likelyFormat(url);
  // Safari can't play a file in blocks, and downloads it again if the server varies it, so it isn't asked for one.
  const mayPlay = 'ImageDecoder' in globalThis && !STILL_FORMATS.includes(format);
  const needsFile = isLarge || mayPlay || format === 'svg';
  const file = options.file ?? (needsFile ? await fileOfReadableImage(url, request) : undefined);
  const isSvg = file ? file.isSvg : format === 'svg';
  if (isSvg || (!file && !format && !isLarge)) {
    const source = await svgSource(still, image, name, file);
    if (isSvg || source !== still) return source;
  }

  const animation =
    file &&
    animationTypeOf(file) &&
    (await (await MOVING.load()).animatedSource(still, file, name, request.signal));
  if (animation) return animation;
  if (!isLarge) return (await isComplete(image)) ? still : undefined;
  return (await LARGE_IMAGE.load()).largeSource(still, image, file?.blob, request.signal, () =>
    isComplete(image),
  );
}

/** A file that is cut short loads with its end left transparent, but gives no bitmap. */
async function isComplete(image: HTMLImageElement): Promise<boolean> {
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!width || alphaAt(image, width - 1, height - 1)) return true;
  return createImageBitmap(image, { resizeWidth: 1, resizeHeight: 1 }).then(
    () => true,
    () => false,
  );
}

/** With `srcset`, the natural size is the file's size divided by the density of the candidate that was chosen. */
function pixelSize(image: HTMLImageElement): Size {
  const { width, height } = naturalSize(image);
  const sources =
    image.parentElement?.localName === 'picture' ? image.parentElement.querySelectorAll('source') : [];
  const candidates = [...sources, image].flatMap(({ srcset }) => [
    ...srcset.matchAll(/(?:^|[\s,])([^\s,]\S*)\s+([\d.]+)([wx])/g),
  ]);
  const [, , amount = 1, unit] =
    candidates.find(
      ([, url]) => Object.assign(document.createElement('a'), { href: url }).href === image.currentSrc,
    ) ?? [];
  const density = unit === 'w' ? +amount / width : +amount;
  return { width: Math.round(width * density) || 1, height: Math.round(height * density) || 1 };
}
