// Runs the built bench in Chromium's software renderer. Query words, as on the page, replace the usual ones:
//   npm run bench:software -- 'suites=effects&counts=20k&shots'
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';
import { build, preview } from 'vite';
import { chromiumOptions } from '../scripts/chromium.mjs';

const USUAL_QUERY = 'suites=cubes,sparse&counts=90k&run-ms=1000&case-seconds=180&seconds=3600';
const OUT_DIR = fileURLToPath(new URL('dist', import.meta.url));

const query = new URLSearchParams({
  ...Object.fromEntries(new URLSearchParams(USUAL_QUERY)),
  ...Object.fromEntries(new URLSearchParams(process.argv.slice(2).join('&'))),
  report: '',
});

/** @type {(error: string) => void} */
let end;
const ended = new Promise((resolve) => (end = resolve));

/** @type {import('vite').Connect.NextHandleFunction} */
async function receiveReport(request, response, next) {
  if (request.method !== 'POST') return next();
  const body = await buffer(request);
  if (request.url === '/log') console.log(String(body));
  else if (request.url === '/done') end(String(body));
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
const browser = await puppeteer.launch(chromiumOptions());
try {
  const page = await browser.newPage();
  page.on('error', (crash) => end(crash.message));
  await page.goto(`${server.resolvedUrls.local[0]}?${query}`);
  const error = await ended;
  console.log(error || `\nThe results are in ${OUT_DIR}.`);
  process.exitCode = error ? 1 : 0;
} finally {
  await browser.close();
  await server.close();
}
