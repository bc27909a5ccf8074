// WGSL to GLSL ES 3.00. This is the only file that knows naga, and what its output looks like.
import { parseWgsl, validate, writeGlsl } from 'naga-wasm';
import { declaredNames, filesIn, prefixFunctions, textOf, withoutSpaces } from './wgsl.mjs';

/**
 * naga numbers a function whose name some variable also has, which would differ from one translation to the
 * next. With this prefix, code that is translated apart agrees on what to call.
 */
const LIBRARY_PREFIX = 'pb_';
const TOP_LEVEL_DECLARATION = /^\S.*\{$[^]*?^\};?|^\S.*;$/gm;

/** Adreno drivers give a struct's members medium precision, whatever the default, unless each says otherwise. */
function withHighMembers(struct) {
  return struct.replace(/^\s+(?=float|u?int|[iu]?vec|mat\d)/gm, '$&highp ');
}

/**
 * Older Adreno drivers ignore even that in a fragment shader, and 16 bits can't tell one pixel from the next. naga
 * copies the shader's inputs into a struct, so this has the code read the inputs themselves.
 */
function withPlainInputs(glsl) {
  const [, type, values] =
    /^void main\(\) \{\s+(\w+) \w+ = \1\((gl_FragCoord, _vs2fs.*)\);/m.exec(glsl) ?? [];
  if (!type) return glsl;
  const members = new RegExp(`^struct ${type} [^}]*`, 'm').exec(glsl)[0].match(/\w+(?=;)/g);
  const copies = [...glsl.matchAll(new RegExp(`\\b${type} (\\w+)`, 'g'))].map(([, name]) => name);
  return glsl.replace(/(\w+)\.(\w+)/g, (read, name, member) =>
    copies.includes(name) ? values.split(', ')[members.indexOf(member)] : read,
  );
}

/** Gives the bindings their WGSL names back, and drops what the back end declares by itself. */
function adapted(glsl, wgsl) {
  const bindings = Object.fromEntries(
    [...wgsl.matchAll(/@group\(0\) @binding\((\d+)\) var\S* (\w+)/g)].map(([, at, name]) => [at, name]),
  );
  return withPlainInputs(glsl)
    .replace(/#version.*|precision .*|uniform uint naga_vs_first_instance;|uint FEATURES = .*/g, '')
    .replace(/ \+ naga_vs_first_instance/g, '')
    .replace(/\w+_block_\d+(Vertex|Fragment)/, 'FrameBlock')
    .replace(/_group_0_binding_(\d+)_[vf]s/g, (_, at) => `_${bindings[at]}`)
    .replace(/highp |smooth /g, '')
    .replace(/^struct [^}]*/gm, withHighMembers);
}

/**
 * Checks some WGSL together with the library. It throws naga's error, whose lines are those of `wgsl`.
 *
 * @param {string} wgsl
 * @param {string[]} linked More functions to give the library's prefix.
 * @returns {(entryPoint: string, stage: string, keepsUnused?: boolean) => string[]} Gives the top-level
 *   declarations of an entry point's GLSL.
 */
export function translator(wgsl, linked = []) {
  const library = textOf(filesIn('library'));
  const prefixed = [...declaredNames(library, 'fn'), ...linked];
  const whole = prefixFunctions(`${wgsl}\n${library}\nvar<private> FEATURES: u32;`, prefixed, LIBRARY_PREFIX);
  return translatorAlone(whole);
}

/** As `translator`, for WGSL that has all that it needs. @param {string} whole */
export function translatorAlone(whole) {
  const module = parseWgsl(whole);
  const info = validate(module);
  return (entryPoint, stage, includeUnusedItems = false) => {
    const flags = { adjustCoordinateSpace: false, forcePointSize: true, includeUnusedItems };
    const glsl = writeGlsl(module, info, { version: '300 es', stage, entryPoint, flags });
    return adapted(glsl, whole)
      .match(TOP_LEVEL_DECLARATION)
      .map((declaration) => withoutSpaces(declaration).replaceAll('\n', ''));
  };
}

/** The name that a top-level declaration declares. @param {string} declaration */
export function nameOf(declaration) {
  return /(\w+)(?:[({;[]| =)/.exec(declaration.replace(/^layout\(.*?\)/, ''))[1];
}
