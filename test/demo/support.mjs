// The built site, served from a subfolder, and one browser for a file's tests.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach } from 'node:test';
import { fileURLToPath } from 'node:url';
import { unzipSync } from 'fflate';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { chromiumOptions } from '../../scripts/chromium.mjs';

export const SITE = fileURLToPath(new URL('../../site', import.meta.url));
export const scratch = mkdtempSync(join(tmpdir(), 'pixel-blocks-site-'));
/** A site owner's own files, served under /own/. They have unzipped the site's download there. */
export const ownFiles = new Map(Object.entries(unzipSync(readFileSync(join(SITE, 'pixel-blocks.zip')))));

/** Makes a file that a visitor can drop, and that is also served under /own/. */
export function ownFile(name, bytes) {
  ownFiles.set(name, bytes);
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

export const sample = (name) => readFileSync(join(SITE, name));

/** A file that is a promise stands for a slow server. */
async function serveOwnFiles(request, response, next) {
  const name = decodeURIComponent(request.url.slice(1));
  if (!ownFiles.has(name)) return next();
  const type = { html: 'text/html', js: 'text/javascript', svg: 'image/svg+xml' }[name.split('.').pop()];
  const bytes = await ownFiles.get(name);
  response
    .writeHead(200, { 'access-control-allow-origin': '*', ...(type && { 'content-type': type }) })
    .end(bytes);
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
/** The same server, as another origin. */
export const OTHER_ORIGIN = origin.replace('127.0.0.1', 'localhost');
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
  const tools = await closing[0]?.createCDPSession();
  await tools?.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb,local_storage' });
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

export const MOVING = { motion: 'no-preference' };

function takeAwayGpu() {
  delete Navigator.prototype.gpu;
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, options) {
      return kind === 'webgl2' ? null : getContext.call(this, kind, options);
    };
  }
}

/**
 * A test fails if its page throws, sends data, asks for anything from another origin, or logs a warning that
 * isn't `expected`. Without a GPU a page is much quicker, which suits tests that judge no blocks. Motion is
 * reduced unless a test asks for it, so that software draws only the frames that are judged.
 */
export async function open(path, options = {}) {
  const {
    width = 720,
    height = 480,
    scheme = 'light',
    motion = 'reduce',
    hasGpu = true,
    hasTouch = false,
  } = options;
  const { expected, prepare } = options;
  const page = Object.assign(await browser.newPage(), { faults: [], requests: [] });
  pages.push(page);
  page.on('pageerror', (error) => page.faults.push(error.message));
  page.on('console', (message) => {
    const text = message.text();
    const isIcon = message.location().url?.endsWith('favicon.ico');
    const isExpected = expected?.test(text) || (!hasGpu && /Neither WebGPU nor WebGL2/i.test(text));
    if (['warn', 'error'].includes(message.type()) && !isIcon && !isExpected)
      page.faults.push(`${text} ${message.location().url}`);
  });
  page.on('request', (request) => {
    const url = request.url();
    if (/^(blob|data|file|about):/.test(url)) return;
    page.requests.push(url);
    const isAllowed = new URL(url).origin === origin || url.startsWith(`${OTHER_ORIGIN}/own/`);
    if (request.method() !== 'GET' || !isAllowed) page.faults.push(`Request to ${url}`);
  });
  if (!hasGpu) await page.evaluateOnNewDocument(takeAwayGpu);
  if (prepare) await page.evaluateOnNewDocument(prepare);
  await page.setViewport({ width, height, hasTouch });
  await page.emulateMediaFeatures([
    { name: 'prefers-color-scheme', value: scheme },
    { name: 'prefers-reduced-motion', value: motion },
  ]);
  await page.goto(new URL(path, BASE).href);
  if (page.url().startsWith(`${BASE}playground.html`)) await playgroundStarted(page);
  return page;
}

/** Opens the home page with all its pictures. Those of the gallery are made only when it comes near. */
export async function openWholeHome(options) {
  const page = await open('index.html#gallery', options);
  await page.waitForSelector('#presets pixel-blocks');
  await page.evaluate(() => scrollTo(0, 0));
  return page;
}

/** The playground reads the visitor's stored files before it starts, and `load` doesn't wait for that. */
export function playgroundStarted(page) {
  return page.waitForSelector('#snippet:not([aria-busy=true]) b');
}

/** Opens the playground on its "Page" tab, as software is slow to draw the pictures of the presets. */
export async function edit(link, options) {
  const page = await open(link.includes('.html') ? link : `playground.html#v=1&${link}`, options);
  await showTab(page, 'page');
  return page;
}

export function showTab(page, name) {
  return page.$eval(`#panel [value=${name}]`, (tab) => tab.click());
}

/** The PNG of the page's element, a fixed time from its start. */
export function frameOf(page, seconds = 0.7) {
  return page.$eval(
    'pixel-blocks',
    async (element, seconds) => {
      Object.assign(element, { paused: true, quality: 'full', motion: 'always' });
      if (!(await element.ready)) throw new Error('No blocks were drawn.');
      element.reset();
      await element.advance(seconds);
      return new Uint8Array(await (await element.toBlob()).arrayBuffer()).join();
    },
    seconds,
  );
}

/** Resolves once the playground has judged the files. */
export async function drop(page, ...files) {
  const input = await page.createCDPSession();
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await input.send('Input.dispatchDragEvent', { type, x: 300, y: 30, data });
  await page.waitForFunction(() => !document.body.matches('.is-dragging'));
  await opened(page);
}

/** Drags the mouse from the middle of the preview. */
export async function drag(page, across, down) {
  const { x, y, width, height } = await (await page.$('#stage pixel-blocks')).boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + across, y + height / 2 + down, { steps: 3 });
  await page.mouse.up();
}

export function opened(page) {
  return page.waitForFunction(() => !document.querySelector('#notices').textContent.includes('Opening'), {
    polling: 'mutation',
  });
}

/** Opens the tab and the section that a control is in, and gives the control the focus. */
export function reveal(control) {
  return control.evaluate((control) => {
    const tab = control.closest('[data-tab]')?.dataset.tab;
    if (tab) document.querySelector(`#panel [value=${tab}]`).click();
    control.closest('details')?.toggleAttribute('open', true);
    control.focus();
    control.select?.();
  });
}

export async function press(page, label) {
  const button = await page.evaluateHandle(
    (label) =>
      [...document.querySelectorAll('button')].find(
        (button) =>
          (button.getAttribute('aria-label') ?? (button.lastElementChild ?? button).textContent.trim()) ===
          label,
      ),
    label,
  );
  assert.ok(button.asElement(), `There is no button "${label}".`);
  await reveal(button);
  await button.click();
}

/** Types into a setting's field, as a visitor would. */
export async function type(page, name, text) {
  await reveal(await page.$(`#set-${name}`));
  await (text ? page.keyboard.sendCharacter(text) : page.keyboard.press('Backspace'));
  await page.keyboard.press('Tab');
}

/** The snippet's tag, without its script. */
export async function tagOf(page) {
  await playgroundStarted(page);
  return (await textOf(page, '#snippet')).replace(/^.*\n/, '');
}

export async function copied(page, label) {
  await page.bringToFront();
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await press(page, label);
  return (await page.waitForFunction(() => navigator.clipboard.readText())).jsonValue();
}

export function textOf(page, selector) {
  return page.$eval(selector, (element) => element.textContent.trim());
}

/** Downloads the folder, and serves it. Gives the address of its page. */
export async function folderFrom(page) {
  const { bytes } = await downloaded(() => press(page, 'Download folder'));
  for (const [path, file] of Object.entries(unzipSync(bytes))) ownFiles.set(path, file);
  return '/own/pixel-blocks-page/index.html';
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
