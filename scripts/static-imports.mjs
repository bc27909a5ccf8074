// A build of one file has nothing to load late, and pays for each `import()` that it has to imitate.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import MagicString from 'magic-string';
import { Visitor } from 'vite';
import { ROOT } from './root.mjs';

const HELPERS = { includedChunk: 'src/util/included-chunk.ts', ChunkBeside: 'src/util/chunk-beside.ts' };

/**
 * Makes each `new Chunk(title, () => import(path))` a static import, so that its code is there from the start. Otherwise
 * the bundler wraps every module behind it in a function, and can neither inline its constants nor join its declarations.
 *
 * @param {Record<string, string>} lateFiles The modules that stay outside, as `pixel-blocks-NAME.js`, by that name.
 * @returns {import('vite').Plugin}
 */
export function staticImports(lateFiles) {
  return {
    name: 'static-imports',
    transform(source, id) {
      if (!/\/src\/.*\.ts$/.test(id) || !source.includes('import(')) return;
      const code = new MagicString(source);
      new Visitor({
        NewExpression({ callee, arguments: [title, importer], start, end }) {
          const path = callee.name === 'Chunk' && importer.body?.source?.value;
          if (!path) return;
          const file = join(dirname(id), path).replace(/js$/, 'ts');
          const name = Object.keys(lateFiles).find((name) => join(ROOT, lateFiles[name]) === file);
          if (name) {
            code.update(start, title.start, 'new ChunkBeside(');
            return void code.update(title.end, end, `, 'pixel-blocks-${name}.js')`);
          }
          code.update(start, end, `includedChunk(() => imported${start})`);
          code.append(`\nimport * as imported${start} from '${path}';`);
        },
      }).visit(this.parse(source));
      if (!code.hasChanged()) return;
      for (const [name, path] of Object.entries(HELPERS))
        code.append(`\nimport { ${name} } from ${JSON.stringify(join(ROOT, path))};`);
      return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) };
    },
  };
}

/**
 * Puts all shaders side by side at the start of the classic script. They resemble each other and not the JavaScript, and
 * gzip finds only what is repeated within 32 kB.
 *
 * @returns {import('vite').Plugin}
 */
export function shadersFirst() {
  const effects = readdirSync(join(ROOT, 'src/effects'))
    .filter((name) => name.endsWith('.wgsl'))
    .map((name) => `./effects/${name}`);
  const core = ['glsl-library', 'wgsl-library', 'glsl', 'wgsl'].map((name) => `virtual:shaders/${name}`);
  const imports = [...effects, ...core].map((id) => `import '${id}';`);
  return {
    name: 'shaders-first',
    transform: (source, id) =>
      id === join(ROOT, 'src/script.ts') ? { code: imports.join('') + source, map: null } : undefined,
  };
}
