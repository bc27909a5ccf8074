// Short names and no spare characters. GLSL is translated from the renamed WGSL and keeps its names, so the
// second language costs little once both are gzipped in one file.
import { localsOf } from './declarations.mjs';

const RESERVED = new Set(['as', 'do', 'fn', 'if', 'in', 'of', 'F']);
const COLOR_SWIZZLES = { '.r': '.x', '.g': '.y', '.b': '.z', '.a': '.w', '.rgb': '.xyz', '.aaa': '.www' };
export const LOWER = 'abcdefghijklmnopqrstuvwxyz';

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
    .replace(/,([)}])/g, '$1')
    .trim();
}

/**
 * Globals get capitals, members letters that no swizzle has, and locals start from `a` in each function.
 * Entry points and FEATURES keep their names; binding n of group 0 becomes `_n`.
 * @param {import('./declarations.mjs').Declaration[]} all
 * @returns {(declaration: import('./declarations.mjs').Declaration) => import('./declarations.mjs').Declaration}
 */
export function renamer(all) {
  const code = all.map(({ text }) => text).join('\n');
  const byUse = (names, before) => {
    const uses = (name) => code.split(new RegExp(`${before}\\b${name}\\b`)).length;
    return [...new Set(names)].sort((a, b) => uses(b) - uses(a));
  };
  const [global, member] = [namer(LOWER.toUpperCase()), namer('cdefhijklmnouv')];
  const globals = new Map([['frame', 'F']]);
  for (const [, binding, name] of code.matchAll(/@group\(0\) @binding\((\d+)\) var (\w+)/g))
    globals.set(name, `_${binding}`);
  // naga writes out numbers, so the WGSL does too.
  for (const [, name, value] of code.matchAll(/^const (\w+) = ([\d.]+u?);/gm)) globals.set(name, value);
  const declared = all.filter(({ stage, name }) => !stage && !globals.has(name)).map(({ name }) => name);
  for (const name of byUse(declared, '(?<!\\.)')) globals.set(name, global(name));
  const structs = all.filter(({ text }) => text.startsWith('struct'));
  const members = byUse(
    structs.flatMap(({ text }) => text.match(/\w+(?=: )/g)),
    '\\.',
  );
  members.forEach(member);

  return ({ name, text, stage }) => {
    if (/^\d/.test(globals.get(name))) return { name, text: '' };
    const locals = localsOf(text);
    const local = namer(LOWER);
    const renamed = text.replace(
      /@builtin\(\w+\)|@\w+|(\.?)\b([A-Za-z]\w*)(:?)/g,
      (whole, dot, word, colon) => {
        if (dot || (colon && text.startsWith('struct')))
          return members.includes(word) ? dot + member(word) + colon : (COLOR_SWIZZLES[whole] ?? whole);
        return word ? (locals.includes(word) ? local(word) : (globals.get(word) ?? word)) + colon : whole;
      },
    );
    return { name: globals.get(name) ?? name, text: renamed, stage };
  };
}
