// What an element shows, at any size, with the blocks and shadows that are outside its box. `toBlob` has neither.
import type { PixelBlocks } from 'pixel-blocks';
import { createContext } from '../../../src/util/canvas.js';
import { contained, type Size } from '../../../src/util/geometry.js';
import { isMarkedSlide, type Scene } from '../../scene/scene.js';
import { attributeNamed, isInPixels, valueOf } from '../state/manifest.js';

export const NOTHING_TO_SAVE = 'There are no blocks to save. Choose a source that shows in the preview.';

/** A saved picture and an iframe have no page for blocks to cross, so `bleed="page"` gives them this much room. */
const PAGE_BLEED = 0.5;
/** The element gives no more room than this, however many pixels are asked for. */
const MAX_BLEED = attributeNamed('bleed').range![1]!;

/** The pixels of a saved picture. */
export interface Frame extends Size {
  /** The element's box, in CSS pixels. */
  box: Size;
  /** Pixels to a CSS pixel. */
  scale: number;
}

/**
 * Where `auto` shows the plain picture, the blocks look the same, so every frame can be read from their canvas. A slide of
 * words or a model has no plain picture that could be copied.
 */
export function restForSaving(scene: Scene): string {
  const hasMarkedSlide = scene.sources.length > 1 && scene.sources.some(isMarkedSlide);
  return valueOf(scene, 'rest') === 'image' && !hasMarkedSlide ? 'image' : 'blocks';
}

export function bleedForSaving(bleed: unknown): string {
  return `${bleed === 'page' ? PAGE_BLEED : bleed}`;
}

/** The room that a bleed needs on each side of a box, in CSS pixels. */
export function marginOf(bleed: unknown, { width, height }: Size): number {
  const [length, longerSide] = [bleedForSaving(bleed), Math.max(width, height)];
  return isInPixels(length)
    ? Math.min(parseFloat(length), MAX_BLEED * longerSide)
    : Number(length) * longerSide;
}

function sizeOf(element: Element): Size {
  const { width, height } = getComputedStyle(element);
  return { width: parseFloat(width), height: parseFloat(height) };
}

/** Its canvas then covers the window, whatever its `bleed`. */
function crossesPage(element: PixelBlocks): boolean {
  return !!element.getAttribute('topple-onto');
}

/** The box with its bleed round it. The sides are even, as H.264 takes no others. */
export function frameFor(element: PixelBlocks, longerSide: number): Frame {
  const box = sizeOf(element);
  const longest = Math.max(box.width, box.height);
  const margins = 2 * marginOf(crossesPage(element) ? 'page' : element.bleed, box);
  const scale = longerSide / (longest + margins);
  const [width, height] = [box.width, box.height].map(
    (side) => 2 * Math.ceil(((side + margins) * scale) / 2 - 1e-6),
  );
  return { width, height, box, scale };
}

/** With `rest="image"`, this is what shows while the blocks are home: the element's own poster, or else a child. */
function plainPictureOf({ shadowRoot, children, currentIndex }: PixelBlocks): Element {
  return shadowRoot!.querySelector('[part=poster]') ?? children[currentIndex];
}

function drawPlainPicture(context: CanvasRenderingContext2D, picture: Element, { box, scale }: Frame): void {
  const image = picture as HTMLImageElement & HTMLVideoElement;
  const own = {
    width: image.naturalWidth ?? image.videoWidth ?? image.width,
    height: image.naturalHeight ?? image.videoHeight ?? image.height,
  };
  const fit = getComputedStyle(picture).objectFit;
  const { width, height } = contained(box, fit === 'contain' ? own.width / own.height : 0);
  const part = contained(own, fit === 'cover' ? width / height : 0);
  const [wide, tall] = [(width * own.width) / part.width, (height * own.height) / part.height];
  context.scale(scale, scale);
  context.rect(-width / 2, -height / 2, width, height);
  context.clip();
  context.drawImage(image, -wide / 2, -tall / 2, wide, tall);
}

function drawBlocks(context: CanvasRenderingContext2D, canvas: HTMLCanvasElement, { scale }: Frame): void {
  const stretch = (sizeOf(canvas).width * scale) / canvas.width;
  // A canvas that has the right size but for rounding is copied pixel for pixel.
  if (Math.abs(stretch - 1) > 0.02) context.scale(stretch, stretch);
  context.drawImage(canvas, -Math.round(canvas.width / 2), -Math.round(canvas.height / 2));
}

function drawPageCanvas(
  context: CanvasRenderingContext2D,
  canvas: HTMLCanvasElement,
  element: Element,
  frame: Frame,
): void {
  const [box, { x, y, width, height }] = [element, canvas].map((each) => each.getBoundingClientRect());
  const stretch = (frame.scale * frame.box.width) / box.width;
  context.scale(stretch, stretch);
  context.drawImage(canvas, x - box.x - box.width / 2, y - box.y - box.height / 2, width, height);
}

/** Zoom gives the same blocks more pixels, where a larger box would get more blocks. Returns what undoes it. */
function zoom({ style, shadowRoot }: PixelBlocks, factor: number): () => void {
  if ('currentCSSZoom' in Element.prototype) {
    style.zoom = `${factor}`;
    return () => style.removeProperty('zoom');
  }
  // Before Chrome 128, Firefox 126 and Safari 26.4, the element can't learn of a zoom in CSS. So the box that it
  // measures is given the missing property.
  const box = Object.assign(shadowRoot!.querySelector('.box')!, { currentCSSZoom: factor });
  return () => Reflect.deleteProperty(box, 'currentCSSZoom');
}

/** Moves a paused element's clock on by `seconds`, and gives what it then shows. */
export async function capture(element: PixelBlocks, frame: Frame, seconds = 0): Promise<HTMLCanvasElement> {
  const context = createContext(frame.width, frame.height, false, 'srgb');
  context.translate(frame.width / 2, frame.height / 2);
  context.imageSmoothingQuality = 'high';
  const { style, shadowRoot } = element;
  const { width, height } = style;
  Object.assign(style, { width: `${frame.box.width}px`, height: `${frame.box.height}px` });
  // Zoom would move the picture away from the elements that its blocks lie on.
  const unzoom = crossesPage(element) ? undefined : zoom(element, frame.scale / devicePixelRatio);
  try {
    await element.advance(seconds);
    await element.updateComplete;
    if (!(await element.ready)) throw new Error(NOTHING_TO_SAVE);
    const canvas = shadowRoot!.querySelector<HTMLCanvasElement>('[part=canvas]');
    if (canvas?.getClientRects().length) {
      // A canvas can be read only in the task that drew it.
      const drawing = element.advance(0);
      if (crossesPage(element)) drawPageCanvas(context, canvas, element, frame);
      else drawBlocks(context, canvas, frame);
      await drawing;
    } else {
      drawPlainPicture(context, plainPictureOf(element), frame);
    }
    return context.canvas;
  } finally {
    unzoom?.();
    Object.assign(style, { width, height });
  }
}
