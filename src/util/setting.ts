// The kinds of setting: what each accepts, and how it reads what people type.
import { clamp } from './math.js';
import { type Complain, isGrouped, readNumber, type Units } from './read-number.js';

export interface Setting<T> {
  default: T;
  /** The values that it takes, in words, for warnings and the reference. */
  accepts: string;
  /** Gives `undefined` for a bad value. */
  parse(text: string, complain: Complain): T | undefined;
  /** The keywords and the numeric range that editors and the playground offer. */
  options?: readonly string[];
  range?: [number, number];
  /** It takes CSS pixels too. */
  isLength?: boolean;
  /** Brings a number into range. */
  clamp?(value: number): number;
}

export type Values<Table> = {
  -readonly [Name in keyof Table]: Table[Name] extends Setting<infer T> ? T : never;
};

export const SHARE: Units = { '%': 100 };
export const SECONDS: Units = { s: 1, ms: 1000 };
export const DEGREES: Units = { deg: 1, '°': 1 };

export function words(text: string): string[] {
  return text.toLowerCase().match(/[^\s,]+/g) ?? [];
}

export function number(fallback: number, min: number, max: number, units: Units = {}): Setting<number> {
  return {
    default: fallback,
    accepts:
      max < Infinity ? `a number from ${min} to ${max}` : `a number${min > -Infinity ? ` from ${min}` : ''}`,
    range: [min, max],
    clamp: (value) => clamp(value, min, max),
    parse: (text, complain) => readNumber(text, { min, max, units }, complain),
  };
}

/** Lets a share of the picture's longer side be given in CSS pixels too. Those stay text until the picture's size is known. */
export function length(setting: Setting<number>): Setting<number | `${number}px`> {
  const inPixels = number(0, setting.range![0] < 0 ? -Infinity : 0, Infinity, { px: 1 });
  return {
    ...setting,
    accepts: `${setting.accepts}, or px`,
    isLength: true,
    parse(text, complain) {
      if (!/px\s*$/i.test(text)) return setting.parse(text, complain);
      const pixels = inPixels.parse(text, complain);
      return pixels && `${pixels}px`;
    },
  };
}

/** Makes a numeric setting a count: it takes no unit, and a fraction is rounded. */
export function whole(setting: Setting<number>): Setting<number> {
  const [min, max] = setting.range ?? [-Infinity, Infinity];
  return {
    ...setting,
    parse(text, complain) {
      const value = readNumber(text, { min, max, units: {}, isWhole: true }, complain);
      return value && Math.round(value);
    },
  };
}

/** One time, or several with spaces or commas between them. */
export function times(fallback: number): Setting<number | number[]> {
  const { parse, clamp } = number(0, 0, Infinity, SECONDS);
  return {
    default: fallback,
    accepts: 'seconds, or a list of them',
    clamp,
    parse(text, complain) {
      const list = text
        .split(/,\s|\s+(?!m?s\b)/i)
        .flatMap((run) => splitAtCommas(run, complain))
        .filter((item) => item.trim())
        .map((item) => parse(item, complain));
      return list.includes(undefined) ? undefined : list.length > 1 ? (list as number[]) : list[0];
    },
  };
}

/** Splits "2,5,1" into three times. The decimal comma of "1,5" and the thousands comma of "1,500ms" are kept. */
function splitAtCommas(run: string, complain: Complain): string[] {
  if (/^\d*,\d+\s*[ms]*$/i.test(run)) return [run];
  return run.split(/(?<=s),/i).flatMap((part) => {
    const milliseconds = /^(\S+?)\s*ms$/i.exec(part)?.[1];
    if (milliseconds && isGrouped(milliseconds)) return [part];
    const items = part.split(',');
    if (/\d,\d{3}(?!\d)/.test(part))
      complain(
        part,
        `is read as the list ${items.join(' ')}. Put spaces between times, and no comma in one.`,
      );
    return items;
  });
}

/** One of a list of words, the first of which is the default. */
export function keyword<const T extends string>(...options: T[]): Setting<T> {
  return {
    default: options[0],
    accepts: options.join(', '),
    options,
    parse: (text) => options.find((option) => option === words(text).join()),
  };
}

/** Takes the values of both settings, and has the default of the first. */
export function either<A, B>(first: Setting<A>, second: Setting<B>): Setting<A | B> {
  return {
    ...second,
    ...first,
    accepts: `${first.accepts}, or ${second.accepts}`,
    parse: (text, complain) => first.parse(text, complain) ?? second.parse(text, complain),
  };
}

export function text(fallback = '', accepts = 'text', isValid?: (text: string) => boolean): Setting<string> {
  return { default: fallback, accepts, parse: (value) => ((isValid?.(value) ?? true) ? value : undefined) };
}

/** Frameworks write "false" to turn a flag off, and people who write shortcodes also use the other three. */
const OFF_WORDS = ['false', 'no', 'off', '0'];

export const flag: Setting<boolean> = {
  default: false,
  accepts: 'present or absent',
  parse: (text) => !OFF_WORDS.includes(words(text)[0]),
};
