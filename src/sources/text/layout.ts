// Reads where the browser has put each word of a text, and how it has styled it.
import { createContext } from '../../util/canvas.js';
import type { Rect } from '../../util/geometry.js';
import { outward, undistorted } from '../../util/tree.js';
import { clippedBackgroundOf, LETTER_STYLE, rectsOf, shownTextNodesOf } from './nodes.js';

const LETTER =
  /\p{RI}{2}|\S(?:\u200d\p{Extended_Pictographic}|[\p{M}\p{EMod}\p{Join_Control}\u{e0020}-\u{e007f}])*/gu;
const WORD = new RegExp(`(?:[\\p{L}\\p{N}][\\p{M}\\p{Join_Control}]*)+|${LETTER.source}`, 'gu');
/** Letters of these scripts change with their neighbours, so a word is never taken apart. */
const JOINED = /[\u0600-\u109f\u1780-\u18af]/;
const UPRIGHT = /[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\uff00-\uff60\p{EPres}\p{Ideo}]/u;
const STRETCHES = ['condensed', 'semi-condensed', 'normal', 'semi-expanded', 'expanded'];

export type LetterStyle = Record<(typeof LETTER_STYLE)[number], string>;

export interface Run extends Rect {
  text: string;
  /** It stands on its feet in a vertical line. */
  isUpright: boolean;
}

/** A background that shows through the letters, and the boxes that its element has on each line. */
export interface Backing {
  css: string;
  boxes: Rect[];
}

/** The text of one node. */
export interface Passage {
  style: LetterStyle;
  font: string;
  opacity: number;
  runs: Run[];
  lines: Rect[];
  rules: { line: string; color: string; thickness: number; offset: number }[];
  backing?: Backing;
}

/** Places are from the corner of the first line's box. */
export interface TextLayout {
  passages: Passage[];
  /** The backgrounds of inline elements, such as `<mark>`. */
  highlights: (Rect & { color: string; radius: number })[];
  /** Of the lines, without the ink that reaches beyond them. */
  bounds: Rect;
}

export function union(rects: Rect[]): Rect {
  const [x, y] = [Math.min(...rects.map(({ x }) => x)), Math.min(...rects.map(({ y }) => y))];
  const right = Math.max(...rects.map(({ x, width }) => x + width));
  const bottom = Math.max(...rects.map(({ y, height }) => y + height));
  return { x, y, width: right - x, height: bottom - y };
}

function fontOf({
  fontStyle,
  fontVariantCaps,
  fontWeight,
  fontStretch,
  fontSize,
  fontFamily,
}: LetterStyle): string {
  const caps = fontVariantCaps.includes('small-caps') ? 'small-caps' : '';
  const stretch = STRETCHES[Math.round((parseFloat(fontStretch) - 75) / 12.5)] ?? '';
  return `${fontStyle.split(' ')[0]} ${caps} ${fontWeight} ${stretch} ${fontSize} ${fontFamily}`;
}

function transformed(node: Text, start: number, text: string, transform: string): string {
  const language = [...outward(node.parentElement!)].find((box) => box.hasAttribute('lang'));
  // Only these have rules of their own, and a page's tag may be malformed.
  const locale = /^(tr|az|lt|el)\b/i.exec(language?.getAttribute('lang') ?? '')?.[0] ?? 'en';
  if (transform === 'uppercase') return text.toLocaleUpperCase(locale);
  if (transform === 'lowercase') return text.toLocaleLowerCase(locale);
  const startsWord = !/[\p{L}\p{N}\p{M}]['’]?$/u.test(node.data.slice(Math.max(start - 2, 0), start));
  return transform === 'capitalize' && startsWord
    ? text.replace(/./u, (first) => first.toLocaleUpperCase(locale))
    : text;
}

function letterStyleOf(computed: CSSStyleDeclaration): LetterStyle {
  const style = Object.fromEntries(LETTER_STYLE.map((name) => [name, computed[name] ?? ''])) as LetterStyle;
  const isForced = computed.forcedColorAdjust === 'auto' && matchMedia('(forced-colors: active)').matches;
  // Chromium paints these two in the forced colour, but reports the page's.
  return isForced
    ? { ...style, webkitTextFillColor: style.color, webkitTextStrokeColor: style.color }
    : style;
}

/** Whole words where a canvas sets them as the page does; otherwise letter by letter. */
function runsOf(node: Text, style: LetterStyle, place: (rect: DOMRect) => Rect): Run[] {
  const ruler = Object.assign(createContext(1, 1), { font: fontOf(style) });
  const isVertical = style.writingMode !== 'horizontal-tb';
  const runAt = (start: number, part: string, rect: DOMRect): Run => ({
    ...place(rect),
    text: transformed(node, start, part, style.textTransform),
    isUpright:
      style.writingMode.startsWith('vertical') &&
      (style.textOrientation === 'upright' || (style.textOrientation !== 'sideways' && UPRIGHT.test(part))),
  });
  return [...node.data.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const rects = rectsOf(node, index, index + word.length);
    if (rects.length === 1) {
      const run = runAt(index, word, rects[0]);
      const misfit = Math.abs(ruler.measureText(run.text).width - (isVertical ? run.height : run.width));
      if (JOINED.test(word) || (misfit < 0.5 && !run.isUpright)) return run;
    }
    return [...word.matchAll(LETTER)].flatMap(({ 0: letter, index: offset }) =>
      rectsOf(node, index + offset, index + offset + letter.length)
        .slice(-1)
        .map((rect) => runAt(index + offset, letter, rect)),
    );
  });
}

/** Underlines and the like reach down from the boxes round a text, up to one that is laid out apart. */
function rulesOf(element: Element, em: number): Passage['rules'] {
  const rules: Passage['rules'] = [];
  for (const box of outward(element)) {
    const style = getComputedStyle(box);
    const inPixels = (length: string): number => parseFloat(length) * (length.endsWith('%') ? em / 100 : 1);
    const thickness = Math.max(Math.floor(inPixels(style.textDecorationThickness) || em / 10), 1);
    const offset = inPixels(style.textUnderlineOffset) || Math.ceil(thickness / 2);
    for (const line of style.textDecorationLine.match(/underline|overline|line-through/g) ?? [])
      rules.push({ line, color: style.textDecorationColor, thickness, offset });
    if (/inline-/.test(style.display) || /absolute|fixed/.test(style.position) || style.float !== 'none')
      break;
  }
  return rules;
}

/** `isFramed`: the root is a box of its own, which counts toward the bounds. Gives nothing for a text that has no box. */
export function readText(root: HTMLElement, isFramed: boolean): TextLayout | undefined {
  return undistorted(root, () => {
    const nodes = shownTextNodesOf(root);
    const rects = [...nodes.flatMap((node) => rectsOf(node)), ...(isFramed ? root.getClientRects() : [])];
    if (!rects.length) return;
    const [first] = rects;
    const zoom = root.currentCSSZoom ?? 1;
    const place = ({ x, y, width, height }: DOMRect): Rect => ({
      x: (x - first.x) / zoom,
      y: (y - first.y) / zoom,
      width: width / zoom,
      height: height / zoom,
    });
    const passages = nodes.flatMap((node): Passage[] => {
      const parent = node.parentElement!;
      const computed = getComputedStyle(parent);
      if (!isFramed && computed.visibility !== getComputedStyle(root).visibility) return [];
      const style = letterStyleOf(computed);
      const lines = rectsOf(node).map(place);
      const backing = clippedBackgroundOf(parent);
      // A framed text is scaled into the element, so its own box stands for the element's.
      const boxes = backing && [...(isFramed ? root : backing.owner).getClientRects()].map(place);
      let opacity = 1;
      for (let box = parent; box !== root; box = box.parentElement!)
        opacity *= +getComputedStyle(box).opacity;
      return [
        {
          style,
          font: fontOf(style),
          opacity,
          lines,
          runs: runsOf(node, style, place),
          rules: rulesOf(
            isFramed ? (root.getRootNode() as ShadowRoot).host : parent,
            parseFloat(style.fontSize),
          ),
          backing: boxes?.length ? { css: backing!.css, boxes } : undefined,
        },
      ];
    });
    const highlights = [...root.querySelectorAll('*')].flatMap((element) => {
      const { backgroundColor: color, backgroundClip, borderTopLeftRadius } = getComputedStyle(element);
      if (color === 'rgba(0, 0, 0, 0)' || backgroundClip.includes('text')) return [];
      const radius = parseFloat(borderTopLeftRadius);
      return [...element.getClientRects()].map((rect) => ({ ...place(rect), color, radius }));
    });
    // A line's box may be taller than `line-height`. Its ink is what counts beyond a frame.
    return { passages, highlights, bounds: union((isFramed ? rects.slice(-1) : rects).map(place)) };
  });
}
