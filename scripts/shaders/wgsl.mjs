// Reads and tidies WGSL as text.
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

// The package has this folder at the same place from dist/tools/.
const SHADERS = new URL('../../shaders/', import.meta.url);

/** The paths of the shaders in a folder under shaders/. @param {string} folder */
export function filesIn(folder) {
  const url = new URL(`./${folder}/`, SHADERS);
  const names = readdirSync(url).filter((name) => name.endsWith('.wgsl'));
  return names.sort().map((name) => fileURLToPath(new URL(name, url)));
}

/** @param {string[]} paths */
export function textOf(paths) {
  return withoutComments(paths.map((path) => readFileSync(path, 'utf8')).join('\n'));
}

/** Every line stays where it was, so that errors name the right one. @param {string} code */
export function withoutComments(code) {
  return code.replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/[^\n]/g, ''));
}

/** Drops the spaces that neither language needs, and keeps the lines. @param {string} code */
export function withoutSpaces(code) {
  return code.replace(/^[ \t]+/gm, '').replace(/ *([(){}[\],;:]) */g, '$1');
}

/** @param {string} code @param {string} keywords Such as `struct|const`. */
export function declaredNames(code, keywords) {
  let outline = code;
  while (/\{/.test(outline) && outline !== (outline = outline.replace(/\{[^{}]*\}/g, ' ')));
  return [...outline.matchAll(new RegExp(`\\b(?:${keywords})\\s+(\\w+)`, 'g'))].map(([, name]) => name);
}

/** Puts a prefix on these functions, where they are declared and where they are called. */
export function prefixFunctions(code, names, prefix) {
  return code.replace(/\b\w+(?=\s*\()/g, (name) => (names.includes(name) ? prefix + name : name));
}

/** Puts a prefix on these types and constants. Members of structs keep their names, which may be the same. */
export function prefixValues(code, names, prefix) {
  const rename = (text) =>
    text.replace(/(?<![.\w])\w+/g, (name) => (names.includes(name) ? prefix + name : name));
  return code.replace(/(struct\s+\w+\s*\{)([^}]*)|[.\w]+/g, (word, head, members) =>
    head ? rename(head) + members.replace(/:.*?(?=,\s*\w+\s*:|$)/gs, rename) : rename(word),
  );
}
