import assert from 'node:assert/strict';
import { test } from 'node:test';
import { changed, shotOf } from '../saving.mjs';
import { MOVING, open, press, textOf } from '../support.mjs';

test('a card on the home page leaves as blocks, and comes back with the focus', async () => {
  const page = await open('index.html#anything', { width: 360, height: 400, ...MOVING });
  await page.evaluate(() => customElements.get('pixel-blocks').preload({ effect: 'collapse' }));
  await press(page, 'Delete Rome');
  await page.waitForFunction(() =>
    [...document.querySelectorAll('pixel-blocks-cover')].some(({ shadowRoot }) =>
      shadowRoot.querySelector('pixel-blocks'),
    ),
  );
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

test('the home page opens at rest, and its headline lands on its buttons until motion is paused', async () => {
  const page = await open('index.html', { width: 360, height: 740, ...MOVING });
  await page.$eval('#photo', ({ ready }) => ready);
  assert.ok(!page.requests.some((url) => /topple|effect-gravity/.test(url)));
  assert.ok(
    await page.$eval(
      '#photo',
      ({ shadowRoot }) => !shadowRoot.querySelector('[part=canvas]')?.checkVisibility(),
    ),
  );
  const { x, y, width } = await (await page.$('.hero .actions')).boundingBox();
  const aboveButtons = { x, y: y - 12, width, height: 10 };
  const before = await shotOf(page, aboveButtons);
  await page.click('#topple');
  await page.waitForFunction(() => document.querySelector('h1 pixel-blocks').progress > 0);
  await page.$eval('h1 pixel-blocks', (headline) => headline.advance(2));
  assert.ok(changed(before, await shotOf(page, aboveButtons)) > 0.1);
  await press(page, 'Pause all motion');
  await page.waitForSelector('#topple:disabled:not(.is-down)');
  assert.equal(changed(before, await shotOf(page, aboveButtons)), 0);
});

test('a print flies into the cart, and a pause ends its flight', async () => {
  const page = await open('index.html#shop', { width: 360, height: 600, ...MOVING });
  await page.evaluate(async () => {
    const Blocks = customElements.get('pixel-blocks');
    const { transfer } = Blocks;
    await Blocks.preload();
    // The flight would outlast the test, so that only the pause can end it.
    Blocks.transfer = (from, to, options) =>
      (window.flight = transfer(from, to, { ...options, duration: 600 }));
  });
  await press(page, 'Add to cart: The dune');
  await page.waitForFunction(() => window.flight.progress > 0);
  assert.equal(await textOf(page, '#count'), '0');
  await press(page, 'Pause all motion');
  await page.waitForSelector('#count::-p-text(1)');
});
