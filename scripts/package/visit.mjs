// A visitor's view of a page: what it fetches, what it logs, and what is on the screen.
import assert from 'node:assert/strict';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { chromiumOptions } from '../chromium.mjs';

export const BACKENDS = ['webgpu', 'webgl2'];
/** Out of 255: less is rounding and resampling. */
const VISIBLE_DIFFERENCE = 24;
const MIN_SHARE_MOVED = 0.005;

export function launch(...moreFlags) {
  const loopbackOnly = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
  return puppeteer.launch(chromiumOptions(loopbackOnly, ...moreFlags));
}

/** Serves a folder's files as they are. */
export async function serve(outDir) {
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** Opens a page in a window with an empty cache, for the length of `use`. */
export async function visit(browser, url, use) {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    const [requests, complaints] = [[], []];
    page.on('request', (request) => requests.push(request.url()));
    page.on('pageerror', (error) => complaints.push(error.message));
    page.on(
      'console',
      (message) => message.text().startsWith('<pixel-blocks>') && complaints.push(message.text()),
    );
    await page.goto(url);
    return await use({ page, requests, complaints });
  } finally {
    await context.close();
  }
}

/** The element of a marked image is out of the page at rest, so the image is what a visitor sees and touches. */
const boxes = new WeakMap();

function boxOf(element) {
  return boxes.get(element) ?? element;
}

/** The element that a selector names, or that serves the marked image that it names, once its blocks are drawn. */
export async function readyElement(page, selector) {
  const box = await page.waitForSelector(selector);
  await box.scrollIntoView();
  await page.waitForFunction(() => customElements.get('pixel-blocks'));
  const element = await box.evaluateHandle((found) => customElements.get('pixel-blocks').for(found) ?? found);
  boxes.set(element, box);
  if (!(await element.evaluate((blocks) => blocks.ready))) throw new Error(`${selector} drew no blocks.`);
  return element;
}

/** The share of an element's pixels, on the screen, that `act` changes. */
export async function shareChanged(element, act) {
  const shoot = () => boxOf(element).screenshot({ encoding: 'base64' });
  const before = await shoot();
  await act();
  return shareDiffering(element, [before, await shoot()]);
}

/** The share of pixels that differ between two screenshots. The page of `element` compares them. */
export function shareDiffering(element, shots) {
  const compare = async (_, shots, threshold) => {
    const [a, b] = await Promise.all(
      shots.map(async (shot) => {
        const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
        const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
        context.drawImage(bitmap, 0, 0);
        return context.getImageData(0, 0, bitmap.width, bitmap.height).data;
      }),
    );
    let changed = 0;
    for (let at = 0; at < a.length; at += 4) {
      if ([at, at + 1, at + 2].some((channel) => Math.abs(a[channel] - b[channel]) > threshold)) changed++;
    }
    return changed / (a.length / 4);
  };
  return element.evaluate(compare, shots, VISIBLE_DIFFERENCE);
}

/** Holds the clock, so that only `advance` moves the blocks. */
export function hold(element) {
  return element.evaluate((blocks) => (blocks.pause(), blocks.advance(0)));
}

/** The share of an element's pixels that change under a real mouse. */
export async function shareStirred(element) {
  await hold(element);
  return shareChanged(element, async () => {
    await boxOf(element).hover();
    await element.evaluate((blocks) => blocks.advance(0.4));
  });
}

export function assertMoved(share) {
  assert.ok(share > MIN_SHARE_MOVED, `Only ${share} of the pixels changed.`);
}
