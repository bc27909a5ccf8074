// Reads where the browser has put each part of a text, and how it has styled it.
import { withoutOverrides } from '../../util/overrides.js';
import type { Rect } from '../../util/geometry.js';
import { untransformed } from '../../util/transforms.js';
import { selfAndAncestors } from '../../util/tree.js';
import type { StyledText } from '../input.js';
import type { ClippedBackground } from './backgrounds.js';
import { rectsOf } from './letters.js';
import { clippedBackgroundOf, hidesBox, isScreenReaderOnly, shownTextNodesOf } from './nodes.js';
import { type InlinePicture, type PictureElement, readPicture } from './pictures.js';
import { fontOf, type LetterStyle, letterStyleOf, type Run, runsOf, type ToLocal } from './words.js';

/** An underline, an overline or a line-through. */
interface Decoration {
  line: string;
  color: string;
  thickness: number;
  offset: number;
}

/** The background colour of an inline element such as `<mark>`, on one line. */
type Highlight = Rect & { color: string; radius: number };

/** The text of one node, which has one style. */
export interface Span {
  style: LetterStyle;
  font: string;
  opacity: number;
  runs: Run[];
  lines: Rect[];
  decorations: Decoration[];
  background?: ClippedBackground;
}

/** Positions are in CSS pixels from the corner of the first line. */
export interface TextLayout {
  spans: Span[];
  pictures: InlinePicture[];
  highlights: Highlight[];
  /** The bounds of the lines. Parts of letters, and shadows, may reach beyond them. */
  bounds: Rect;
  /** How far the first line starts to the right of a whole pixel of the page. */
  indent: number;
}

export function union(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map(({ x }) => x)), Math.min(...rects.map(({ y }) => y))];
  const right = Math.max(...rects.map(({ x, width }) => x + width));
  const bottom = Math.max(...rects.map(({ y, height }) => y + height));
  return { x, y, width: right - x, height: bottom - y };
}

/** What only inherits `visibility: hidden` from the root counts as visible, since the root may be shown later. */
function isVisible(element: Element, root: Element): boolean {
  const { visibility } = getComputedStyle(element);
  return visibility === 'visible' || visibility === getComputedStyle(root).visibility;
}

function isBoxShown(element: Element, root: Element): boolean {
  if (isScreenReaderOnly(element.parentElement!, root)) return false;
  return withoutOverrides(element, () => isVisible(element, root) && !hidesBox(getComputedStyle(element)));
}

/** The pictures that can be seen among the words. */
export function shownPicturesOf(root: Element): PictureElement[] {
  return withoutOverrides(root, () =>
    [...root.querySelectorAll<PictureElement>('img, canvas, video')].filter(
      (picture) => picture.getClientRects().length && isBoxShown(picture, root),
    ),
  );
}

function opacityOf(element: Element, root: Element): number {
  let opacity = 1;
  for (let box = element; box !== root; box = box.parentElement!) opacity *= +getComputedStyle(box).opacity;
  return opacity;
}

/** A text gets the decorations of all its ancestors, as far as an inline block, a float or a positioned box. */
function decorationsOf(element: Element, em: number): Decoration[] {
  const decorations: Decoration[] = [];
  for (const box of selfAndAncestors(element)) {
    const style = getComputedStyle(box);
    const inPixels = (length: string): number => parseFloat(length) * (length.endsWith('%') ? em / 100 : 1);
    const thickness = Math.max(Math.floor(inPixels(style.textDecorationThickness) || em / 10), 1);
    const offset = inPixels(style.textUnderlineOffset) || Math.ceil(thickness / 2);
    for (const line of style.textDecorationLine.match(/underline|overline|line-through/g) ?? [])
      decorations.push({ line, color: style.textDecorationColor, thickness, offset });
    if (/inline-/.test(style.display) || /absolute|fixed/.test(style.position) || style.float !== 'none')
      break;
  }
  return decorations;
}

function readSpan(node: Text, root: Element, isFramed: boolean, toLocal: ToLocal): Span {
  const parent = node.parentElement!;
  const style = letterStyleOf(getComputedStyle(parent));
  const background = clippedBackgroundOf(parent);
  // The copy of the `text` attribute is scaled to fill the element, so the background is laid over the copy's box.
  const boxes = background && [...(isFramed ? root : background.owner).getClientRects()].map(toLocal);
  const decorated = isFramed ? (root.getRootNode() as ShadowRoot).host : parent;
  return {
    style,
    font: fontOf(style),
    opacity: opacityOf(parent, root),
    lines: rectsOf(node).map(toLocal),
    runs: runsOf(node, style, toLocal),
    decorations: decorationsOf(decorated, parseFloat(style.fontSize)),
    background: boxes?.length ? { css: background!.css, boxes } : undefined,
  };
}

function readHighlights({ root, fillsRoot }: StyledText, toLocal: ToLocal): Highlight[] {
  const boxes = [...root.querySelectorAll('*')].filter((element) => isBoxShown(element, root));
  return (fillsRoot ? [root, ...boxes] : boxes).flatMap((element) => {
    const { backgroundColor: color, backgroundClip, borderTopLeftRadius } = getComputedStyle(element);
    if (color === 'rgba(0, 0, 0, 0)' || backgroundClip.includes('text')) return [];
    const radius = parseFloat(borderTopLeftRadius);
    return [...element.getClientRects()].map((rect) => ({ ...toLocal(rect), color, radius }));
  });
}

function readLayout(text: StyledText): TextLayout | undefined {
  const { root, isFramed, fillsRoot } = text;
  const isBoxed = isFramed || fillsRoot;
  const nodes = shownTextNodesOf(root);
  const rects = [...nodes.flatMap((node) => rectsOf(node)), ...(isBoxed ? root.getClientRects() : [])];
  if (!rects.length) return;
  const [first] = rects;
  const zoom = root.currentCSSZoom ?? 1;
  const toLocal: ToLocal = ({ x, y, width, height }) => ({
    x: (x - first.x) / zoom,
    y: (y - first.y) / zoom,
    width: width / zoom,
    height: height / zoom,
  });
  return {
    spans: nodes
      .filter((node) => isVisible(node.parentElement!, root))
      .map((node) => readSpan(node, root, isFramed, toLocal)),
    pictures: shownPicturesOf(root).map((picture) =>
      withoutOverrides(picture, () => readPicture(picture, opacityOf(picture, root), toLocal)),
    ),
    highlights: readHighlights(text, toLocal),
    // A line's rectangle may be taller than `line-height`, which must not make the copy's picture larger than its box.
    bounds: union((isBoxed ? rects.slice(-1) : rects).map(toLocal)),
    indent: isFramed ? 0 : (first.x - Math.floor(first.x)) / zoom,
  };
}

/** Gives nothing for a text that is not laid out. The bounds of a slide or of a hidden copy are its root's own box. */
export function readText(text: StyledText): TextLayout | undefined {
  return withoutOverrides(text.root, () => untransformed(text.root, () => readLayout(text)));
}
