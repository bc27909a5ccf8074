// What marked images cost a page on which nobody touches them. Each row has a new browser. It needs Linux.
//   npm run bench:marked -- off-screen grid memory
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer from 'puppeteer-core';
import { chromiumOptions } from '../scripts/chromium.mjs';
import { megabytesOf, processesOf } from './processes.mjs';

const VIEWPORT = { width: 1280, height: 720 };
/** The page has come to rest once its main thread works for less than this share of so many seconds. */
const IDLE_SHARE = 0.002;
const IDLE_SECONDS = 5;
/** The element frees what it can make again after a few idle seconds. */
const MEMORY_WAIT_MS = 8000;
const PHOTOS = 16;

const files = new Map([
  ['/pixel-blocks.js', readFileSync(new URL('../dist/pixel-blocks.js', import.meta.url))],
]);
const TYPES = { js: 'text/javascript', jpg: 'image/jpeg', html: 'text/html' };
const server = createServer(({ url }, response) => {
  const [path] = url.split('?');
  if (!files.has(path)) return response.writeHead(404).end();
  const headers = { 'content-type': TYPES[path.split('.').pop()], 'cache-control': 'max-age=3600' };
  response.writeHead(200, headers).end(files.get(path));
}).listen(0, '127.0.0.1');
await once(server, 'listening');

/** @template T @param {(browser: import('puppeteer-core').Browser) => Promise<T>} work */
async function inNewBrowser(work) {
  const browser = await puppeteer.launch({ ...chromiumOptions(), defaultViewport: VIEWPORT });
  return work(browser).finally(() => browser.close());
}

/** This runs in the page, and gives a JPEG in base 64. @param {number} width @param {number} height */
function paintPhoto(width, height) {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  for (let at = 0; at < 900; at++) {
    context.fillStyle = `hsl(${at * 47} 60% 50%)`;
    context.fillRect(((at % 30) * width) / 30, (Math.floor(at / 30) * height) / 30, width / 30, height / 30);
  }
  return canvas.toDataURL('image/jpeg').split(',')[1];
}

/** This runs in the page. A figure means little unless the images in view have got their blocks. */
function countReady() {
  const inView = [...document.images].filter((image) => image.getBoundingClientRect().top < innerHeight);
  const ready = inView.filter((image) => customElements.get('pixel-blocks').for(image).stats.blocks);
  return `${ready.length} of ${inView.length}`;
}

/** Sums a figure over the renderers, and over all processes. */
async function total(browser, figureOf) {
  const all = await processesOf(browser);
  const sum = (processes) => processes.reduce((sum, each) => sum + figureOf(each), 0);
  return { renderer: sum(all.filter(({ type }) => type === 'renderer')), browser: sum(all) };
}

/** Gives the CPU seconds that the browser has used by the time the page is idle. */
async function cpuWhenIdle(browser, page) {
  const busySeconds = async () => (await page.metrics()).TaskDuration;
  for (
    let before = -Infinity, now;
    (now = await busySeconds()) - before > IDLE_SHARE * IDLE_SECONDS;
    before = now
  )
    await sleep(IDLE_SECONDS * 1000);
  return total(browser, ({ cpuTime }) => cpuTime);
}

/** Opens a page of images, each with an address of its own. */
function measure({ count, file, size, isMarked, above = 0, figure }) {
  const attributes = `${size} loading="lazy" alt="" ${isMarked ? 'data-pixel-blocks' : ''}`;
  const images = Array.from({ length: count }, (_, at) => `<img src="${file}?${at}" ${attributes}>`);
  const script = isMarked ? '<script src="pixel-blocks.js" defer></script>' : '';
  const style = `display:flex;flex-wrap:wrap;gap:4px;margin-top:${above}px`;
  files.set('/page.html', `<!doctype html>${script}<main style="${style}">${images.join('')}</main>`);
  return inNewBrowser(async (browser) => {
    const [page] = await browser.pages();
    const start = await cpuWhenIdle(browser, page);
    await page.goto(`http://127.0.0.1:${server.address().port}/page.html`, { timeout: 0 });
    const end = await cpuWhenIdle(browser, page);
    const cpu = { renderer: end.renderer - start.renderer, browser: end.browser - start.browser };
    if (figure === 'memory') await sleep(MEMORY_WAIT_MS);
    const figures = figure === 'cpu' ? cpu : await total(browser, ({ id }) => megabytesOf(id));
    return { ...figures, 'ready in view': isMarked ? await page.evaluate(countReady) : '' };
  });
}

const CPU = { file: 'small.jpg', size: 'width="96" height="72"', isMarked: true, figure: 'cpu' };
const MEMORY = { file: 'large.jpg', size: 'width="200" height="150"', count: PHOTOS, figure: 'memory' };
const byCount = (more) => Object.fromEntries([200, 2000].map((count) => [count, { ...CPU, ...more, count }]));
const SUITES = {
  'off-screen': { title: 'CPU seconds, with all images off screen', rows: byCount({ above: 20_000 }) },
  grid: { title: 'CPU seconds, for a grid of thumbnails that starts on screen', rows: byCount({}) },
  memory: {
    title: `Megabytes, for ${PHOTOS} thumbnails of 12 megapixels`,
    rows: { plain: MEMORY, marked: { ...MEMORY, isMarked: true } },
  },
};

await inNewBrowser(async (browser) => {
  const [page] = await browser.pages();
  files.set('/small.jpg', Buffer.from(await page.evaluate(paintPhoto, 192, 144), 'base64'));
  files.set('/large.jpg', Buffer.from(await page.evaluate(paintPhoto, 4000, 3000), 'base64'));
});
const asked = process.argv.slice(2);
for (const { title, rows } of (asked.length ? asked : Object.keys(SUITES)).map((name) => SUITES[name])) {
  const results = [];
  for (const [name, row] of Object.entries(rows)) results.push({ name, ...(await measure(row)) });
  const [base, other] = results;
  results.push({
    name: 'ratio',
    renderer: other.renderer / base.renderer,
    browser: other.browser / base.browser,
  });
  console.log(title);
  console.table(
    results.map((row) => ({ ...row, renderer: +row.renderer.toFixed(2), browser: +row.browser.toFixed(2) })),
  );
}
server.close();
