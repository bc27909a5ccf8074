// WGSL to GLSL ES 3.00. The only file that knows naga, and what its output looks like.
import { parseWgsl, validate, writeGlsl } from 'naga-wasm';
import { LOWER, namer, squeeze, UPPER } from './minify.mjs';

const TYPE = String.raw`(?:float|u?int|bool|[biu]?vec\d|mat\d(?:x\d)?|u?sampler2D|[A-Z]\w*)`;
const DECLARED = new RegExp(String.raw`\b${TYPE} (\w+)`, 'g');
const TEMPORARY = new RegExp(String.raw`^\s*${TYPE} (_e\d+) = (.*);$`);

/** Gives the bindings the names that the back end asks for, and undoes what we don't need. */
function adapt(glsl) {
  return glsl
    .replace(/#version.*|precision .*|uniform uint naga_vs_first_instance;|uint FEATURES = .*/g, '')
    .replace(/ \+ naga_vs_first_instance/g, '')
    .replace(/Frame_block_\d+(Vertex|Fragment)/, '_frame')
    .replace(/_group_0_binding_0_[vf]s/g, 'frame')
    .replace(/_group_0_binding_(\d+)_[vf]s/g, '_$1')
    .replace(/highp |smooth /g, '')
    .replace(/mat(\d)x\1/g, 'mat$1')
    .replace('gl_PointSize = 1.0', /float pointSize/.test(glsl) ? 'gl_PointSize = pointSize' : '');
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
    if (!/^frame[\w.]*$/.test(value) && !(isUsedOnce && isStraight)) continue;
    lines.splice(at, 1);
    lines.forEach((line, index) => (lines[index] = line.replace(use, value)));
  }
  return lines.join('\n');
}

/** naga brackets every operation. Round a whole argument, condition or value, that says nothing. */
function dropBrackets(code) {
  const opens = [];
  const characters = [...code];
  characters.forEach((character, at) => {
    if (character === '(') opens.push(at);
    if (character !== ')') return;
    const open = opens.pop();
    const before = code.slice(Math.max(open - 7, 0), open);
    if (/([(,]|[^=!<>]=|\breturn)$/.test(before) && /[),;]/.test(code[at + 1])) {
      characters[open] = before.endsWith('return') ? ' ' : '';
      characters[at] = '';
    }
  });
  return characters.join('');
}

/** The declarations that `main` needs, in order. naga keeps functions that nothing calls. */
function neededDeclarations(glsl) {
  const all = glsl.match(/^\S.*\{$[^]*?^\};?|^\S.*;$/gm);
  const kept = [];
  for (const declaration of all.reverse()) {
    const name = /^(?:struct|const \w+|\w+) (\w+)(?:\(| \{| =)/.exec(declaration)?.[1];
    const isUsed = () => kept.some((other) => new RegExp(`(?<![.\\w])${name}\\b`).test(other));
    if (!name || name === 'main' || isUsed()) kept.unshift(declaration);
  }
  return kept;
}

/**
 * @param {string} wgsl
 * @returns {{ parts: string[], stages: Record<string, number[]> }} Each stage as a list of shared parts.
 */
export function translateToGlsl(wgsl) {
  const module = parseWgsl(`var<private> FEATURES: u32;\n${wgsl}`);
  const info = validate(module);
  // Members start with letters that no swizzle has.
  const [global, member] = [namer(UPPER), namer('cdefhijklmnouv')];
  const parts = [];
  const stages = {};
  for (const [, stage, entryPoint] of wgsl.matchAll(/@(vertex|fragment)\s+fn (\w+)/g)) {
    const flags = { adjustCoordinateSpace: false, forcePointSize: true };
    const declarations = neededDeclarations(
      adapt(writeGlsl(module, info, { version: '300 es', stage, entryPoint, flags })),
    );
    const structs = declarations.filter((text) => text.startsWith('struct')).join();
    const members = new Set([...structs.matchAll(DECLARED)].map((match) => match[1]));
    const globals = new Set(
      declarations.map((text) => /(\w+)(?:\(| \{| =|;)/.exec(text.replace(/^layout\(.*?\)/, ''))[1]),
    );
    for (const fixed of globals) if (/^(main|_frame|_\d+)$/.test(fixed)) globals.delete(fixed);
    globals.add('frame');
    stages[entryPoint] = declarations.map((declaration) => {
      const text = inlineTemporaries(declaration);
      const isStruct = text.startsWith('struct');
      const locals = new Set([...text.matchAll(DECLARED)].map((match) => match[1]));
      const local = namer(LOWER);
      const renamed = text.replace(/(\.?)\b([A-Za-z_]\w*)/g, (whole, dot, name) => {
        if (dot || (isStruct && locals.has(name))) return members.has(name) ? dot + member(name) : whole;
        if (globals.has(name)) return global(name);
        return locals.has(name) && !/^(main|_\d+)$/.test(name) ? local(name) : name;
      });
      const part = dropBrackets(squeeze(renamed)).replace(/;+(return;)?\}$/, ';}');
      return parts.includes(part) ? parts.indexOf(part) : parts.push(part) - 1;
    });
  }
  return { parts, stages };
}
