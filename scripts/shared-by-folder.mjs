// Lets the late files of dist/web/ use the first script's modules without importing it. A page may load that script with
// a query, as WordPress does, or under another name. An import of its plain URL would then run a second copy of it.
import MagicString from 'magic-string';

/** All the files of one build lie in one folder, so its URL tells them apart from those of any other build. */
const SHARED = 'globalThis[Symbol.for(new URL(".", import.meta.url))]';

/**
 * Has the entry leave its exports in a place where the other chunks find them.
 *
 * @param {string} entry The entry's file name.
 * @returns {import('vite').Plugin}
 */
export function sharedByFolder(entry) {
  return {
    name: 'shared-by-folder',
    renderChunk(source, { isEntry }) {
      const code = new MagicString(source);
      for (const { type, start, end, specifiers, source: from } of this.parse(source).body) {
        const members = (outer) => specifiers.map((each) => `${each[outer].name}: ${each.local.name}`);
        if (isEntry && type === 'ExportNamedDeclaration')
          code.update(start, end, `${SHARED} ??= { ${members('exported')} };`);
        else if (type === 'ImportDeclaration' && from.value === `./${entry}`)
          code.update(start, end, `const { ${members('imported')} } = ${SHARED};`);
      }
      return { code: code.toString(), map: code.generateMap({ hires: 'boundary' }) };
    },
  };
}
