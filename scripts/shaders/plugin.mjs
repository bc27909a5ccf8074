// Turns shaders/ into virtual modules: the layout that JavaScript writes to, the WGSL, and the GLSL.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { declarationsOf, neededBy, stubOf } from './declarations.mjs';
import { translateToGlsl, TYPE_NAMES } from './glsl.mjs';
import { renamer, squeeze } from './minify.mjs';

const ROOT = fileURLToPath(new URL('../../shaders', import.meta.url));
const PREFIX = 'virtual:shaders/';

/** @param {string} word */
const capital = (word) => word[0].toUpperCase() + word.slice(1);

/** @param {string} folder @returns {string[]} */
function filesIn(folder) {
  const names = readdirSync(join(ROOT, folder)).filter((name) => name.endsWith('.wgsl'));
  return names.sort().map((name) => (folder ? `${folder}/${name}` : name));
}

/** Float offsets of the uniforms, with nested names joined in camel case. */
function offsetsOf(members, prefix = '', base = 0) {
  return members.flatMap(({ name, type, offset }) => {
    const path = prefix ? prefix + capital(name) : name;
    return type.isStruct ? offsetsOf(type.members, path, base + offset) : [[path, (base + offset) / 4]];
  });
}

/** @param {(file: string) => string} read */
function assemble(read) {
  const textOf = (folder) => filesIn(folder).map(read).join('\n');
  const [webgpu, webgl2] = [textOf('webgpu'), textOf('webgl2')];
  const effects = filesIn('effects').map((file) => basename(file, '.wgsl'));
  const shared = ['', 'effects', 'passes']
    .map(textOf)
    .join('\n')
    .replace(
      "// The build adds each effect's struct here.",
      effects.map((name) => `@align(16) ${name}: ${capital(name)},`).join('\n'),
    );
  const features = [...new Set((shared + webgpu + webgl2).match(/(?<=has\()[A-Z]+/g))];
  const bits = features.map((name, index) => `const ${name} = ${2 ** index}u;\n`).join('');
  return { shared: bits + shared, webgpu, webgl2, features };
}

function layoutModule({ shared, features }) {
  // Declarations alone: the library's parser trips over some expressions.
  const { uniforms, textures } = new WgslReflect(shared.match(/^struct [^]*?^}|^@group.*/gm).join('\n'));
  const exported = {
    FEATURE_BITS: Object.fromEntries(features.map((name, index) => [name.toLowerCase(), 2 ** index])),
    UNIFORM_OFFSETS: Object.fromEntries(offsetsOf(uniforms[0].members)),
    UNIFORM_FLOATS: uniforms[0].size / 4,
    TEXTURE_NAMES: textures.sort((a, b) => a.binding - b.binding).map(({ name }) => name),
  };
  return Object.entries(exported)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join('\n');
}

const BASIC_FEATURES = ['MAGNET', 'STATE', 'CARRY', 'OFFSETS', 'LARGE', 'BGRA'];
/** Entry points that only the other effects and shapes use. */
const isExtraEntry = ({ name }) => /^(field|shape)[A-Z]/.test(name);

/**
 * One language's code. `basic` with `stubs` runs the magnet, the default effect; with `extras` in place of
 * the stubs, it runs everything. GLSL entry points are all called main, so they come apart, as `stages`.
 */
function languageModules({ shared, webgpu, webgl2 }, language, isSplit) {
  const rename = renamer(declarationsOf(shared + webgpu + webgl2));
  const all = declarationsOf(shared + (language === 'wgsl' ? webgpu : webgl2));
  const entries = all.filter(({ stage }) => stage);
  const stubs = isSplit ? all.flatMap((declaration) => stubOf(declaration, BASIC_FEATURES) ?? []) : [];
  const stubbed = all.map(
    (declaration) => stubs.find(({ name }) => name === declaration.name) ?? declaration,
  );
  const basic = neededBy(
    entries.filter((entry) => !isSplit || !isExtraEntry(entry)),
    stubbed,
  );
  const extras = neededBy(entries, all).filter((declaration) => !basic.includes(declaration));
  if (language === 'wgsl') {
    const join = (list) => list.map((declaration) => squeeze(rename(declaration).text)).join('');
    return {
      basic: join(basic.filter((declaration) => !stubs.includes(declaration))),
      stubs: join(stubs),
      extras: join(extras),
    };
  }
  const translate = (list) => {
    const glsl = translateToGlsl(list.map(rename), rename(all.find(({ name }) => name === 'pointSize')).name);
    return (declaration) => glsl.get(rename(declaration).name) ?? '';
  };
  const [glslOf, glslOfBasic] = [translate(neededBy(entries, all)), translate(basic)];
  const prototypeOf = (stub) => `${glslOfBasic(stub).split('{')[0]};`;
  return {
    basic:
      `${TYPE_NAMES}\n` +
      basic
        .filter(({ stage }) => !stage)
        .map((item) => (stubs.includes(item) ? prototypeOf(item) : glslOf(item)))
        .join(''),
    stubs: stubs.map(glslOfBasic).join(''),
    extras: extras
      .filter(({ stage }) => !stage)
      .map(glslOf)
      .join(''),
    stages: Object.fromEntries(entries.map((entry) => [entry.name, glslOf(entry)])),
  };
}

/**
 * @param {Record<string, string>} overrides Files to read in place of those at these paths under shaders/.
 * @param {{ isSplit?: boolean }} options Whether effects other than the magnet are loaded when first used.
 * @returns {import('vite').Plugin}
 */
export function shaders(overrides = {}, { isSplit = false } = {}) {
  return {
    name: 'shaders',
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
    load(id) {
      if (!id.startsWith(`\0${PREFIX}`)) return;
      const [language, part] = id.slice(PREFIX.length + 1).split('-');
      const parts = assemble((file) => {
        const path = overrides[file] ?? join(ROOT, file);
        this.addWatchFile(path);
        return readFileSync(path, 'utf8');
      });
      if (language === 'layout') return layoutModule(parts);
      const { extras, ...code } = languageModules(parts, language, isSplit);
      return `export default ${JSON.stringify(part ? extras : code)};`;
    },
  };
}

/** The names by which JavaScript reaches the shaders. */
export function shaderNames() {
  return layoutModule(assemble((file) => readFileSync(join(ROOT, file), 'utf8'))).match(/\w+/g);
}
