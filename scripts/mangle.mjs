// Minifiers can't tell which properties are internal, and leave them all. This shortens those that only our
// own classes and interfaces declare, which saves 2 kB gzipped.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transform } from 'esbuild';
import ts from 'typescript';
import { namer } from './shaders/minify.mjs';
import { shaderNames } from './shaders/plugin.mjs';

const INTERNAL = /[\\/]src[\\/]((core|util|effects|element|sources)[\\/].*|extras)\.ts$/;
/** These declare the public interface, or that of the separately built model support. */
const PUBLIC =
  /(core[\\/]formation|element[\\/](pixel-blocks|events|settings)|effects[\\/]settings|models[\\/]types|virtual\.d)\.ts$/;
const FOREIGN = ['typescript/lib', '@webgpu/types/dist', '@lit/reactive-element'];

/** @param {string} folder @param {RegExp} pattern */
function filesIn(folder, pattern) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.filter((path) => pattern.test(path)).sort();
}

/** @param {string} root @returns {string[]} */
function internalNames(root) {
  const foreign = FOREIGN.flatMap((name) =>
    filesIn(join(root, 'node_modules', name), /(lib\.(dom|es)[\w.]*|index|element)\.d\.ts$/),
  );
  const code = foreign.map((path) => readFileSync(path, 'utf8').replace(/\/\*[^]*?\*\//g, '')).join();
  const kept = new Set([
    ...code.match(/(?<=^\s*(?:(?:readonly|static|protected|get) )*)\w+/gm),
    ...shaderNames(),
  ]);
  const declared = new Set();
  const uses = new Map();
  for (const path of filesIn(join(root, 'src'), /\.ts$/).filter(
    (path) => INTERNAL.test(path) || PUBLIC.test(path),
  )) {
    const visit = (node) => {
      const name = node.name && ts.isIdentifier(node.name) && node.name.text;
      const isMember = name && (ts.isClassElement(node) || ts.isTypeElement(node));
      if (name) uses.set(name, (uses.get(name) ?? 0) + 1);
      if (isMember) (PUBLIC.test(path) ? kept : declared).add(name);
      // What is also a string or an export may be looked up by name.
      if (ts.isStringLiteral(node)) kept.add(node.text);
      if (name && (node.parent === file || (ts.isPropertyAssignment(node) && PUBLIC.test(path))))
        kept.add(name);
      ts.forEachChild(node, visit);
    };
    const file = ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
    visit(file);
  }
  return [...declared].filter((name) => !kept.has(name)).sort((a, b) => uses.get(b) - uses.get(a));
}

/** @param {string} root @returns {import('vite').Plugin} */
export function mangle(root) {
  // The letters that minifiers give variables compress best. Points have x and y.
  const shorten = namer('etnriaoscludfpmhgvbwkjqzABCDEGHIJKLMNOPQRSTUVWXYZ');
  const mangleCache = Object.fromEntries(internalNames(root).map((name) => [name, shorten(name)]));
  const mangleProps = new RegExp(`^(${Object.keys(mangleCache).join('|')})$`);
  return {
    name: 'mangle',
    enforce: 'post',
    transform: (code, id) =>
      INTERNAL.test(id) ? transform(code, { mangleProps, mangleCache, sourcemap: true }) : undefined,
  };
}
