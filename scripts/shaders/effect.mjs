// Makes an effect's WGSL into the `shader` that `PixelBlocks.defineEffect` takes.
import { explained } from './explain.mjs';
import { nameOf, translator } from './glsl.mjs';
import { declaredNames, prefixFunctions, prefixValues, withoutComments, withoutSpaces } from './wgsl.mjs';

/** Rises when a shader that was translated before could no longer be linked. */
const FORMAT = 1;
/** src/core/link.ts gives each effect a prefix of its own in place of this one. */
const OWN_PREFIX = 'own_';
/** The functions that the core may call: their parameters before `uniforms`, and their results. */
const HOOKS = {
  displace: [['Block', 'Pose'], 'Pose'],
  travel: [['Block', 'Pose', 'Pose'], 'Pose'],
  push: [['Block', 'Motion'], 'Motion'],
  integrate: [['Block', 'Motion'], 'Motion'],
  fillField: [['vec3f'], 'vec4f'],
};

/** naga lists every member of an empty struct. A call in its place still links after the struct has grown. */
const EMPTY_STRUCT = /\b(Block|Pose|Motion)\((?:(?:0u|0\.0|vec\d\(0\.0\)),?)+\)/g;

function lineOf(code, pattern) {
  return code.slice(0, code.search(pattern)).split('\n').length;
}

function uniformsOf(code, fail) {
  const members = /struct\s+Uniforms\s*\{([^}]*)/.exec(code)?.[1].split(',') ?? [];
  return members
    .filter((member) => member.trim())
    .map(
      (member) =>
        /^\s*(\w+)\s*:\s*f32\s*$/.exec(member)?.[1] ??
        fail(lineOf(code, /struct\s+Uniforms/), `Each member of Uniforms must be an f32: ${member.trim()}`),
    );
}

/** A statement that calls a hook as the core will. It doesn't compile if the hook has other types. */
function trialCall(hook, parameters) {
  const values = parameters.map((type) => `${type}()`);
  return `let ${hook}Result: ${HOOKS[hook][1]} = ${hook}(${values});`;
}

/**
 * @param {string} source
 * @param {string} file The name for messages.
 * @throws {SyntaxError} with a message that begins `file:line:`.
 */
export function translateEffect(source, file) {
  const fail = (line, message) => {
    throw new SyntaxError(`${file}:${line}: ${message}`);
  };
  const code = withoutComments(source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n'));
  const functions = declaredNames(code, 'fn');
  const hooks = Object.keys(HOOKS).filter((hook) => functions.includes(hook));
  const uniforms = uniformsOf(code, fail);
  const parametersOf = (hook) => [...HOOKS[hook][0], ...(uniforms.length ? ['Uniforms'] : [])];
  const forbidden = /^(var\b|override\b|@)/m;
  if (forbidden.test(code))
    fail(lineOf(code, forbidden), 'An effect declares only functions, structs and constants.');
  if (!hooks.length) fail(1, `An effect needs one of these functions: ${Object.keys(HOOKS).join(', ')}.`);

  // Each trial call has a line to itself, so that an error there tells which hook is wrong.
  const trials = hooks.map((hook) => trialCall(hook, parametersOf(hook))).join('\n');
  const entryPoint = `@vertex fn trial() -> @builtin(position) vec4f { ${trials} return vec4f(); }`;
  const values = declaredNames(code, 'struct|const|alias');
  const own = (text) => prefixValues(prefixFunctions(text, functions, OWN_PREFIX), values, OWN_PREFIX);
  let declarations;
  try {
    declarations = translator(own(`${code}\n${entryPoint}`))('trial', 'vertex');
  } catch (error) {
    const report = explained(error.formatted ?? error.message).replace(/\b(own|pb)_/g, '');
    // A report quotes the whole function, and underlines the fault.
    const marks = report.matchAll(/wgsl:(\d+)|^\s*(\d+) │.*\n[ │]*\^/gm);
    const lines = [...marks].map(([, start, underlined]) => Number(start ?? underlined));
    const length = code.split('\n').length;
    const hook = hooks[Math.max(...lines.filter((line) => line <= length + hooks.length)) - length - 1];
    if (!hook) fail(Math.max(1, ...lines.filter((line) => line <= length)), report);
    const signature = `fn ${hook}(${parametersOf(hook).join(', ')}) -> ${HOOKS[hook][1]}`;
    fail(lineOf(code, new RegExp(`fn\\s+${hook}\\b`)), `The types must be: ${signature}.\n${report}`);
  }
  // naga adds helpers of its own for some built-in functions.
  const glsl = declarations
    .filter((each) => /^(own_|naga_|_\w+_result)/.test(nameOf(each)))
    .map((each) => each.replace(EMPTY_STRUCT, 'pb_empty$1()'));
  return { format: FORMAT, hooks, uniforms, wgsl: withoutSpaces(own(code)), glsl };
}
