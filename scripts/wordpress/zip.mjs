// Builds dist/pixel-blocks-wordpress.zip, which WordPress's "Upload Plugin" takes.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { zipSync } from 'fflate';
import { readManifest } from '../manifest/manifest.mjs';
import { notices } from '../package/notices.mjs';
import { ROOT } from '../root.mjs';
import { webFiles } from '../web-files.mjs';

function filesIn(folder) {
  return Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
}

/** @param {string} path */
export async function zipPlugin(path) {
  const web = await webFiles();
  const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  const [{ attributes }] = (await readManifest()).modules[0].declarations;
  const allowList = attributes.map(({ name, description, type, options, default: fallback }) => [
    name,
    { name, description, type: type.text, options, default: JSON.parse(fallback) },
  ]);
  const { 'loader.js': loader, ...source } = filesIn(join(ROOT, 'wordpress'));
  // The module names each of its other files by a hash, so it changes whenever one of them does.
  const hash = createHash('sha256').update(web['pixel-blocks.js']).update(loader).digest('hex').slice(0, 12);
  const filled = Object.entries(source).map(([name, text]) => [
    name,
    Buffer.from(`${text}`.replace('{{version}}', version).replace('{{hash}}', hash)),
  ]);
  const plugin = {
    ...Object.fromEntries(filled),
    'attributes.json': Buffer.from(JSON.stringify(Object.fromEntries(allowList))),
    LICENSE: readFileSync(join(ROOT, 'LICENSE')),
    'THIRD-PARTY-NOTICES.txt': Buffer.from(notices()),
    assets: { 'pixel-blocks.js': loader, 'pixel-blocks': web },
  };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, zipSync({ 'pixel-blocks': plugin }));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = join(ROOT, 'dist/pixel-blocks-wordpress.zip');
  await zipPlugin(path);
  console.log(`Wrote ${path}`);
}
