import { html, rendered, screenshot, until } from '../support/browser.js';

/** So little has moved by then that a frame of blocks must still look like the element. */
export const JUST_BEGUN = 1e-5;

export const BOX = '<div style="width:60px;height:40px;background:red"></div>';

/** What each call has put above the page. */
export const covers = (page = window) =>
  [...page.document.querySelectorAll('pixel-blocks-cover')].map(({ shadowRoot }) => shadowRoot);

export function isHidden(element) {
  const { opacity, clipPath } = element.ownerDocument.defaultView.getComputedStyle(element);
  return opacity === '0' || clipPath.startsWith('polygon');
}

export async function scrub(handle, progress) {
  handle.progress = progress;
  await rendered(3);
}

/** Holds a paused call at its first frame of blocks. Until that, the element that leaves shows itself. */
export async function showBlocksOf(handle, leaving) {
  handle.progress = JUST_BEGUN;
  await until(() => isHidden(leaving));
  await rendered(3);
}

/** The same for a call that changes the page. Until its blocks are there, only a still picture covers the page. */
export async function showBlocksAfterChange(handle, page = window) {
  handle.progress = JUST_BEGUN;
  const isStill = (canvas) => canvas.getContext('2d')?.getContextAttributes().willReadFrequently;
  await until(() => covers(page).some((cover) => ![...cover.querySelectorAll('canvas')].every(isStill)));
  await rendered(3);
}

export function finish(handle) {
  handle.progress = 1;
  return handle.play();
}

export async function stageWith(markup, style = 'position:relative;width:400px;height:300px') {
  const stage = html(markup, style);
  await Promise.all([...stage.querySelectorAll('img')].map((image) => image.decode()));
  return stage;
}

/** All that the visitor sees. */
export async function windowShot() {
  const area = html('', 'position:fixed;inset:0;pointer-events:none');
  return screenshot(area).finally(() => area.remove());
}

/** The bounds, the middle and the number of the pixels that are mostly of one colour channel. */
export function inkOf({ data, width }, channel) {
  const ink = { x: 0, y: 0, area: 0, left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (let at = 0; at < data.length; at += 4) {
    const others = [0, 1, 2].filter((other) => other !== channel).map((other) => data[at + other]);
    if (data[at + channel] < Math.max(...others) + 60) continue;
    const [x, y] = [(at / 4) % width, Math.floor(at / 4 / width)];
    [ink.left, ink.right] = [Math.min(ink.left, x), Math.max(ink.right, x + 1)];
    [ink.top, ink.bottom] = [Math.min(ink.top, y), Math.max(ink.bottom, y + 1)];
    [ink.x, ink.y, ink.area] = [ink.x + x + 0.5, ink.y + y + 0.5, ink.area + 1];
  }
  return { ...ink, x: ink.x / ink.area, y: ink.y / ink.area };
}

export function withoutGpu(page) {
  delete page.Navigator.prototype.gpu;
  const { getContext } = page.HTMLCanvasElement.prototype;
  page.HTMLCanvasElement.prototype.getContext = function (kind, options) {
    return kind === '2d' ? getContext.call(this, kind, options) : null;
  };
}

/**
 * A call gives up its blocks if they are late, and in software on a busy machine they may be. So a test that looks at
 * blocks holds those two timers back. Others test the limits themselves.
 */
export function bePatient(page = window) {
  const { setTimeout } = page;
  page.setTimeout = (callback, ms, ...rest) =>
    setTimeout(callback, ms === 250 || ms === 3000 ? 50_000 : ms, ...rest);
  return () => (page.setTimeout = setTimeout);
}

export function bePatientInThisSuite() {
  let undo;
  before(() => void (undo = bePatient()));
  after(() => undo());
}
