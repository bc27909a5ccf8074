// Runs the built bench on a software driver. Query words, as on the page, replace the usual ones:
//   npm run bench:software -- 'suites=effects&counts=20k&shots'
// `driver=mesa` runs it in Firefox on Mesa's drivers, in place of Chromium on SwiftShader.
// `suites=long` is only here, as a page can't read the memory of the browser's processes.
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';
import { build, preview } from 'vite';
import { chromiumOptions } from '../scripts/chromium.mjs';
import { firefoxOptions } from '../scripts/firefox.mjs';
import { measureLongPage } from './long-page.mjs';

const USUAL_CASES = 'suites=page&contenders=hero-1x-magnet';
const USUAL_LIMITS = 'counts=90k&run-ms=1000&case-seconds=180&seconds=3600';
const VIEWPORT = { width: 1280, height: 720 };
const OUT_DIR = fileURLToPath(new URL('dist', import.meta.url));
/** These make Mesa use llvmpipe for WebGL2 and lavapipe for WebGPU, even where there is a GPU. */
const MESA_IN_SOFTWARE = { LIBGL_ALWAYS_SOFTWARE: '1', VK_LOADER_DRIVERS_SELECT: '*lvp*' };
const DRIVERS = {
  swiftshader: chromiumOptions,
  mesa: () => ({ ...firefoxOptions(), env: { ...process.env, ...MESA_IN_SOFTWARE } }),
};

const asked = new URLSearchParams(process.argv.slice(2).join('&'));
const query = new URLSearchParams({
  ...Object.fromEntries(new URLSearchParams(asked.has('suites') ? '' : USUAL_CASES)),
  ...Object.fromEntries(new URLSearchParams(USUAL_LIMITS)),
  ...Object.fromEntries(asked),
  report: '',
});
const driver = query.get('driver') ?? 'swiftshader';
if (!Object.hasOwn(DRIVERS, driver))
  throw new Error(`There is no driver "${driver}". There are: ${Object.keys(DRIVERS).join(', ')}.`);

/** The page that is open. @type {{ logs: string[], end(error: string): void }} */
let current;

/** @type {import('vite').Connect.NextHandleFunction} */
async function receiveReport(request, response, next) {
  if (request.method !== 'POST') return next();
  const body = await buffer(request);
  if (request.url === '/log') {
    current.logs.push(String(body));
    console.log(String(body));
  } else if (request.url === '/done') current.end(String(body));
  else writeFileSync(join(OUT_DIR, basename(request.url)), body);
  response.writeHead(204).end();
}

await build({ configFile: fileURLToPath(new URL('vite.config.mjs', import.meta.url)), logLevel: 'warn' });
const server = await preview({
  configFile: false,
  build: { outDir: OUT_DIR },
  preview: { host: '127.0.0.1', port: 0 },
  plugins: [
    { name: 'report', configurePreviewServer: ({ middlewares }) => void middlewares.use(receiveReport) },
  ],
});

/**
 * Opens a page in a new browser, and waits until it reports its end.
 * @typedef {(path: string, inspect?: (browser: import('puppeteer-core').Browser) => Promise<object>) =>
 *   Promise<{ logs: string[], found?: object }>} Visit
 * @type {Visit}
 */
async function visit(path, inspect) {
  const browser = await puppeteer.launch({ ...DRIVERS[driver](), defaultViewport: VIEWPORT });
  try {
    const ended = new Promise((end) => (current = { logs: [], end }));
    const page = await browser.newPage();
    page.on('error', (crash) => current.end(crash.message));
    await page.goto(server.resolvedUrls.local[0] + path, { timeout: 0 });
    const error = await ended;
    if (error) throw new Error(error);
    return { logs: current.logs, found: await inspect?.(browser) };
  } finally {
    await browser.close();
  }
}

try {
  if (query.get('suites') === 'long') {
    const rows = await measureLongPage(query, visit);
    console.table(rows);
    writeFileSync(join(OUT_DIR, 'results.json'), JSON.stringify(rows, null, 1));
  } else await visit(`?${query}`);
  console.log(`\nThe results are in ${OUT_DIR}.`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
} finally {
  await server.close();
}
