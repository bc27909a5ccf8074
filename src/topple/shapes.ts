// The shape of an obstacle: the rounded box of anything with a background or a border, the outline of a picture, or the
// letters of a text. Lengths are in CSS pixels.
import { fittingOf, sidesOf } from '../page/fitting.js';
import { paintPart } from '../sources/detail.js';
import { innerRadii } from '../sources/fitting.js';
import { isReadable } from '../sources/picture.js';
import { hidesBox } from '../sources/text/nodes.js';
import { createContext } from '../util/canvas.js';
import type { Rect } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import { signedDistances } from './distances.js';

/** A field has four texels along a cube's side, unless it would then have more than this many. */
const [TEXELS_A_SIDE, MAX_TEXELS] = [4, 300_000];
/** A field reaches this many sides past its element, which also leaves room for letters that stick out. */
const MARGIN_SIDES = 2.5;
/** These can't be seen through, or can't be read. */
const OPAQUE = ['video', 'canvas', 'svg', 'iframe', 'input', 'select', 'textarea', 'progress', 'meter'];

export interface Field {
  /** In texels, row by row from the top. They are negative inside. */
  distances: Float32Array;
  columns: number;
  rows: number;
  /** The side of a texel. */
  texel: number;
  /** What it covers, from the corner of the element's bounding box. */
  area: Rect;
}

function isBox(element: Element, style: CSSStyleDeclaration): boolean {
  const image = element as HTMLImageElement;
  const hasBackground =
    style.backgroundImage !== 'none' || !/^rgba.*, 0\)$|\/ 0\)$/.test(style.backgroundColor);
  return (
    (hasBackground && !style.backgroundClip.includes('text')) ||
    sidesOf(style, 'border').some(Boolean) ||
    (element.localName === 'img'
      ? !image.naturalWidth || !isReadable(image)
      : OPAQUE.includes(element.localName))
  );
}

function cornerRadii(element: Element, rect: Rect): number[] {
  const radii = fittingOf(element).corners?.radii;
  return radii
    ? innerRadii(rect, { radii, insets: [0, 0, 0, 0] }).map(({ x, y }) => Math.min(x, y))
    : [0, 0, 0, 0];
}

/** The radii of its corners, if the element is a box. One that holds nothing to paint counts as one too. */
export function radiiOf(element: Element, rect: Rect): number[] | undefined {
  const isEmpty = element.localName !== 'img' && !element.children.length && !element.textContent.trim();
  return isEmpty || isBox(element, getComputedStyle(element)) ? cornerRadii(element, rect) : undefined;
}

/** It changes when the shape may have. */
export function shapeKeyOf(element: Element, { x, y, width, height }: Rect, sidePixels: number): string {
  const contents = element.ownerDocument.createRange();
  contents.selectNodeContents(element);
  const ink = contents.getBoundingClientRect();
  const lengths = [
    width,
    height,
    sidePixels,
    ...(ink.width ? [ink.x - x, ink.y - y, ink.width, ink.height] : []),
  ];
  const fonts = [...element.ownerDocument.fonts].filter(({ status }) => status === 'loaded').length;
  const images = [element, ...element.querySelectorAll('img')] as HTMLImageElement[];
  const pictures = images.map(({ currentSrc, complete }) => complete && currentSrc.slice(-200));
  return `${lengths.map((length) => length.toFixed(1))} ${fonts} ${pictures} ${getComputedStyle(element).font} ${element.textContent}`;
}

function paintWords(context: CanvasRenderingContext2D, node: Text, style: CSSStyleDeclaration): void {
  const range = node.ownerDocument.createRange();
  context.font = `${style.fontStyle} ${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  context.letterSpacing = style.letterSpacing === 'normal' ? '0px' : style.letterSpacing;
  // A line may break after a hyphen, and between any two Chinese or Japanese characters.
  for (const { 0: word, index } of node.data.matchAll(/[\u2e80-\u9fff]|[^\s\u2e80-\u9fff-]+-*|-+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    const { x, y, width, height } = range.getBoundingClientRect();
    const upper = word.toUpperCase();
    const transformed: Record<string, string> = {
      uppercase: upper,
      lowercase: word.toLowerCase(),
      capitalize: upper[0] + word.slice(1),
    };
    const shown = transformed[style.textTransform] ?? word;
    const {
      width: natural,
      fontBoundingBoxAscent: ascent,
      fontBoundingBoxDescent: descent,
    } = context.measureText(shown);
    context.save();
    context.transform(width / natural, 0, 0, height / (ascent + descent), x, y);
    context.fillText(shown, 0, ascent);
    context.restore();
  }
}

function paint(context: CanvasRenderingContext2D, element: Element): void {
  const [style, rect] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === 'none' || style.visibility !== 'visible' || hidesBox(style)) return;
  if (isBox(element, style)) {
    context.beginPath();
    context.roundRect(rect.x, rect.y, rect.width, rect.height, cornerRadii(element, rect));
    return context.fill();
  }
  if (element.localName === 'img') {
    const image = element as HTMLImageElement;
    const natural = { width: image.naturalWidth, height: image.naturalHeight };
    const options = { aspect: 0, natural, fitting: fittingOf(image), box: rect };
    context.save();
    context.beginPath();
    context.rect(rect.x, rect.y, rect.width, rect.height);
    context.clip();
    paintPart(context, (_, width, height) => context.drawImage(image, 0, 0, width, height), options, rect);
    return context.restore();
  }
  for (const child of element.childNodes) {
    if (child.nodeType === Node.TEXT_NODE) paintWords(context, child as Text, style);
    else if (child.nodeType === Node.ELEMENT_NODE) paint(context, child as Element);
  }
}

export function fieldOf(element: Element, rect: Rect, sidePixels: number): Field {
  const margin = MARGIN_SIDES * sidePixels;
  const [wide, tall] = [rect.width + 2 * margin, rect.height + 2 * margin];
  const texel = Math.max(clamp(sidePixels / TEXELS_A_SIDE, 0.5, 2), Math.sqrt((wide * tall) / MAX_TEXELS));
  const [columns, rows] = [wide, tall].map((side) => Math.max(Math.ceil(side / texel), 2));
  const context = createContext(columns, rows, true);
  context.scale(1 / texel, 1 / texel);
  context.translate(margin - rect.x, margin - rect.y);
  paint(context, element);
  const distances = signedDistances(context.getImageData(0, 0, columns, rows));
  return {
    distances,
    columns,
    rows,
    texel,
    area: { x: -margin, y: -margin, width: columns * texel, height: rows * texel },
  };
}
