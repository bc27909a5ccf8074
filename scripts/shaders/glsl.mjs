// WGSL to GLSL ES 3.00. The only file that knows naga, and what its output looks like.
import { parseWgsl, validate, writeGlsl } from 'naga-wasm';
import { dropBrackets } from './brackets.mjs';
import { LOWER, namer, squeeze } from './minify.mjs';

const TYPE = String.raw`(?:float|u?int|bool|[biu]?vec\d|mat\d(?:x\d)?|u?sampler2D|[A-Z]\w*)`;
const DECLARED = new RegExp(String.raw`\b${TYPE} (\w+)`, 'g');
const TEMPORARY = new RegExp(String.raw`^\s*${TYPE} (_e\d+) = (.*);$`);

/** WGSL's names for the types, so that more of the two languages is the same text. */
export const TYPE_NAMES = [
  'f32 float',
  'u32 uint',
  ...[2, 3, 4].flatMap((n) => [`vec${n}f vec${n}`, `vec${n}u uvec${n}`, `vec${n}i ivec${n}`]),
]
  .map((names) => `\n#define ${names}`)
  .join('');

/** Gives the bindings their WGSL names back, and undoes what we don't need. */
function adapt(glsl) {
  return glsl
    .replace(/#version.*|precision .*|uniform uint naga_vs_first_instance;|uint FEATURES = .*/g, '')
    .replace(/ \+ naga_vs_first_instance/g, '')
    .replace(/\w+_block_\d+(Vertex|Fragment)/, '_frame')
    .replace(/_group_0_binding_0_[vf]s/g, 'F')
    .replace(/_group_0_binding_(\d+)_[vf]s/g, '_$1')
    .replace(/_vs2fs_location|_fs2p_location/g, (name) => (name.includes('vs') ? '_v' : '_o'))
    .replace(/highp |smooth /g, '')
    .replace(/mat(\d)x\1/g, 'mat$1');
}

/**
 * naga loads every value into a temporary first. One that is used once, with nothing but declarations
 * in between, can be written where it is used: our functions have no side effects.
 */
function inlineTemporaries(declaration) {
  const lines = declaration.split('\n');
  for (let at = lines.length - 1; at >= 0; at--) {
    const [, name, value] = TEMPORARY.exec(lines[at]) ?? [];
    if (!name) continue;
    const use = new RegExp(`\\b${name}\\b`, 'g');
    const user = lines.findIndex((line, index) => index > at && line.match(use));
    const isStraight = lines
      .slice(at + 1, user)
      .every((line) => new RegExp(`^\\s*${TYPE} \\w+ = `).test(line));
    const isUsedOnce = lines.join().match(use).length === 2;
    if (!/^F(\.\w+)+$/.test(value) && !(isUsedOnce && isStraight)) continue;
    lines.splice(at, 1);
    lines.forEach((line, index) => (lines[index] = line.replace(use, value)));
  }
  return lines.join('\n');
}

/** naga numbers locals through the whole module. Each gets its WGSL name back, where that is free. */
function restoreLocals(text) {
  if (!/\) \{$/m.test(text)) return text;
  const locals = [...new Set(text.match(DECLARED).map((declared) => declared.split(' ')[1]))].filter((name) =>
    /^[a-z_]/.test(name),
  );
  const names = new Map();
  const give = (name, short) =>
    names.has(name) || [...names.values()].includes(short) || names.set(name, short);
  for (const name of locals) if (/^[a-z]{1,2}(_\d*)?$/.test(name)) give(name, name.split('_')[0]);
  // A call's result has lost its name, which was most likely the first free one. Flags of naga's own go last.
  const spare = namer(LOWER);
  for (const name of locals.sort((a, b) => /^_e/.test(b) - /^_e/.test(a))) {
    for (let at = 0; name !== 'main' && !names.has(name); at++) give(name, spare(at));
  }
  return text.replace(/(?<![.\w])\w+/g, (name) => names.get(name) ?? name);
}

/** naga spells out `&&`, `||` and the heads of loops. */
function foldControlFlow(code) {
  return code
    .replace(/if\(([^;{}]*)\)\{(\w+)=([^;]*);\}else\{\2=false;\}/g, '$2=($1)&&($3);')
    .replace(/if\(!\(?([^;{}]*?)\)\)\{(\w+)=([^;]*);\}else\{\2=true;\}/g, (whole, a, name, b) =>
      whole.startsWith('if(!(') ? `${name}=(${a})||(${b});` : whole,
    )
    .replace(
      /bool (\w+)=true;while\(true\)\{if\(!\1\)\{([^;]*);\}\1=false;if\(([^;{}]*)\)\{\}else\{break;\}/g,
      'for(;$3;$2){',
    );
}

/** naga declares variables first, as zero. One that is next set outside any block is declared there. */
function lowerDeclarations(code) {
  for (const [declaration, type, name] of code.matchAll(
    /(?<=[{;])(\w+) (\w+)=(?:0[.u]?|false|\w+\((?:\w+\(0\.\)|0\.|,)+\));/g,
  )) {
    const start = code.indexOf(declaration);
    const [before, rest] = [code.slice(0, start), code.slice(start + declaration.length)];
    const use = rest.search(new RegExp(`(?<![.\\w])${name}\\b`));
    const between = rest.slice(0, use);
    const depthOf = (text) => text.split('{').length - text.split('}').length;
    const isSet = new RegExp(`^${name}=(?!=|[^;]*(?<![.\\w])${name}\\b)`).test(rest.slice(use));
    if (isSet && !depthOf(between) && /(^|[;}])$/.test(between))
      code = `${before}${between}${type} ${rest.slice(use)}`;
  }
  return code;
}

function shrink(declaration) {
  const squeezed = squeeze(restoreLocals(inlineTemporaries(declaration)));
  return dropBrackets(lowerDeclarations(foldControlFlow(squeezed)))
    .replace(/;+(return;)?\}$/, ';}')
    .replace(/(?<=[;{}])([\w.]+)=\1\+(?=[^;?]*;)/g, '$1+=')
    .replace(/\b(?:([iu])?vec(\d)|float|uint)\b/g, (type, kind, size) =>
      size ? `vec${size}${kind ?? 'f'}` : `${type[0]}32`,
    )
    .replace(/(?<=[\w)][-+/])vec\df\(([\d.]+)\)(?![*/.])/g, '$1');
}

/**
 * @param {import('./declarations.mjs').Declaration[]} declarations
 * @param {string} pointSize The name of the variable that stands for gl_PointSize.
 * @returns {Map<string, string>} Each declaration's GLSL. An entry point's has its inputs and outputs too.
 */
export function translateToGlsl(declarations, pointSize) {
  const module = parseWgsl(`var<private> FEATURES: u32;\n${declarations.map(({ text }) => text).join('\n')}`);
  const info = validate(module);
  const translated = new Map();
  for (const { name: entryPoint, stage, text } of declarations.filter(({ stage }) => stage)) {
    const flags = { adjustCoordinateSpace: false, forcePointSize: true };
    const glsl = adapt(writeGlsl(module, info, { version: '300 es', stage, entryPoint, flags }));
    let own = '';
    for (const part of glsl.match(/^\S.*\{$[^]*?^\};?|^\S.*;$/gm)) {
      const name = part.includes('_frame')
        ? 'F'
        : /(\w+)(?:\(| \{| =|;)/.exec(part.replace(/^layout\(.*?\)/, ''))[1];
      if (/^(main|_[vo]\d)$/.test(name)) own += shrink(part);
      else translated.set(name, shrink(part));
    }
    const size = new RegExp(`\\b${pointSize} =`).test(text) ? `gl_PointSize=${pointSize};` : '';
    translated.set(entryPoint, own.replace('gl_PointSize=1.;', `${size}gl_Position.y*=_up;`));
  }
  return translated;
}
