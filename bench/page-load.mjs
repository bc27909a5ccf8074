// What a page pays: Lighthouse on the README's snippet beside a plain <img>, and the bytes of each kind of page.
//   npm run bench:load -- 5     The number is that of Lighthouse's runs. With 0, only bytes are counted.
//   npm run bench:load -- 5 devtools     This slows the network and the CPU, where Lighthouse would only simulate that.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import puppeteer from 'puppeteer-core';
import { chromiumOptions } from '../scripts/chromium.mjs';
import { audit, figuresOf, mediansOf } from '../scripts/lighthouse.mjs';
import { ROOT } from '../scripts/root.mjs';

const RUNS = Number(process.argv[2] ?? 5);
const THROTTLING = process.argv[3] ?? 'simulate';
const TYPES = { '.js': 'text/javascript', '.html': 'text/html', '.jpg': 'image/jpeg', '.webm': 'video/webm' };

const [, snippet] = /```html\n([^]*?)```/.exec(readFileSync(join(ROOT, 'README.md'), 'utf8'));
const [script] = /<script.*<\/script>/.exec(snippet);
const [image] = /<img[^>]*>/.exec(snippet);
const element = (attributes, content = image) =>
  `${script}<pixel-blocks ${attributes}>${content}</pixel-blocks>`;

const LIGHTHOUSE_PAGES = { 'A plain <img>': image, "The README's snippet": snippet };
const BYTE_PAGES = {
  'An element far below the view': `<div style="height:9000px"></div>${element('')}`,
  'A picture, WebGPU': element('backend="webgpu"'),
  'A picture, WebGL2': element('backend="webgl2"'),
  'A marked image': script + image.replace('<img', '<img data-pixel-blocks'),
  'A headline': element('', 'Summer sale'),
  'A slideshow with buttons': element(
    'effect="hold flip" controls paused',
    image + image.replace('colosseum', 'dune'),
  ),
  'A video': element('src="video.webm" paused', ''),
  'A model': element('src="gem.glb" paused', ''),
  'Element capture': `${script}<p id="leaving">Goodbye</p>`,
};

const pages = Object.values({ ...LIGHTHOUSE_PAGES, ...BYTE_PAGES });
/** The gzipped size of each script that was served, by its path. */
const served = new Map();

function fileAt(path) {
  const body = pages[Number(/^\/(\d+)\.html$/.exec(path)?.[1])];
  if (body)
    return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Rome</title><link rel="icon" href="data:,">
      <meta name="viewport" content="width=device-width"><h1>A week in Rome</h1>${body}<p>We began at the Colosseum.</p>`;
  const [, name] = /^\/pixel-blocks\/([\w.-]+)$/.exec(path) ?? [];
  return readFileSync(name ? join(ROOT, 'dist/web', name) : join(ROOT, 'demo/public/art', path));
}

const server = createServer((request, response) => {
  const { pathname } = new URL(request.url, 'http://localhost');
  try {
    const isText = /\.(js|html)$/.test(pathname);
    const body = isText ? gzipSync(fileAt(pathname), { level: 9 }) : fileAt(pathname);
    if (pathname.endsWith('.js')) served.set(pathname, body.length);
    response.writeHead(200, {
      'content-type': TYPES[extname(pathname)] ?? 'application/octet-stream',
      ...(isText && { 'content-encoding': 'gzip' }),
    });
    response.end(body);
  } catch {
    response.writeHead(404).end();
  }
});
await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
const urlOf = (body) => `http://127.0.0.1:${server.address().port}/${pages.indexOf(body)}.html`;

/** Each measurement has a new browser, so that nothing is cached or compiled. */
async function inNewBrowser(measure) {
  const browser = await puppeteer.launch(chromiumOptions());
  return measure(browser).finally(() => browser.close());
}

async function countBytes(browser, body) {
  const page = await browser.newPage();
  served.clear();
  await page.goto(urlOf(body));
  await page.evaluate(async () => {
    const PixelBlocks = await customElements.whenDefined('pixel-blocks');
    const [marked, leaving] = ['[data-pixel-blocks]', '#leaving'].map((each) => document.querySelector(each));
    if (leaving) return PixelBlocks.disintegrate(leaving, { duration: 0.1 });
    const blocks = marked ? PixelBlocks.for(marked) : document.querySelector('pixel-blocks');
    if (blocks.offsetTop < innerHeight && !(await blocks.ready))
      throw new Error('The element drew no blocks.');
  });
  await page.waitForNetworkIdle();
  const bytes = [...served.values()].reduce((sum, size) => sum + size, 0);
  return { Files: served.size, 'kB, gzipped': +(bytes / 1000).toFixed(1) };
}

async function runLighthouse(browser, body) {
  served.clear();
  const result = await audit(browser, urlOf(body), 'performance', { throttlingMethod: THROTTLING });
  return { ...figuresOf(result), Scripts: served.size };
}

try {
  const runs = Object.fromEntries(Object.keys(LIGHTHOUSE_PAGES).map((title) => [title, []]));
  // The pages take turns, so that a busy spell of the machine falls on both.
  for (let run = 0; run < RUNS; run++) {
    for (const [title, body] of Object.entries(LIGHTHOUSE_PAGES)) {
      runs[title].push(await inNewBrowser((browser) => runLighthouse(browser, body)));
      console.log(title, JSON.stringify(runs[title].at(-1)));
    }
  }
  if (RUNS)
    console.table(Object.fromEntries(Object.entries(runs).map(([title, all]) => [title, mediansOf(all)])));

  const bytes = {};
  for (const [title, body] of Object.entries(BYTE_PAGES))
    bytes[title] = await inNewBrowser((browser) => countBytes(browser, body));
  console.table(bytes);
} finally {
  server.close();
}
