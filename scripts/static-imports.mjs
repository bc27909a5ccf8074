// A build of one file has nothing to load late, and pays for each `import()` that it has to imitate.
import { join } from 'node:path';
import MagicString from 'magic-string';
import { Visitor } from 'vite';
import { ROOT } from './root.mjs';

const HELPER = JSON.stringify(join(ROOT, 'src/util/included-chunk.ts'));

/**
 * Makes each `new Chunk(title, () => import(path))` a static import, so that its code is there from the start. Otherwise
 * the bundler wraps every module behind it in a function, and can neither inline its constants nor join its declarations.
 *
 * @returns {import('vite').Plugin}
 */
export function staticImports() {
  return {
    name: 'static-imports',
    transform(source, id) {
      if (!/\/src\/.*\.ts$/.test(id) || !source.includes('import(')) return;
      const code = new MagicString(source);
      new Visitor({
        NewExpression({ callee, arguments: [, importer], start, end }) {
          const path = callee.name === 'Chunk' && importer.body?.source?.value;
          if (!path) return;
          code.update(start, end, `includedChunk(() => imported${start})`);
          code.append(`\nimport * as imported${start} from '${path}';`);
        },
      }).visit(this.parse(source));
      if (!code.hasChanged()) return;
      code.append(`\nimport { includedChunk } from ${HELPER};`);
      return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) };
    },
  };
}
