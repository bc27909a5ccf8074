// An alarm for the size of the classic script, which holds everything but model support and element capture.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildClassic } from './build.mjs';
import { temporaryFolder } from './package/install.mjs';

const MAX_BYTES = 120_000;
/** Only model support names a glTF extension. */
const MODEL_CODE = /\b(KHR|EXT)_(draco|meshopt|materials|mesh)_/;

const outDir = temporaryFolder();
await buildClassic({ outDir });
const script = readFileSync(join(outDir, 'pixel-blocks.js'), 'utf8');
const bytes = gzipSync(script, { level: 9 }).length;
console.log(
  `pixel-blocks.js: ${bytes.toLocaleString('en')} bytes gzipped, of ${MAX_BYTES.toLocaleString('en')}`,
);
if (bytes > MAX_BYTES)
  throw new Error('The script has grown past its alarm. Load late what is large and rare.');
if (MODEL_CODE.test(script)) throw new Error('The script holds model code, which should load on first use.');

// A bundler copies these one by one, under new names.
for (const name of readdirSync(outDir).filter((each) => /^pixel-blocks-.*\.js$/.test(each))) {
  if (/^import[\s{"*]/.test(readFileSync(join(outDir, name), 'utf8')))
    throw new Error(`${name} imports another file, but must stand alone.`);
}
