// Turns shaders/ into virtual modules: the layout that JavaScript writes to, the WGSL, and the GLSL.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { WgslReflect } from 'wgsl_reflect/wgsl_reflect.module.js';
import { codeModule } from './languages.mjs';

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
  const names = Array(uniforms[0].size / 4).fill('');
  for (const [name, offset] of offsetsOf(uniforms[0].members)) names[offset] = name;
  const bits = Object.fromEntries(features.map((name, index) => [name.toLowerCase(), 2 ** index]));
  const textureNames = textures.sort((a, b) => a.binding - b.binding).map(({ name }) => name);
  return `export const FEATURE_BITS = ${JSON.stringify(bits)};
    export const UNIFORM_NAMES = '${names}'.split(',');
    export const TEXTURE_NAMES = ${JSON.stringify(textureNames)};`;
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
      const name = id.slice(PREFIX.length + 1);
      const parts = assemble((file) => {
        const path = overrides[file] ?? join(ROOT, file);
        this.addWatchFile(path);
        return readFileSync(path, 'utf8');
      });
      return name === 'layout' ? layoutModule(parts) : codeModule(parts, name, isSplit);
    },
  };
}

/** The names by which JavaScript reaches the shaders. */
export function shaderNames() {
  return layoutModule(assemble((file) => readFileSync(join(ROOT, file), 'utf8'))).match(/\w+/g);
}
