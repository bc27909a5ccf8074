// Paints an image, a video, a canvas or one of our elements as the browser does, without the capture library.
import type { PixelBlocks } from '../../element/pixel-blocks.js';
import { fittingOf, insetsOf, sidesOf } from '../../page/fitting.js';
import { paintPart } from '../../sources/detail.js';
import { innerRadii } from '../../sources/fitting.js';
import { loadImage } from '../../sources/load-image.js';
import { isReadable } from '../../sources/picture.js';
import { requestOptions } from '../../sources/response.js';
import { corsFailure, quoted } from '../../sources/source.js';
import type { Rect, Size } from '../../util/geometry.js';
import { withoutOverrides } from '../../util/overrides.js';
import { matrixOf } from '../../util/transforms.js';
import { frameOf, type Painting, paintingAt } from '../paintings.js';
import { snappedRect } from './view.js';

export const MEDIA = 'img,video,canvas,pixel-blocks';
/** An element that has any of these is left to the library. */
const DECORATIONS = [
  'box-shadow',
  'filter',
  'clip-path',
  '-webkit-mask-image',
  'background-image',
  'border-image-source',
];

type Media = HTMLImageElement & HTMLVideoElement & HTMLCanvasElement;

function naturalSizeOf(media: Media): Size {
  return {
    width: media.naturalWidth ?? media.videoWidth ?? media.width,
    height: media.naturalHeight ?? media.videoHeight ?? media.height,
  };
}

/** It is an image or a video whose picture has not come yet. */
export function isEmpty(element: Element): boolean {
  const { localName, complete, naturalWidth, readyState, poster } = element as Media;
  if (localName === 'video') return readyState < HTMLMediaElement.HAVE_CURRENT_DATA && !poster;
  return localName === 'img' && !(complete && naturalWidth);
}

function isPlain(element: Element, style: CSSStyleDeclaration): boolean {
  const { a, b, c, d } = matrixOf(element);
  const borders = ['top', 'right', 'bottom', 'left'].map((side) => style.getPropertyValue(`border-${side}`));
  return (
    !b &&
    !c &&
    Math.min(a, d) > 0 &&
    DECORATIONS.every((name) => (style.getPropertyValue(name) || 'none') === 'none') &&
    borders.every((border) => border === borders[0] && /none|solid/.test(border))
  );
}

/** A video that has not begun shows its poster. An image from another origin may be readable once it is asked for with CORS. */
async function readableOf(media: Media, signal: AbortSignal): Promise<Media> {
  const showsPoster = media.poster && !media.played.length && !media.currentTime;
  if (!showsPoster && isReadable(media)) return media;
  const url = showsPoster ? media.poster : media.localName === 'img' && media.currentSrc;
  const image =
    url &&
    (await loadImage(
      url,
      'anonymous',
      requestOptions('anonymous', signal, media.referrerPolicy as ReferrerPolicy),
    ));
  if (!image) throw corsFailure(url ? quoted(url) : `The <${media.localName}>`);
  return image as Media;
}

/** Paints the background and the border of a box of this size, at the origin. */
function paintBox(
  context: CanvasRenderingContext2D,
  size: Size,
  style: CSSStyleDeclaration,
  radii: string[],
): void {
  const outline = (inset: number): Path2D => {
    const [inner, path] = [{ width: size.width - 2 * inset, height: size.height - 2 * inset }, new Path2D()];
    path.roundRect(
      inset,
      inset,
      inner.width,
      inner.height,
      innerRadii(inner, { radii, insets: Array(4).fill(inset) }),
    );
    return path;
  };
  const [border] = sidesOf(style, 'border');
  context.fillStyle = style.backgroundColor;
  context.fill(outline(0));
  Object.assign(context, { strokeStyle: style.borderTopColor, lineWidth: border });
  if (border) context.stroke(outline(border / 2));
}

/** Gives nothing if it takes the library. `part` is all that is wanted of an element that is larger than the window. */
export async function paintMedia(
  element: HTMLElement,
  part: Rect | undefined,
  signal: AbortSignal,
): Promise<Painting | undefined> {
  const style = getComputedStyle(element);
  const ownStyle = <T>(read: () => T): T => withoutOverrides(element, read);
  if (!element.matches(MEDIA) || !ownStyle(() => isPlain(element, style))) return;
  if (element.localName === 'pixel-blocks') return frameOf(element as PixelBlocks);

  const box = element.getBoundingClientRect();
  const media = await readableOf(element as Media, signal);
  const painted = snappedRect(box);
  const { canvas, rect, context } = paintingAt(part ?? painted);
  const [toCanvas, { a, d }] = [context.getTransform(), matrixOf(element)];
  const size = { width: painted.width / a, height: painted.height / d };
  const fitting = fittingOf(element);
  context.globalAlpha = ownStyle(() => +style.opacity);
  context.transform(a, 0, 0, d, painted.x, painted.y);
  paintBox(context, size, style, fitting.corners?.radii ?? Array(4).fill('0px'));

  const [top, right, bottom, left] = insetsOf(style);
  const content = { width: size.width - left - right, height: size.height - top - bottom };
  const corner = toCanvas.transformPoint({ x: painted.x + left * a, y: painted.y + top * d });
  const area = {
    x: corner.x,
    y: corner.y,
    width: content.width * a * toCanvas.a,
    height: content.height * d * toCanvas.d,
  };
  context.resetTransform();
  context.beginPath();
  context.rect(area.x, area.y, area.width, area.height);
  context.clip();
  context.imageSmoothingEnabled = !/pixelated|crisp/.test(style.imageRendering);
  // This is the filter that browsers give an <img>.
  context.imageSmoothingQuality = 'medium';
  const options = { aspect: 0, natural: naturalSizeOf(media), fitting, box: content };
  paintPart(
    context,
    (_, width, height) => context.drawImage(media, 0, 0, width, height),
    options,
    area,
    content,
  );
  return { canvas, rect };
}
