// Splits WGSL or GLSL into tokens, and joins them again with no more characters than the language needs.

const TOKEN = /0x\w+|\d+\.?\d*(?:e[-+]?\d+)?\w?|\.\d+|\w+|->|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/g;

/** @param {string} code Code without comments. @returns {string[]} */
export const tokensOf = (code) => code.match(TOKEN) ?? [];

export const isName = (token = '') => /^[a-z_]/i.test(token);

/** The index of the bracket that closes the one at `start`. @param {string[]} tokens @param {number} start */
export function closing(tokens, start) {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    if ('([{'.includes(tokens[at])) depth++;
    if (')]}'.includes(tokens[at]) && --depth === 0) return at;
  }
  throw new SyntaxError(`A bracket is not closed: ${tokens.slice(start, start + 20).join(' ')}`);
}

/** Writes 1.0 as `1.`, and 0.5 as `.5`. */
const shortNumber = (token) => token.replace(/^(\d+\.)0$/, '$1').replace(/^0(\.\d+)$/, '$1');

/** @param {string[]} tokens */
export function joined(tokens) {
  const needsSpace = (pair, left) => tokensOf(pair)[0] !== left || /^\/[/*]/.test(pair);
  return tokens
    .map(shortNumber)
    .map((token, at, all) => (at && needsSpace(all[at - 1] + token, all[at - 1]) ? ` ${token}` : token))
    .join('');
}
