// Makes shaders/ into virtual modules: the layout that TypeScript writes to, and the library and the core in each language.
import { basename } from 'node:path';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { translateEffect } from './effect.mjs';
import { nameOf, translator, translatorAlone } from './glsl.mjs';
import {
  minifyCoreGlsl,
  minifyCoreWgsl,
  minifyEffect,
  minifySharedGlsl,
  minifySharedWgsl,
} from './minify.mjs';
import { declaredNames, filesIn, textOf } from './wgsl.mjs';

const PREFIX = 'virtual:shaders/';

const isLinked = (path) => path.endsWith('linked.wgsl');
const coreFiles = (backend) => ['.', 'passes', backend].flatMap(filesIn);
const libraryFile = (name) => textOf(filesIn('library').filter((path) => path.endsWith(name)));

const exportsOf = (values) =>
  Object.entries(values)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join('\n');

/** Float offsets of the uniforms, with nested names joined in camel case. */
function offsetsOf(members, prefix = '', base = 0) {
  return members.flatMap(({ name, type, offset }) => {
    const path = prefix ? prefix + name[0].toUpperCase() + name.slice(1) : name;
    return type.isStruct ? offsetsOf(type.members, path, base + offset) : [[path, (base + offset) / 4]];
  });
}

function constantsIn(file) {
  const declarations = libraryFile(file).matchAll(/^const (\w+) = (\w+?(?:\.\d+)?)u?;/gm);
  return [...declarations].map(([, name, value]) => [name, Number(value)]);
}

/** What `virtual:shaders/layout` exports. */
export function layout() {
  // Declarations alone: the library's parser trips over some expressions.
  const declarations = libraryFile('frame.wgsl').match(/^struct [^]*?^}|^@group.*/gm);
  const { uniforms, textures } = new WgslReflect(libraryFile('constants.wgsl') + declarations.join('\n'));
  const constants = Object.fromEntries(constantsIn('constants.wgsl'));
  return {
    ...constants,
    MAX_EFFECTS: (constants.EFFECT_VECTORS * 4) / constants.EFFECT_FLOATS,
    FEATURE: Object.fromEntries(constantsIn('features.wgsl').map(([name, bit]) => [name.toLowerCase(), bit])),
    UNIFORM_FLOATS: uniforms[0].size / 4,
    UNIFORM_OFFSETS: Object.fromEntries(offsetsOf(uniforms[0].members)),
    TEXTURES: textures.map(({ name, type }) => ({
      name,
      holdsWords: type.format?.name === 'u32',
    })),
  };
}

function wgsl() {
  const core = textOf(coreFiles('webgpu').filter((path) => !isLinked(path)));
  return { core: minifyCoreWgsl(core, textOf(filesIn('library'))) };
}

function glslLibrary() {
  const empty = '@vertex fn empty() -> @builtin(position) vec4f { return vec4f(); }';
  return translator(empty)('empty', 'vertex', true).filter((each) => nameOf(each) !== 'main');
}

/** Entry points share many declarations. Each has a text of ones and zeros, which says which of them it needs. */
function glsl() {
  const code = textOf(coreFiles('webgl2'));
  const linked = declaredNames(textOf(filesIn('.').filter(isLinked)), 'fn');
  const translate = translator(code, linked);
  const library = glslLibrary();
  const provided = new Set([...library.map(nameOf), ...linked.map((name) => `pb_${name}`)]);
  const entryPoints = {};
  for (const [, stage, name] of code.matchAll(/@(vertex|fragment)\s+fn (\w+)/g)) {
    const own = translate(name, stage).filter((each) => !provided.has(nameOf(each)));
    // WGSL has no point size, so a variable stands for it. `frame.up` lets a pass be drawn upside down.
    const size = own.some((each) => nameOf(each) === 'pointSize') ? 'gl_PointSize=pointSize;' : '';
    entryPoints[name] = own.map((each) =>
      each.replaceAll('gl_PointSize = 1.0;', `${size}gl_Position.y*=_frame.up;`),
    );
  }
  const minified = Object.entries(minifyCoreGlsl(entryPoints, library));
  // GLSL needs a name declared before its use. Each function first turns up after those that it calls.
  const isFunction = (each) => each.endsWith('}');
  const declarations = [...new Set(minified.flatMap(([, own]) => own))].sort(
    (a, b) => isFunction(a) - isFunction(b),
  );
  const stages = Object.fromEntries(
    minified.map(([name, own]) => [name, declarations.map((each) => +own.includes(each)).join('')]),
  );
  return { declarations: declarations.join('\n'), stages };
}

/**
 * The passes of a simulation, which are written apart from the core. `NAME.wgsl` has what both back ends run, and
 * `NAME.webgpu.wgsl` and `NAME.webgl2.wgsl` have the entry points of each.
 */
function passesOf(path) {
  const [forWebGpu, forWebGl2] = ['webgpu', 'webgl2'].map((name) =>
    textOf([path, path.replace(/wgsl$/, `${name}.wgsl`)]),
  );
  const translate = translatorAlone(forWebGl2);
  const entryPoints = [...forWebGl2.matchAll(/@(vertex|fragment)\s+fn (\w+)/g)];
  const stages = entryPoints.map(([, stage, name]) => [name, translate(name, stage)]);
  // The textures are looked up by name, so those must stay.
  const isTexture = (declaration) => declaration.startsWith('uniform');
  const withoutTextures = stages.map(([name, all]) => [name, all.filter((each) => !isTexture(each))]);
  const minified = minifyCoreGlsl(Object.fromEntries(withoutTextures), []);
  const glsl = stages.map(([name, all]) => [name, [...all.filter(isTexture), ...minified[name]].join('')]);
  return { wgsl: minifyCoreWgsl(forWebGpu, ''), glsl: Object.fromEntries(glsl) };
}

/**
 * Like `pixel-blocks/vite`, but it minifies too. With `?code` an import gives only the code, with `?outline` all but
 * that, and with `?passes` the passes of a simulation.
 *
 * @param {{ loadsLate?: boolean }} options `loadsLate` leaves the code to be imported when the effect is used,
 *   unless the file is imported with `?whole`.
 * @returns {import('vite').Plugin}
 */
export function builtInEffectShaders({ loadsLate = false } = {}) {
  return {
    name: 'built-in-effect-shaders',
    transform(source, id) {
      const [path, query] = id.split('?');
      if (!path.endsWith('.wgsl') || query?.startsWith('raw')) return;
      if (query?.startsWith('passes')) return { code: exportsOf(passesOf(path)), map: { mappings: '' } };
      const { wgsl, glsl, uniforms, ...outline } = translateEffect(source, path);
      const minified = { uniforms, ...minifyEffect({ wgsl, glsl }, textOf(filesIn('library'))) };
      const members = (values) => JSON.stringify(values).slice(1, -1);
      const isLate = loadsLate && !query?.startsWith('whole');
      const rest = isLate ? `importCode: () => import('./${basename(path)}?code')` : members(minified);
      const code = query?.startsWith('code')
        ? exportsOf(minified)
        : `export default { ${members(outline)}, ${query?.startsWith('outline') ? '' : rest} };`;
      return { code, map: { mappings: '' } };
    },
  };
}

const SHADER_MODULES = {
  wgsl,
  glsl,
  'wgsl-library': () => ({ code: minifySharedWgsl(textOf(filesIn('library'))) }),
  'glsl-library': () => ({
    code: glslLibrary()
      .map((each) => minifySharedGlsl(each))
      .join(''),
  }),
};

/** @returns {import('vite').Plugin} */
export function coreShaders() {
  return {
    name: 'core-shaders',
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
    load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return;
      for (const path of ['library', '.', 'passes', 'webgpu', 'webgl2'].flatMap(filesIn))
        this.addWatchFile(path);
      const [name] = id.slice(PREFIX.length + 1).split('?');
      // The bundler would copy a string that is exported by name into the code that uses it.
      if (name !== 'layout') return `export default ${JSON.stringify(SHADER_MODULES[name]())};`;
      return exportsOf(layout());
    },
  };
}
