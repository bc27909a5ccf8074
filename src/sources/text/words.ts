// Splits a text node into words or letters, each with the place that the browser has given it.
import { createContext } from '../../util/canvas.js';
import type { Rect } from '../../util/geometry.js';
import { selfAndAncestors } from '../../util/tree.js';
import { LETTER_STYLE, rectsOf } from './letters.js';

const LETTER =
  /\p{RI}{2}|\S(?:\u200d\p{Extended_Pictographic}|[\p{M}\p{EMod}\p{Join_Control}\u{e0020}-\u{e007f}])*/gu;
const WORD = new RegExp(`(?:[\\p{L}\\p{N}][\\p{M}\\p{Join_Control}]*)+|${LETTER.source}`, 'gu');
/** Letters of these scripts change with their neighbours, so a word is never taken apart. */
const JOINED = /[\u0600-\u109f\u1780-\u18af]/;
const UPRIGHT = /[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\uff00-\uff60\p{EPres}\p{Ideo}]/u;
const STRETCHES = ['condensed', 'semi-condensed', 'normal', 'semi-expanded', 'expanded'];

export type LetterStyle = Record<(typeof LETTER_STYLE)[number], string>;

/** Converts a rectangle in the viewport to CSS pixels from the corner of the text's first line. */
export type ToLocal = (rect: DOMRect) => Rect;

/** A word or a letter that one call of `fillText` draws. */
export interface Run extends Rect {
  text: string;
  /** In vertical writing it stays upright, as Chinese does, and is not turned with the line. */
  isUpright: boolean;
}

export function letterStyleOf(computed: CSSStyleDeclaration): LetterStyle {
  const style = Object.fromEntries(LETTER_STYLE.map((name) => [name, computed[name] ?? ''])) as LetterStyle;
  const isForced = computed.forcedColorAdjust === 'auto' && matchMedia('(forced-colors: active)').matches;
  // With forced colours, Chromium paints the fill and the stroke in the forced colour, but reports the page's.
  return isForced
    ? { ...style, webkitTextFillColor: style.color, webkitTextStrokeColor: style.color }
    : style;
}

/** The value for a canvas's `font`. */
export function fontOf(style: LetterStyle): string {
  const { fontStyle, fontVariantCaps, fontWeight, fontStretch, fontSize, fontFamily } = style;
  const caps = fontVariantCaps.includes('small-caps') ? 'small-caps' : '';
  const stretch = STRETCHES[Math.round((parseFloat(fontStretch) - 75) / 12.5)] ?? '';
  return `${fontStyle.split(' ')[0]} ${caps} ${fontWeight} ${stretch} ${fontSize} ${fontFamily}`;
}

/** A canvas has no `text-transform`, so this applies it to the part of a node that begins at `start`. */
function withTextTransform(node: Text, start: number, text: string, transform: string): string {
  const language = selfAndAncestors(node.parentElement!).find((box) => box.hasAttribute('lang'));
  // Only these languages have case rules of their own, and a malformed `lang` would make the calls below throw.
  const locale = /^(tr|az|lt|el)\b/i.exec(language?.getAttribute('lang') ?? '')?.[0] ?? 'en';
  if (transform === 'uppercase') return text.toLocaleUpperCase(locale);
  if (transform === 'lowercase') return text.toLocaleLowerCase(locale);
  const startsWord = !/[\p{L}\p{N}\p{M}]['’]?$/u.test(node.data.slice(Math.max(start - 2, 0), start));
  return transform === 'capitalize' && startsWord
    ? text.replace(/./u, (first) => first.toLocaleUpperCase(locale))
    : text;
}

/** A word stays whole if a canvas draws it as wide as the page does. Any other is placed letter by letter. */
export function runsOf(node: Text, style: LetterStyle, toLocal: ToLocal): Run[] {
  const context = Object.assign(createContext(1, 1), { font: fontOf(style) });
  const isVertical = style.writingMode !== 'horizontal-tb';
  const runAt = (start: number, part: string, rect: DOMRect): Run => ({
    ...toLocal(rect),
    text: withTextTransform(node, start, part, style.textTransform),
    isUpright:
      style.writingMode.startsWith('vertical') &&
      (style.textOrientation === 'upright' || (style.textOrientation !== 'sideways' && UPRIGHT.test(part))),
  });
  return [...node.data.matchAll(WORD)].flatMap(({ 0: word, index }) => {
    const rects = rectsOf(node, index, index + word.length);
    if (rects.length === 1) {
      const run = runAt(index, word, rects[0]);
      const error = Math.abs(context.measureText(run.text).width - (isVertical ? run.height : run.width));
      if (JOINED.test(word) || (error < 0.5 && !run.isUpright)) return run;
    }
    return [...word.matchAll(LETTER)].flatMap(({ 0: letter, index: offset }) =>
      rectsOf(node, index + offset, index + offset + letter.length)
        .slice(-1)
        .map((rect) => runAt(index + offset, letter, rect)),
    );
  });
}
