// Alarms for what a page downloads. docs/performance.md has today's figures.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { buildClassic, buildWeb } from './build.mjs';
import { temporaryFolder } from './package/install.mjs';

const MAX_FIRST_BYTES = 28_500;
const MAX_PICTURE_BYTES = 86_000;
const MAX_CLASSIC_BYTES = 120_000;
/** Only model support names a glTF extension. */
const MODEL_CODE = /\b(KHR|EXT)_(draco|meshopt|materials|mesh)_/;

/** The text of each script in a folder, by its name without the hash. */
async function built(build) {
  const outDir = temporaryFolder();
  await build({ outDir });
  const names = readdirSync(outDir).filter((name) => name.endsWith('.js'));
  const withoutHash = (name) => name.replace(build === buildWeb ? /(-[\w-]{8})?\.js$/ : /\.js$/, '');
  return Object.fromEntries(
    names.map((name) => [withoutHash(name), readFileSync(join(outDir, name), 'utf8')]),
  );
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}

function checkSize(title, scripts, limit) {
  const bytes = scripts.reduce((sum, script) => sum + gzipSync(script, { level: 9 }).length, 0);
  console.log(`${title}: ${bytes.toLocaleString('en')} bytes gzipped, of ${limit.toLocaleString('en')}`);
  if (bytes > limit) fail(`${title} has grown past its alarm. Load late what is large and rare.`);
}

const [web, classic] = [await built(buildWeb), await built(buildClassic)];
checkSize('The first script', [web['pixel-blocks']], MAX_FIRST_BYTES);
// test/pages/light.test.ts checks that a page with a picture asks for just these.
for (const backend of ['webgpu', 'webgl2']) {
  const scripts = ['pixel-blocks', 'runtime', backend, 'effect-magnet'].map((name) => web[name]);
  checkSize(`A default picture on ${backend}`, scripts, MAX_PICTURE_BYTES);
}
checkSize('The classic script', [classic['pixel-blocks']], MAX_CLASSIC_BYTES);
if (MODEL_CODE.test(classic['pixel-blocks']))
  fail('The classic script holds model code, which should load on first use.');

// A file that imports another would have to wait for it, and a bundler copies the classic script's files one by one.
for (const [name, script] of [...Object.entries(web), ...Object.entries(classic)])
  if (/^import[\s{"*]/.test(script)) fail(`${name} imports another file, but must stand alone.`);
