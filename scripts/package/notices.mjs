// The licences of the libraries that are bundled into dist.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importedPackages } from '../manifest/source.mjs';
import { ROOT } from '../root.mjs';

/** Draco's package leaves out the text of its licence, which is the same as the compiler's. */
const LICENCE_HOLDERS = { draco3dgltf: 'typescript' };
const NOT_FOR_BROWSERS = /^@types\/|ssr-dom-shim/;

const folderOf = (name) => join(ROOT, 'node_modules', name);

/** The KTX2 transcoder comes in the package of three.js, whose licence file doesn't cover it. */
function basisNotice() {
  const apache = readFileSync(join(folderOf('typescript'), 'LICENSE.txt'), 'utf8').trim();
  return `${readFileSync(new URL('basis-notice.txt', import.meta.url), 'utf8')}\n${apache}\n`;
}

export function notices() {
  const names = new Set([...importedPackages(), 'naga-wasm']);
  const sections = [];
  for (const name of names) {
    const { version, license, author, dependencies } = JSON.parse(
      readFileSync(join(folderOf(name), 'package.json'), 'utf8'),
    );
    for (const other in dependencies) if (!NOT_FOR_BROWSERS.test(other)) names.add(other);
    const folder = folderOf(LICENCE_HOLDERS[name] ?? name);
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    if (!file) throw new Error(`${name} has no licence file to ship with it.`);
    const credit = [`${name} ${version}`, license, author?.name ?? author].filter(Boolean).join(', ');
    sections.push(`${credit}\n\n${readFileSync(join(folder, file), 'utf8').trim()}\n`);
  }
  sections.push(basisNotice());
  return ['The scripts and tools of pixel-blocks use these libraries.\n', ...sections.sort()].join(
    `\n${'='.repeat(80)}\n`,
  );
}
