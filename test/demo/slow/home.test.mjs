import assert from 'node:assert/strict';
import { test } from 'node:test';
import { open, press, textOf } from '../support.mjs';

test('a card on the home page leaves as blocks, and comes back with the focus', async () => {
  const page = await open('index.html#anything', { width: 360, height: 400 });
  await page.$eval('pixel-blocks', (first) => (first.motion = 'always'));
  const count = await page.$$eval('pixel-blocks', ({ length }) => length);
  await press(page, 'Delete Rome');
  await page.waitForFunction((count) => document.querySelectorAll('pixel-blocks').length > count, {}, count);
  await page.waitForSelector('[aria-label="Delete Rome"]:not(:focus)');
  await page.waitForSelector('[aria-label="Delete Rome"]:focus', { visible: true });
});

test('the home page runs the tag that it shows, and tells its stories', async () => {
  const page = await open('index.html', { width: 360, height: 640 });
  const tag = '<pixel-blocks effect="hold dissolve" loop';
  assert.ok((await textOf(page, '#tag pre')).replace(/\s+/g, ' ').includes(tag));
  assert.ok((await page.$eval('#tag pixel-blocks', ({ outerHTML }) => outerHTML)).startsWith(tag));
  assert.match(await textOf(page, '#tag pre'), /<img src="dune.jpg"/);
  assert.ok(await page.$('#tag pixel-blocks > img[src$="dune.jpg"]'));
  assert.ok(await page.$eval('#tag pixel-blocks', ({ ready }) => ready));
  const scroll = (section, share) =>
    page.$eval(
      section,
      (element, share) => scrollTo(0, element.offsetTop + share * (element.offsetHeight - innerHeight)),
      share,
    );
  await scroll('#morph', 0.5);
  await page.waitForSelector('#morph pixel-blocks[text^=Lift]');
  await scroll('#morph', 1);
  assert.ok(await (await page.waitForSelector('#morph [src="model.glb"]')).evaluate(({ ready }) => ready));

  await scroll('#fall', 0);
  await press(page, 'Play all motion');
  for (const share of [0.6, 0.2]) {
    await scroll('#fall', share);
    await page.waitForFunction(
      (share) => Math.abs(document.querySelector('#fall pixel-blocks').progress - share) < 0.01,
      {},
      share,
    );
  }

  await page.$eval('#globe', (globe) => {
    const setOffsets = globe.setOffsets.bind(globe);
    globe.setOffsets = (offsets) => {
      globe.toggleAttribute('data-moved', offsets.some(Boolean));
      setOffsets(offsets);
    };
    globe.scrollIntoView();
  });
  await page.waitForSelector('#globe[data-moved]');
});
