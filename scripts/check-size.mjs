// Holds the packed package to its download budgets.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { installInto, pack } from './package/install.mjs';
import { BACKENDS, launch, readyElement, serve, shareStirred, visit } from './package/visit.mjs';

const MAX_CLASSIC_BYTES = 45_000;
const MAX_BUNDLED_BYTES = 30_000;
/** Only model support names a glTF extension. */
const MODEL_CODE = /\b(KHR|EXT)_(draco|meshopt|materials|mesh)_/;

const gzippedSize = (code) => gzipSync(code, { level: 9 }).length;

function fail(message) {
  console.error(`FAIL ${message}`);
  process.exitCode = 1;
}

function judge(name, bytes, budget) {
  const line = `${name}: ${bytes.toLocaleString('en')} bytes gzipped, of ${budget.toLocaleString('en')}`;
  if (bytes > budget) fail(line);
  else console.log(`ok   ${line}`);
}

const project = installInto('size', pack());
const classic = readFileSync(join(project, 'node_modules/pixel-blocks/dist/pixel-blocks.js'));
judge('dist/pixel-blocks.js', gzippedSize(classic), MAX_CLASSIC_BYTES);

await build({ root: project, configFile: false, logLevel: 'error' });
const server = await serve(join(project, 'dist'));
const browser = await launch();
try {
  for (const backend of BACKENDS) {
    await visit(browser, `${server.url}?${backend}`, async ({ page, requests }) => {
      const element = await readyElement(page, 'pixel-blocks');
      const name = `a bundled page with magnet, on ${backend}`;
      if (!(await shareStirred(element))) fail(`${name}: no block moved`);
      // What loads only once the clock runs, or the blocks are home again, counts too.
      await page.mouse.move(700, 500);
      await element.evaluate(
        (blocks) =>
          new Promise((resolve) => {
            blocks.addEventListener('settle', () => resolve());
            blocks.paused = false;
          }),
      );
      await page.waitForNetworkIdle();
      const used = await element.evaluate((blocks) => blocks.currentBackend);
      if (used !== backend) fail(`${name}: it ran on ${used}`);

      const scripts = [...new Set(requests.map((url) => new URL(url).pathname))]
        .filter((path) => path.endsWith('.js'))
        .map((path) => ({ path, code: readFileSync(join(project, 'dist', path), 'utf8') }));
      const total = scripts.reduce((sum, { code }) => sum + gzippedSize(code), 0);
      judge(name, total, MAX_BUNDLED_BYTES);
      for (const { path, code } of scripts) {
        console.log(`${gzippedSize(code).toLocaleString('en').padStart(13)} ${path}`);
        if (MODEL_CODE.test(code)) fail(`${name}: ${path} holds model code`);
      }
    });
  }
} finally {
  await browser.close();
  await server.close();
}
