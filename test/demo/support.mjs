// The built site, served from a subfolder, and one browser for a file's tests.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { fileURLToPath } from 'node:url';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { chromiumOptions } from '../../scripts/chromium.mjs';

export const SITE = fileURLToPath(new URL('../../site', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'pixel-blocks-site-'));
/** A site owner's own files, served under /own/. */
export const ownFiles = new Map([['pixel-blocks.js', readFileSync(join(SITE, 'pixel-blocks.js'))]]);

function serveOwnFiles(request, response, next) {
  const name = decodeURIComponent(request.url.slice(1));
  if (!ownFiles.has(name)) return next();
  const type = { html: 'text/html', js: 'text/javascript', svg: 'image/svg+xml' }[name.split('.').pop()];
  response.writeHead(200, type && { 'content-type': type }).end(ownFiles.get(name));
}

const server = await preview({
  configFile: false,
  appType: 'mpa',
  base: '/some/folder/',
  build: { outDir: SITE },
  preview: { host: '127.0.0.1', port: 0 },
  plugins: [
    { name: 'own', configurePreviewServer: ({ middlewares }) => void middlewares.use('/own', serveOwnFiles) },
  ],
});
export const BASE = server.resolvedUrls.local[0];
const { origin } = new URL(BASE);
const browser = await puppeteer.launch(chromiumOptions());
await browser
  .defaultBrowserContext()
  .overridePermissions(origin, ['clipboard-read', 'clipboard-sanitized-write']);
const session = await browser.target().createCDPSession();
await session.send('Browser.setDownloadBehavior', {
  behavior: 'allow',
  downloadPath: scratch,
  eventsEnabled: true,
});

const pages = [];

afterEach(async () => {
  const closing = pages.splice(0);
  for (const page of closing) await page.close();
  assert.deepEqual(
    closing.flatMap((page) => page.faults),
    [],
  );
});

after(async () => {
  await browser.close();
  await server.close();
  rmSync(scratch, { recursive: true });
});

/** A test fails if its page throws, logs a warning, sends data, or asks for anything from another origin. */
export async function open(
  path,
  { width = 1280, height = 800, scheme = 'light', motion = 'no-preference' } = {},
) {
  const page = Object.assign(await browser.newPage(), { faults: [], requests: [] });
  pages.push(page);
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('console', (message) => {
    const isIcon = message.location().url?.endsWith('favicon.ico');
    if (['warn', 'error'].includes(message.type()) && !isIcon) page.faults.push(message.text());
  });
  page.on('request', (request) => {
    const url = request.url();
    if (/^(blob|data):/.test(url)) return;
    page.requests.push(url);
    if (request.method() !== 'GET' || new URL(url).origin !== origin) page.faults.push(`Request to ${url}`);
  });
  await page.setViewport({ width, height });
  await page.emulateMediaFeatures([
    { name: 'prefers-color-scheme', value: scheme },
    { name: 'prefers-reduced-motion', value: motion },
  ]);
  await page.goto(new URL(path, BASE).href);
  return page;
}

/** The PNG of the page's element, a fixed time from its start. */
export function frameOf(page, seconds = 0.7) {
  return page.$eval(
    'pixel-blocks',
    async (element, seconds) => {
      Object.assign(element, { paused: true, quality: 'full' });
      if (!(await element.ready)) throw new Error('No blocks were drawn.');
      element.reset();
      await element.advance(seconds);
      return new Uint8Array(await (await element.toBlob()).arrayBuffer()).join();
    },
    seconds,
  );
}

export async function drop(page, ...files) {
  const input = await page.createCDPSession();
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: 300, y: 30, data });
  await page.waitForFunction(() => !document.body.matches('.is-dragging'));
}

export async function press(page, label) {
  await (await page.$(`::-p-aria(${label}[role="button"])`)).click();
}

/** Types into a setting's field, as a visitor would. */
export async function type(page, name, text) {
  await page.$eval(`#set-${name}`, (field) => {
    field.closest('details')?.toggleAttribute('open', true);
    field.focus();
    field.select();
  });
  await page.keyboard.type(text);
  await page.keyboard.press('Tab');
}

export async function copied(page, label) {
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await press(page, label);
  return (await page.waitForFunction(() => navigator.clipboard.readText())).jsonValue();
}

export function textOf(page, selector) {
  return page.$eval(selector, (element) => element.textContent.trim());
}

/** Runs an action, and gives the file that it saves. */
export async function downloaded(action) {
  const progress = new EventTarget();
  const onProgress = (detail) =>
    detail.state === 'completed' && progress.dispatchEvent(new CustomEvent('done', { detail }));
  session.on('Browser.downloadProgress', onProgress);
  const [[{ detail }]] = await Promise.all([
    once(progress, 'done', { signal: AbortSignal.timeout(60_000) }),
    action(),
  ]);
  session.off('Browser.downloadProgress', onProgress);
  const bytes = readFileSync(detail.filePath);
  rmSync(detail.filePath);
  return { name: detail.filePath, bytes };
}
