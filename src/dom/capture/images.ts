import { contentSizeOf } from '../../page/box.js';
import { isReadable } from '../../sources/picture.js';
import { createContext } from '../../util/canvas.js';
import type { Rect } from '../../util/geometry.js';
import { areaOf, intersection } from '../../util/rects.js';

const BLANK = 'data:image/svg+xml,%3Csvg xmlns="http://www.w3.org/2000/svg"/%3E';
/** A copy is made only if its sides are at most this share of the file's. */
const WORTHWHILE_SCALE = 0.75;

/** A page is captured before a change and after it, mostly with the same images. */
const copies = new WeakMap<Element, { key: string; src: string }>();

function isOpaque({ data }: ImageData): boolean {
  for (let at = 3; at < data.length; at += 4) if (data[at] < 255) return false;
  return true;
}

function copyOf(image: HTMLImageElement, width: number, height: number): string {
  const context = createContext(width, height, true);
  // This is the filter that browsers give an <img>.
  context.imageSmoothingQuality = 'medium';
  context.drawImage(image, 0, 0, width, height);
  // At its best quality a JPEG loses nothing that shows, and is written much faster than a PNG.
  const type = isOpaque(context.getImageData(0, 0, width, height)) ? 'image/jpeg' : 'image/png';
  return context.canvas.toDataURL(type, 1);
}

/**
 * Stands in for an image whose file is larger than it shows. The library would fetch, copy and decode the whole file, which
 * on a page of photos takes longer than the page's change may wait. For any other node this gives nothing.
 */
export function imageAsShown(node: Element, part?: Rect): Node | undefined {
  const image = node as HTMLImageElement;
  if (node.localName !== 'img') return;
  const [{ objectFit, imageRendering }, box] = [getComputedStyle(image), contentSizeOf(image)];
  const standIn = (src: string): Node => Object.assign(new Image(box.width, box.height), { src });
  // The library would wait for an image that is on its way, and would copy those that are just out of view.
  if (!image.complete || (part && !areaOf(intersection(image.getBoundingClientRect(), part))))
    return standIn(BLANK);
  const [across, down] = [box.width / image.naturalWidth, box.height / image.naturalHeight];
  const scale = Math.max(across, down) * devicePixelRatio;
  const keepsItsSize = /none|scale-down/.test(objectFit) || imageRendering !== 'auto';
  if (!(scale > 0 && scale <= WORTHWHILE_SCALE) || keepsItsSize || !isReadable(image)) return;

  const shown = { cover: Math.max(across, down), contain: Math.min(across, down) }[objectFit];
  const [width, height] = [image.naturalWidth * (shown ?? across), image.naturalHeight * (shown ?? down)].map(
    (side) => Math.max(Math.round(side * devicePixelRatio), 1),
  );
  const key = `${image.currentSrc} ${width} ${height}`;
  if (copies.get(image)?.key !== key) copies.set(image, { key, src: copyOf(image, width, height) });
  return standIn(copies.get(image)!.src);
}
