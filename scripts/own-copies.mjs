// Makes each late chunk stand alone: it imports from the first download, and from no other chunk.
// So chunks can be fetched side by side, and one that has failed can be asked for again under another URL.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from './root.mjs';

/** These keep state that several chunks must agree on, so they go into the first download although it doesn't use them. */
const SHARED = ['src/util/color-space.ts'];
/** A module with such a declaration remembers something, so two copies of it would disagree. */
const STATE = /^(export )?(let |const \w+(: .*)? = new (Weak)?(Map|Set|Chunk)\b)/m;
const TAG = /[?&]chunk=(.*)/;

/** The paths of the modules that the entries import without `import()`. @param {string[]} entries */
function staticModules(entries) {
  const { inputs } = buildSync({
    absWorkingDir: ROOT,
    entryPoints: entries,
    bundle: true,
    format: 'esm',
    outdir: 'unused',
    write: false,
    metafile: true,
    packages: 'external',
    external: ['*.wgsl', '*?raw', '*?whole', '*?outline', '*?code', '*?passes'],
    logLevel: 'silent',
  }).metafile;
  const found = new Set(entries);
  for (const file of found)
    for (const { path, kind, external } of inputs[file].imports)
      if (kind === 'import-statement' && !external) found.add(path);
  return new Set([...found, ...SHARED].map((path) => join(ROOT, path)));
}

/** A chunk is named after its module, or after the folder of an `index.ts`. @param {string} id */
function nameOf(id) {
  const [, folder, name, extension] = /([^/]+)\/([^/.]+)\.(\w+)[^/]*$/.exec(id);
  return extension === 'wgsl' ? `effect-${name}` : name === 'index' ? folder : name;
}

/**
 * Gives a late chunk its own copy of every module of ours that is not in the first download.
 *
 * @param {string[]} entries Paths from the root.
 * @returns {import('vite').Plugin & { isFirst(id: string): boolean, chunkName(id: string): string }}
 */
export function ownCopies(entries) {
  const first = staticModules(entries);
  const owners = new Map();
  return {
    name: 'own-copies',
    enforce: 'pre',
    isFirst: (id) => first.has(id),
    chunkName: (id) => TAG.exec(id)?.[1],
    async resolveId(source, importer, { kind }) {
      const isLate = kind === 'dynamic-import';
      if (!isLate && !TAG.test(importer ?? '')) return;
      const resolved = await this.resolve(source, importer.replace(TAG, ''), { skipSelf: true });
      const id = resolved?.id;
      const isOurs = id?.startsWith(join(ROOT, 'src')) || id?.startsWith('\0virtual:shaders');
      if (!isOurs || resolved.external || first.has(id)) return resolved;
      const chunk = isLate ? nameOf(id) : TAG.exec(importer)[1];
      if ((owners.get(id) ?? chunk) !== chunk && id.endsWith('.ts') && STATE.test(readFileSync(id, 'utf8')))
        this.error(
          `${basename(id)} keeps state, but both ${owners.get(id)} and ${chunk} would get a copy of it.`,
        );
      owners.set(id, chunk);
      return { ...resolved, id: `${id}${id.includes('?') ? '&' : '?'}chunk=${chunk}` };
    },
  };
}
