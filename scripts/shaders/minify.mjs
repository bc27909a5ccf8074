// What shrinking WGSL and GLSL have in common: short names and no spare characters.

const RESERVED = new Set(['as', 'do', 'fn', 'if', 'in', 'of']);
export const LOWER = 'abcdefghijklmnopqrstuvwxyz';
export const UPPER = LOWER.toUpperCase();

/**
 * Gives out a short name for each long one, the same every time it is asked.
 * @param {string} initials The letters that a short name may start with.
 * @returns {(name: string) => string}
 */
export function namer(initials) {
  const pairs = [...initials].flatMap((first) => [...LOWER].map((second) => first + second));
  const free = [...initials, ...pairs].filter((name) => !RESERVED.has(name));
  const given = new Map();
  return (name) => {
    if (!given.has(name)) given.set(name, free.shift());
    return given.get(name);
  };
}

/** @param {string} code */
export function squeeze(code) {
  return code
    .replace(/\s+/g, ' ')
    .replace(/(?<![-+]) (?=\W)|(?<=[^-+\w]) |(?<=[-+]) (?![-+])/g, '')
    .replace(/\b(\d+\.)0\b/g, '$1')
    .replace(/\b0(\.\d)/g, '$1')
    .trim();
}

/** Entry points and FEATURES keep their names. @param {string} source */
export function minifyWgsl(source) {
  const code = source.replace(/\/\/.*/g, '');
  const declared = new Set(code.match(/(?<=\b(?:fn|struct|let|var|const) )\w+|\w+(?=: )/g));
  // Upper case only, so that no new name is a one-letter name or a swizzle of the source.
  const shorten = namer(UPPER);
  const uses = (name) => code.split(new RegExp(`\\b${name}\\b`)).length;
  const renamed = [...declared].filter(
    (name) => name.length > 1 && !/^[a-z]+(Vertex|Fragment|Compute)$/.test(name),
  );
  renamed.sort((a, b) => uses(b) - uses(a)).forEach(shorten);
  const short = code.replace(/@builtin\(\w+\)|@\w+|\b[A-Za-z]\w*/g, (name) =>
    renamed.includes(name) ? shorten(name) : name,
  );
  return squeeze(short).replace(/,([)}])/g, '$1');
}
