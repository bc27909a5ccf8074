// Shortens the names of our own properties, which a minifier must leave alone because it can't know who else uses them.
// Every build for a browser gets the same names, so its files fit together, and the tests run what pages run.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import MagicString from 'magic-string';
import { Visitor } from 'vite';
import { ROOT } from './root.mjs';
import { layout } from './shaders/core.mjs';

/** Only a name of several words is shortened. One word may well be a key that is looked up or listed. */
const NAME = /\b[a-z]+[A-Z]\w*/g;
const COMMENT_OR_STRING = /\/\*[^]*?\*\/|\/\/.*|'[^'\n]*'|"[^"\n]*"/g;
/** A name that any of these files has stays as it is: the browser, a library, a shader or a page knows it. */
const KEPT_IN = {
  'node_modules/typescript/lib': /^lib\.(dom|es).*\.d\.ts$/,
  'node_modules/@webgpu/types/dist': /\.d\.ts$/,
  'node_modules/@lit/reactive-element': /^reactive-element\.d\.ts$/,
  'node_modules/@zumer/snapdom/types': /\.d\.ts$/,
  shaders: /\.wgsl$/,
  src: /\.[wg][gl]sl$|^(models|workers)\/|^effects\/(?!registry|check|settings)|^(settings\/table|element\/events|dom\/types|playback\/easing)\.ts$/,
  '.': /^custom-elements\.json$/,
};

function read(folder, pattern) {
  return readdirSync(join(ROOT, folder), { recursive: folder !== '.', withFileTypes: true })
    .map((entry) => [entry, join(entry.parentPath, entry.name)])
    .filter(
      ([entry, path]) =>
        entry.isFile() && pattern.test(path.slice(join(ROOT, folder).length + 1).replaceAll('\\', '/')),
    )
    .map(([, path]) => readFileSync(path, 'utf8'))
    .join('\n');
}

/** Short names are one or two letters, the first a capital, which no property that stays has. */
function shortName(index) {
  const letters = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
  return letters[index % 26] + (letters[Math.floor(index / 26) - 1] ?? '');
}

/** @returns {Map<string, string>} */
function findNames() {
  const source = read('src', /\.ts$/);
  const strings = source.match(COMMENT_OR_STRING).filter((text) => text[0] !== '/');
  // A chunk's exports are read as its properties, and a class name in a template comes from a key.
  const exported = source.match(/^export (\{[^}]*\}|(async )?\w+ \w+)/gm);
  const uniforms = Object.keys(layout().UNIFORM_OFFSETS);
  const others = Object.entries(KEPT_IN).map(([folder, pattern]) => read(folder, pattern));
  const kept = new Set([...strings, ...exported, ...uniforms, ...others].join(' ').match(NAME));
  const code = source.replace(COMMENT_OR_STRING, '');
  const declared = code.matchAll(/^ +(?:(?:readonly|get|set|async) )*(\w+)\??(?:[:(]| =)/gm);
  const names = new Set(
    [...declared].flatMap(([, name]) => name.match(NAME) ?? []).filter((name) => !kept.has(name)),
  );
  const uses = code.match(NAME);
  const counts = new Map([...names].map((name) => [name, uses.filter((use) => use === name).length]));
  const byUse = [...names].sort((a, b) => counts.get(b) - counts.get(a));
  return new Map(byUse.map((name, index) => [name, shortName(index)]));
}

let names;

/** @returns {import('vite').Plugin} */
export function shortProperties() {
  names ??= findNames();
  return {
    name: 'short-properties',
    transform(source, id) {
      const isOurs = ['src', 'scripts'].some((folder) => id.startsWith(join(ROOT, folder)));
      if (!isOurs || !/\.ts($|\?)/.test(id)) return;
      const code = new MagicString(source);
      const rename = ({ type, name, start, end }, isComputed, isShorthand) => {
        const short = !isComputed && type === 'Identifier' && names.get(name);
        if (short && isShorthand) code.appendLeft(start, `${short}: `);
        else if (short) code.update(start, end, short);
      };
      const renameKey = ({ key, computed, shorthand }) => rename(key, computed, shorthand);
      new Visitor({
        MemberExpression: ({ property, computed }) => rename(property, computed),
        Property: renameKey,
        MethodDefinition: renameKey,
        PropertyDefinition: renameKey,
      }).visit(this.parse(source));
      if (code.hasChanged()) return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) };
    },
  };
}
