import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertAccessible, assertTouchable, PHONE } from '../axe.mjs';
import { reportOf, runCheck, verdictsOf } from '../check.mjs';
import { open, press, textOf } from '../support.mjs';

const { modules } = JSON.parse(readFileSync(new URL('../../../custom-elements.json', import.meta.url)));
const { attributes } = modules.flatMap(({ declarations }) => declarations).find(({ tagName }) => tagName);
const EFFECTS = attributes.find(({ name }) => name === 'effect').options.filter((name) => name !== 'none');
const SMALL = { width: 360, height: 300 };

test('every check passes on both back ends at the pixel ratio of a phone, and each effect has one', async () => {
  const page = await open('check.html', SMALL);
  await page.setViewport({ ...SMALL, deviceScaleFactor: 2.625 });
  const report = await runCheck(page);
  assert.match(report, /^Every check passed[^]*^Warnings: none$/m);
  for (const backend of ['WebGPU', 'WebGL2'])
    for (const name of [...EFFECTS, 'hero']) assert.equal(verdictsOf(report, backend)[name], 'passed', name);
  assert.equal(report.match(/hero: [\d.]+ frames a second, with \d+ blocks in 360 x 300/g).length, 2);
});

/** Gives WebGL2 alone, and has the page's elements take another value for an attribute. */
const overriding = (name, value) => `{
  delete Navigator.prototype.gpu;
  const { append } = Element.prototype;
  Element.prototype.append = function (...nodes) {
    for (const node of nodes) if (node.localName === 'pixel-blocks') node.setAttribute('${name}', '${value}');
    append.apply(this, nodes);
  };
}`;

test('an effect that moves nothing fails its check', async () => {
  const moving = EFFECTS.filter((name) => name !== 'hold');
  const page = await open(`check.html?only=${moving}`, { prepare: overriding('effect', 'none') });
  assert.deepEqual(
    verdictsOf(await runCheck(page), 'WebGL2'),
    Object.fromEntries(moving.map((name) => [name, 'FAILED'])),
  );
});

for (const [fault, name, value] of [
  ['without shadows', 'shadow', '0'],
  ['with other random numbers', 'seed', '1'],
]) {
  test(`a frame ${fault} fails its check`, async () => {
    const page = await open('check.html?only=assemble', { prepare: overriding(name, value) });
    assert.deepEqual(verdictsOf(await runCheck(page), 'WebGL2'), { assemble: 'FAILED' });
  });
}

test('a blank frame fails its check', async () => {
  const drawNothing = () => {
    delete Navigator.prototype.gpu;
    for (const name of Object.keys(WebGL2RenderingContext.prototype))
      if (/^draw(Arrays|Elements)/.test(name)) WebGL2RenderingContext.prototype[name] = () => {};
  };
  const page = await open('check.html?only=hold+model', { prepare: drawNothing });
  assert.deepEqual(verdictsOf(await runCheck(page), 'WebGL2'), { hold: 'FAILED', model: 'FAILED' });
});

test('a back end that gives way to the other fails its check', async () => {
  const refuseDevices = () => (GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error('No.')));
  const report = await runCheck(await open('check.html?only=hold', { prepare: refuseDevices }));
  assert.match(report, /FAILED hold: WebGL2 had to draw it instead/);
  assert.deepEqual(verdictsOf(report, 'WebGL2'), { hold: 'passed' });
});

function neverGiveDevice() {
  if (window.GPUAdapter) GPUAdapter.prototype.requestDevice = () => new Promise(() => {});
}

test('a back end that never answers is given up, and the other is still checked', async () => {
  const report = await runCheck(await open('check.html?only=hold+wave', { prepare: neverGiveDevice }));
  assert.deepEqual(verdictsOf(report, 'WebGPU'), { hold: 'FAILED', wave: 'skipped' });
  assert.deepEqual(verdictsOf(report, 'WebGL2'), { hold: 'passed', wave: 'passed' });
});

test('Escape stops the check, and a reload in the middle of one keeps its report', async () => {
  const page = await open('check.html', { ...PHONE, hasGpu: true, prepare: neverGiveDevice });
  await press(page, 'Start the check');
  await page.waitForSelector('dialog[open]');
  await assertAccessible(page);
  await assertTouchable(page);
  await page.keyboard.press('Escape');
  assert.match(await reportOf(page), /got as far as hero on WebGPU/);
  assert.deepEqual(
    await page.evaluate(() => [document.activeElement.id, document.querySelectorAll('pixel-blocks').length]),
    ['start', 0],
  );

  await page.keyboard.press('Enter');
  await page.waitForSelector('dialog[open]');
  await page.reload();
  assert.match(await textOf(page, '#status'), /ended early/);
  assert.match(await textOf(page, '#report'), /got as far as hero on WebGPU/);
});
