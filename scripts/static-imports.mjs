// A build of one file has nothing to load late, and pays for each `import()` that it has to imitate.
import MagicString from 'magic-string';
import { Visitor } from 'vite';

/**
 * Makes each `import()` of one of our modules a static import. Otherwise the bundler wraps every module behind it in a
 * function, and can then neither inline that module's constants nor join its declarations.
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
        ImportExpression({ source: { value: path }, start, end }) {
          if (!path?.startsWith('.')) return;
          code.update(start, end, `Promise.resolve(imported${start})`);
          code.append(`\nimport * as imported${start} from '${path}';`);
        },
      }).visit(this.parse(source));
      if (code.hasChanged()) return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) };
    },
  };
}
