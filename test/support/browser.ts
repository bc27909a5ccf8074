// Real input, screenshots and waiting. The runner's half is runner/commands.mjs.
import { executeServerCommand } from '@web/test-runner-commands';
import { pixelsOfBlob } from './pixels.js';

const WAIT_LIMIT_MS = 40_000;

export const isChromium = 'chrome' in window;
/** For what needs Chromium's DevTools. Other browsers count these tests as skipped. */
export const itInChromium = isChromium ? it : it.skip;

// WebKitGTK has no WebGPU. In any other browser, its lack is a failure.
before(function () {
  if (!navigator.vendor.startsWith('Apple')) return;
  for (const suite of this.test.parent.suites) suite.pending ||= suite.title.includes('webgpu');
});

export async function command(name: string, ...parameters: unknown[]) {
  return (await executeServerCommand('browser', [name, ...parameters])).result;
}

export const devtools = (method: string, parameters = {}) => command('devtools', method, parameters);

const requestFrame = requestAnimationFrame.bind(window);

/** Lets the browser render, and so deliver input, scroll events and observers' entries. */
export async function rendered(frames = 3) {
  for (let frame = 0; frame < frames; frame++) await new Promise(requestFrame);
}

export async function until(condition: () => unknown) {
  const deadline = performance.now() + WAIT_LIMIT_MS;
  while (!(await condition())) {
    if (performance.now() > deadline) throw new Error(`Never came true: ${condition}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export function once(target: EventTarget, type: string) {
  return new Promise<CustomEvent>((resolve) => target.addEventListener(type, resolve, { once: true }));
}

const cleanups: (() => unknown)[] = [];
export const afterThisTest = (cleanup: () => unknown) => void cleanups.push(cleanup);

/** This test's console warnings. */
export const warnings: string[] = [];
console.warn = (message) => void warnings.push(`${message}`);

/** Mocha fails a test on an uncaught error of its own window, and on nothing else. */
export function failOnUncaught(page: Window) {
  page.addEventListener('unhandledrejection', ({ reason }) => reportError(reason));
  if (page !== window) page.addEventListener('error', ({ error, message }) => reportError(error ?? message));
}
failOnUncaught(window);

// CI has no time for the tests with "(slow)" in their title. `npm run test:slow` runs them too.
beforeEach(function () {
  if (!window.runsSlowTests && this.currentTest.fullTitle().includes('(slow)')) this.skip();
});

afterEach(async function () {
  // The runner waits for ever for a result that holds an element or an event.
  const error = this.currentTest.err ?? {};
  for (const key of ['actual', 'expected']) if (key in error) error[key] = `${JSON.stringify(error[key])}`;
  for (const cleanup of cleanups.splice(0).reverse()) await cleanup();
  scrollTo(0, 0);
  warnings.length = 0;
});

/** Adds markup to the page for one test, and returns the box that holds it. */
export function html(markup: string, style = '') {
  const holder = Object.assign(document.createElement('div'), { innerHTML: markup });
  holder.style.cssText = style;
  afterThisTest(() => holder.remove());
  return document.body.appendChild(holder);
}

let isMouseParked = true;

export async function moveMouse(x: number, y: number) {
  if (isMouseParked) afterThisTest(parkMouse);
  isMouseParked = false;
  await command('move', Math.round(x), Math.round(y));
  await rendered(2);
}

/** Far from anything that a test puts in the page. */
export async function parkMouse() {
  await moveMouse(innerWidth - 30, innerHeight - 30);
  isMouseParked = true;
}

/** Blocks settle under a resting mouse too, so only a `settle` after its leaving counts. */
export function parkMouseAndSettle(element: Element) {
  return Promise.all([once(document, 'pointermove').then(() => once(element, 'settle')), parkMouse()]);
}

/** A point of an untransformed element, from 0 to 1 across and down. */
export function pointOf(element: Element, across = 0.5, down = 0.5): [number, number] {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width * across, top + height * down];
}

export async function click(x: number, y: number) {
  await moveMouse(x, y);
  await command('down');
  await command('up');
  await rendered(2);
}

export async function press(key: string) {
  await command('press', key);
  await rendered(2);
}

export async function setViewport(viewport: { width?: number; height?: number; deviceScaleFactor?: number }) {
  const usual = { width: 800, height: 600, deviceScaleFactor: 1 };
  afterThisTest(() => command('viewport', usual));
  await command('viewport', { ...usual, ...viewport });
  await rendered();
}

export async function emulateMedia(features: Record<string, string>, media = '') {
  afterThisTest(() => devtools('Emulation.setEmulatedMedia', { features: [], media: '' }));
  const list = Object.entries(features).map(([name, value]) => ({ name, value }));
  await devtools('Emulation.setEmulatedMedia', { features: list, media });
  await rendered();
}

export function pixelsOfPng(base64: string) {
  return pixelsOfBlob(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
}

/** What the visitor sees in an element's box, in device pixels. */
export async function screenshot(element: Element) {
  await rendered(2);
  const all = await pixelsOfPng(await command('screenshot'));
  const { left, top, width, height } = element.getBoundingClientRect();
  const context = Object.assign(document.createElement('canvas'), {
    width: all.width,
    height: all.height,
  }).getContext('2d', { willReadFrequently: true })!;
  context.putImageData(all, 0, 0);
  const [x, y, wide, tall] = [left, top, width, height].map((side) => Math.round(side * devicePixelRatio));
  return context.getImageData(x, y, wide, tall);
}

/** The colour that the visitor sees in the middle of an element. */
export async function colorSeen(element: Element) {
  const { data, width, height } = await screenshot(element);
  const at = ((height >> 1) * width + (width >> 1)) * 4;
  return [...data.subarray(at, at + 3)];
}

export const [RED, LIME, BLUE, WHITE] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 255],
];
