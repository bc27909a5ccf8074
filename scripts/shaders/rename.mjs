// Gives short names to what no other code refers to, in the tokens of WGSL or GLSL.
// Local names are in lower case and all others begin with a capital, so that neither can hide the other.
import { closing, isName } from './tokens.mjs';

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
/** Members that the languages define: swizzles, and the results of some built-in functions. */
const BUILT_IN_MEMBER = /^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}|fract_?|whole|exp_?|old_value|exchanged)$/;

/** Whether the name at an index is being declared, for each language. */
const DECLARES = {
  wgsl: (tokens, at) =>
    ['let', 'var', 'const'].includes(tokens[at - 1]) ||
    (tokens[at + 1] === ':' && !['case', '{', ';', '}'].includes(tokens[at - 1])),
  glsl: (tokens, at) =>
    isName(tokens[at - 1]) && !['return', 'else', 'case'].includes(tokens[at - 1]) && !isName(tokens[at + 1]),
};

const localName = (index) => LETTERS[index % 26] + (Math.floor(index / 26) || '');
const globalName = (index) => LETTERS[index % 26].toUpperCase() + (LETTERS[Math.floor(index / 26) - 1] ?? '');

/** WGSL's attributes, and the words in two of them, are not looked up in any scope. */
const isAttribute = (tokens, at) =>
  tokens[at - 1] === '@' || (tokens[at - 3] === '@' && ['builtin', 'interpolate'].includes(tokens[at - 2]));

const isStruct = (tokens) => tokens[0] === 'struct';

/** Whether the token at an index names a member of a struct, where it is declared or where it is used. */
function isMember(tokens, at) {
  return (
    tokens[at - 1] === '.' || (isStruct(tokens) && [':', ';'].includes(tokens[at + 1]) && isName(tokens[at]))
  );
}

/** The members that some declarations give their structs. @param {string[][]} declarations */
function membersOf(declarations) {
  return declarations.filter(isStruct).flatMap((tokens) => tokens.filter((_, at) => isMember(tokens, at)));
}

/**
 * @param {string[]} names
 * @returns {Map<string, string>}
 */
export function shortNames(names) {
  if (new Set(names).size > 26 * 27) throw new RangeError('There are more names than pairs of letters.');
  return new Map([...new Set(names)].map((name, index) => [name, globalName(index)]));
}

/** Short names for the members of `own` structs, except those that a `shared` struct has too. */
export function shortMembers(own, shared) {
  const kept = membersOf(shared);
  return shortNames(membersOf(own).filter((name) => !kept.includes(name) && !BUILT_IN_MEMBER.test(name)));
}

/** The index of the bracket that opens a function's parameters, or -1 if this declares something else. */
function parametersAt(language, tokens) {
  if (language === 'wgsl') return tokens.includes('fn') ? tokens.indexOf('fn') + 2 : -1;
  return tokens.at(-1) === '}' ? tokens.indexOf('(') : -1;
}

/** The first and last index at which the variable that is declared at `at` can be used. */
function scopeOf(tokens, at, body) {
  if (at < body) return [body, tokens.length];
  // A variable's initial value can still refer to an outer one of the same name.
  const from = tokens.indexOf(';', at);
  if (tokens[at - 3] === 'for') return [from, closing(tokens, tokens.indexOf('{', at))];
  let to = from;
  while (tokens[to] !== '}') to = (tokens[to] === '{' ? closing(tokens, to) : to) + 1;
  return [from, to];
}

/**
 * Renames the parameters and variables of one top-level declaration, and whatever it has of `globals` and `members`.
 *
 * @param {'wgsl' | 'glsl'} language
 * @param {string[]} tokens
 * @param {{ globals?: Map<string, string>, members?: Map<string, string> }} names
 */
export function renamed(language, tokens, { globals, members } = {}) {
  const parameters = parametersAt(language, tokens);
  const body = tokens.indexOf('{');
  let locals = [];
  return tokens.map((token, at) => {
    if (!isName(token) || isAttribute(tokens, at)) return token;
    if (isMember(tokens, at)) return members?.get(token) ?? token;
    locals = locals.filter(({ to }) => at < to);
    if (parameters >= 0 && at > parameters && DECLARES[language](tokens, at)) {
      const [from, to] = scopeOf(tokens, at, body);
      locals.push({ name: token, short: localName(locals.length), from, to });
      return locals.at(-1).short;
    }
    const local = locals.findLast(({ name, from }) => name === token && at >= from);
    if (local) return local.short;
    if (parameters >= 0 && /^[a-z]\d?$/.test(token) && !globals?.has(token))
      throw new SyntaxError(`A variable's short name could hide "${token}". Give that a longer name.`);
    return globals?.get(token) ?? token;
  });
}
