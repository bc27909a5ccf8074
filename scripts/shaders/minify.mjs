// Minifies the shaders that we ship. A page's own effects don't come through here, so their errors keep their lines.
// Every top-level name and struct member of the library stays, because effects that were translated earlier use them.
import { nameOf } from './glsl.mjs';
import { renamed, shortMembers, shortNames } from './rename.mjs';
import { simplified } from './simplify-glsl.mjs';
import { closing, joined, tokensOf } from './tokens.mjs';

/** naga's own helpers. When effects are linked, copies of these are found by their text, which must not change. */
const isHelper = (declaration) => /^(naga_|_\w+_result)/.test(nameOf(declaration));

/** The tokens of each top-level declaration, without the commas that end lists. */
function wgslDeclarations(code) {
  const tokens = tokensOf(code).filter((token, at, all) => token !== ',' || !')}'.includes(all[at + 1]));
  const declarations = [];
  for (let start = 0, at = 0; at < tokens.length; at++) {
    if (tokens[at] === '{') at = closing(tokens, at);
    if (';}'.includes(tokens[at])) declarations.push(tokens.slice(start, (start = at + 1)));
  }
  return declarations;
}

const wgslName = (tokens) => /\b(?:fn|struct|const|alias|var(?: <.*?>)?) (\w+)/.exec(tokens.join(' '))[1];
const isEntryPoint = (tokens) => tokens[0] === '@' && tokens.includes('fn');

/** Shortens only what is inside functions. @param {string} code */
export function minifySharedWgsl(code) {
  return joined(wgslDeclarations(code).flatMap((tokens) => renamed('wgsl', tokens)));
}

/** Shortens only what is inside functions, and any further `names`. @param {string} declaration */
export function minifySharedGlsl(declaration, names) {
  return isHelper(declaration)
    ? declaration
    : joined(renamed('glsl', simplified(tokensOf(declaration)), names));
}

/** Also shortens the members of an effect's own structs. The core fills `Uniforms` by position, and so needs no name. */
export function minifyEffect({ wgsl, glsl }, library) {
  const declarations = wgslDeclarations(wgsl);
  const members = shortMembers(declarations, wgslDeclarations(library));
  return {
    wgsl: joined(declarations.flatMap((tokens) => renamed('wgsl', tokens, { members }))),
    glsl: glsl.map((each) => minifySharedGlsl(each, { members })),
  };
}

/** Shortens every name but those of entry points. @param {string} code @param {string} library */
export function minifyCoreWgsl(code, library) {
  const declarations = wgslDeclarations(code);
  const globals = shortNames(declarations.filter((tokens) => !isEntryPoint(tokens)).map(wgslName));
  const members = shortMembers(declarations, wgslDeclarations(library));
  return joined(declarations.flatMap((tokens) => renamed('wgsl', tokens, { globals, members })));
}

/** naga writes out every function that an entry point could call. This keeps those that it does. */
function reachable(declarations) {
  const used = new Set(['main']);
  // GLSL declares a name before its uses, so one pass from the end finds them all.
  const kept = [...declarations].reverse().filter((declaration) => {
    const isKept = used.has(nameOf(declaration)) || /^(flat |layout|in |out )/.test(declaration);
    if (isKept) for (const token of tokensOf(declaration)) used.add(token);
    return isKept;
  });
  return kept.reverse();
}

/**
 * Shortens every name but `main`, in the same way for each entry point, so that they can share declarations.
 *
 * @param {Record<string, string[]>} stages The declarations of each entry point.
 * @param {string[]} library
 */
export function minifyCoreGlsl(stages, library) {
  const entries = Object.entries(stages).map(([name, declarations]) => [name, reachable(declarations)]);
  const own = entries.flatMap(([, declarations]) => declarations).filter((each) => !isHelper(each));
  const globals = shortNames(own.map(nameOf).filter((name) => name !== 'main'));
  const members = shortMembers(own.map(tokensOf), library.map(tokensOf));
  const minify = (declaration) => minifySharedGlsl(declaration, { globals, members });
  return Object.fromEntries(entries.map(([name, declarations]) => [name, declarations.map(minify)]));
}
