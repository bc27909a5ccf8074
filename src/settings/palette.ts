import { MAX_PICKED_COLORS } from '../sources/palette/limits.js';
import type { Setting } from '../util/setting.js';

/** Matches a word, or a function with whatever is in its brackets. */
const COLOR = /[^\s,;"'[\]()]+(?:\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\))?/g;

/** Design tools give hex codes without their `#`, and people paste them so. */
export function withHash(color: string): string {
  return color.replace(/^\s*([\da-f]{6})\s*$/i, '#$1');
}

/** Splits a `palette` that lists colours into those colours. */
export function paletteColors(text: string): string[] {
  return (text.match(COLOR) ?? []).map(withHash);
}

export const palette: Setting<string | number> = {
  default: '',
  accepts: `CSS colours, or a count of colours from 1 to ${MAX_PICKED_COLORS}`,
  parse(text, complain) {
    if (/^\s*none\s*$/i.test(text)) return '';
    if (/^\s*\d{1,4}\s*$/.test(text)) return +text >= 1 && +text <= MAX_PICKED_COLORS ? +text : undefined;
    const colors = paletteColors(text);
    const good = colors.filter((color) => CSS.supports('color', color)).slice(0, MAX_PICKED_COLORS);
    const skipped = colors.filter((color) => !good.includes(color));
    if (skipped.length) complain(skipped.join(' '));
    return good.join(' ');
  },
};
