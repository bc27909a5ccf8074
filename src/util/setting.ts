// The kinds of setting: what each accepts, and how it reads what people type.

export interface Setting<T> {
  default: T;
  /** For warnings and the reference. */
  accepts: string;
  /** Gives `undefined` for a bad value. `complain` warns of a part that was skipped. */
  parse(text: string, complain: (part: string) => void): T | undefined;
  /** For editors and the playground. */
  options?: readonly string[];
  range?: [number, number];
}

export type Values<Table> = {
  -readonly [Name in keyof Table]: Table[Name] extends Setting<infer T> ? T : never;
};

/** What a number may end in, with the divisor that each ending stands for. */
type Units = Record<string, number>;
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
    parse(text) {
      const [, digits, unit] = /^([+-]?[\d.,]+(?:e[+-]?\d+)?)\s*(.*)$/.exec(text.trim().toLowerCase()) ?? [];
      const value = Number(digits?.replace(',', '.')) / (unit ? units[unit] : 1);
      return Number.isFinite(value) && value >= min && value <= max ? value : undefined;
    },
  };
}

export function whole(setting: Setting<number>): Setting<number> {
  return {
    ...setting,
    parse(text, complain) {
      const value = setting.parse(text, complain);
      return value && Math.round(value);
    },
  };
}

/** The first option is the default. */
export function keyword<const T extends string>(...options: T[]): Setting<T> {
  return {
    default: options[0],
    accepts: options.join(', '),
    options,
    parse: (text) => options.find((option) => option === words(text).join()),
  };
}

/** Either kind, with the default of the first. */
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

/** Frameworks and shortcodes write "false" to turn a flag off. */
export const flag: Setting<boolean> = {
  default: false,
  accepts: 'present or absent',
  parse: (text) => words(text)[0] !== 'false',
};
