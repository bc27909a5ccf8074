// Writes demo/check/expected/: the frames that check.html compares a device's with. They are what that page draws
// in the built site, in Chromium with WebGPU in software.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { chromiumOptions } from './chromium.mjs';
import { ROOT } from './root.mjs';

const FOLDER = join(ROOT, 'demo/check/expected');

/** Runs in the page. The comparison averages squares of pixels, which takes out the noise of compression. */
async function encode(tile) {
  const image = tile.querySelector('img');
  if (!image) throw new Error(tile.innerText);
  await image.decode();
  const canvas = document.createElement('canvas');
  Object.assign(canvas, { width: image.naturalWidth, height: image.naturalHeight });
  canvas.getContext('2d').drawImage(image, 0, 0);
  return [tile.dataset.name, canvas.toDataURL('image/webp', 0.85).split(',')[1]];
}

const server = await preview({
  configFile: false,
  build: { outDir: join(ROOT, 'site') },
  preview: { host: '127.0.0.1', port: 0 },
});
const browser = await puppeteer.launch({ ...chromiumOptions(), protocolTimeout: 0 });
try {
  const page = await browser.newPage();
  // The hero fills the window, and software would be slow to time a large one.
  await page.setViewport({ width: 320, height: 200 });
  await page.goto(`${server.resolvedUrls.local[0]}check.html`);
  await page.click('#start');
  await page.waitForSelector('#start::-p-text(Check again)', { timeout: 0 });
  const tiles = await page.$$('#webgpu li:not([data-name=hero])');
  if (!tiles.length) throw new Error('This Chromium drew nothing with WebGPU.');
  const frames = await Promise.all(tiles.map((tile) => tile.evaluate(encode)));
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  for (const [name, base64] of frames) writeFileSync(join(FOLDER, `${name}.webp`), base64, 'base64');
  console.log(await page.$eval('#report', ({ textContent }) => textContent));
  console.log(`\nThat report is against the old frames. Wrote ${frames.length} new ones to ${FOLDER}.`);
} finally {
  await browser.close();
  await server.close();
}
