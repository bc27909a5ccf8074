import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import { BASE, copied, frameOf, open, ownFiles, press, SITE, textOf } from './support.mjs';

const HOSTILE = '"><img src=x onerror=alert(1)></pixel-blocks><script>alert(2)</script>';
/** The home page stands still, which a software renderer needs. */
const STILL = { motion: 'reduce' };

test('embed.html fills its frame, keeps hostile text as text, and takes only our attributes', async () => {
  const query = new URLSearchParams({
    text: HOSTILE,
    GRID: '40',
    'amp;effect': 'none',
    width: '10',
    color: 'red;background:url(/leak)',
    font: 'var(--x, url(/leak))',
    onload: 'alert(3)',
    style: 'display:none',
    id: 'x',
    hidden: '',
    innerHTML: '<b>x</b>',
    ['__proto__']: 'x',
  });
  const page = await open(`embed.html?${query}`, { width: 300, height: 120 });
  const found = await page.$eval('pixel-blocks', async (element) => ({
    isDrawn: await element.ready,
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    size: [element.offsetWidth, element.offsetHeight],
    tags: [...document.body.querySelectorAll('*')].map(({ localName }) => localName),
  }));
  assert.deepEqual(found, {
    isDrawn: true,
    attributes: { text: HOSTILE, grid: '40', effect: 'none', width: '10' },
    size: [300, 120],
    tags: ['p', 'code', 'code', 'pixel-blocks'],
  });
});

test('the copied iframe shows the same pixels, also in a sandbox', async () => {
  const page = await open(
    'playground.html#v=1&text=Hi&color=teal&font=700+96px+serif&effect=wave&width=150&height=100',
  );
  const iframe = await copied(page, 'Copy iframe');
  const shown = await frameOf(page);
  ownFiles.set('host.html', `<!doctype html>${iframe.replace('<iframe', '<iframe sandbox="allow-scripts"')}`);
  const host = await open('/own/host.html');
  assert.ok((await frameOf(await (await host.$('iframe')).contentFrame())) === shown);
});

test('the home page runs the tag that it shows, and tells its stories', async () => {
  const page = await open('index.html', { width: 360, height: 640, ...STILL });
  const tag = '<pixel-blocks src="photo.jpg" effect="magnet" grid="400"';
  assert.ok((await textOf(page, '#tag pre')).replace(/\s+/g, ' ').includes(tag));
  assert.deepEqual(
    await page.$eval('#tag pixel-blocks', async (element) => [
      element.outerHTML.slice(0, 56),
      await element.ready,
      element.stats.columns,
    ]),
    [tag, true, 400],
  );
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

test('the gallery shows every effect, its presets open, and every link stays on the site', async () => {
  const page = await open('index.html', { width: 360, height: 640, ...STILL });
  const links = await page.$$eval('a', (all) => all.map(({ href }) => href));
  const effects = await page.$$eval('#presets pixel-blocks', (all) => all.map(({ effect }) => effect));
  for (const link of new Set(links.map((link) => link.split('#')[0]))) {
    assert.ok(link.startsWith(BASE), link);
    assert.equal((await fetch(link)).status, 200, link);
  }
  for (const name of readdirSync(SITE).filter((name) => name.startsWith('pixel-blocks')))
    assert.ok(links.includes(BASE + name), `${name} is not offered.`);

  await Promise.all([page.waitForNavigation(), page.click('#presets li:nth-child(2) a')]);
  assert.equal(await page.$eval('pixel-blocks', ({ effect }) => effect), effects[1]);
  const offered = await page.$$eval('fieldset.chips button', (all) =>
    all.map(({ textContent }) => textContent.trim()),
  );
  assert.deepEqual(new Set(effects.join(' ').split(' ')), new Set(offered));
});

ownFiles.set(
  'framing.html',
  `<!doctype html><html lang="en"><title>Host</title><main><h1>Host</h1><iframe title="Hi" src="${BASE}embed.html?text=Hi&grid=10"></iframe></main>`,
);

for (const look of [
  { scheme: 'light', width: 1280, height: 800 },
  { scheme: 'dark', width: 320, height: 640 },
]) {
  test(`axe finds nothing at ${look.width} pixels in ${look.scheme}`, async () => {
    const check = async (page) => {
      for (const frame of page.frames()) await frame.evaluate(axe.source);
      const { violations } = await page.evaluate('axe.run()');
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        [],
      );
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), look.width);
    };
    await check(await open('/own/framing.html', { ...look, ...STILL }));
    await check(await open('index.html', { ...look, ...STILL }));
    const page = await open('playground.html#v=1&text=Hi&effect=assemble&width=100&gap=bad', {
      ...look,
      ...STILL,
    });
    await page.$$eval('details', (all) => all.forEach((details) => (details.open = true)));
    await check(page);
    await press(page, 'Save video…');
    await check(page);
  });
}
