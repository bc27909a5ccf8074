// What is copied shows the same pixels as the preview.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNothingShifts } from '../shift.mjs';
import {
  copied,
  drop,
  edit,
  frameOf,
  open,
  ownFile,
  ownFiles,
  playgroundStarted,
  press,
  reveal,
  sample,
  showTab,
  textOf,
  type,
} from '../support.mjs';

const SMALL = 'playground.html#v=1&src=cat.jpg&width=200&grid=24';
const HOSTILE = '"><img src=x onerror=alert(1)> &amp; é';

// Boxes here are whole pixels, as the place of any other decides which way it is rounded.
const cup = ownFile('my cup #1.jpg', sample('photo.jpg'));
const logo = ownFile('our-logo.svg', sample('logo.svg'));

/** Pastes the snippet into an empty page that states no encoding, and compares the two. */
async function assertSnippetReproduces(page, seconds) {
  await playgroundStarted(page);
  const snippet = await copied(page, 'Copy snippet');
  const shown = await frameOf(page, seconds);
  assert.ok(shown !== (await frameOf(page, 0)), 'The blocks move.');
  ownFiles.set('page.html', `<!doctype html>${snippet}`);
  assert.ok(shown === (await frameOf(await open('/own/page.html'), seconds)), `Other pixels from ${snippet}`);
  return snippet;
}

test('a dropped picture and its settings give the same pixels from the snippet', async () => {
  const page = await edit(SMALL);
  await drop(page, cup);
  await press(page, 'flow');
  await type(page, 'flow-strength', '0.33');
  await press(page, 'flow');
  await press(page, 'wave');
  await type(page, 'wave-amplitude', '0.123');
  await type(page, 'width', '240');
  await page.select('#set-shape', 'tile');
  await page.select('#set-shape', 'cube');
  await reveal(await page.$('[aria-label="grid slider"]'));
  await page.keyboard.press('ArrowRight');
  await showTab(page, 'page');
  await frameOf(page);
  assert.deepEqual(
    page.requests.filter((url) => url.includes('my')),
    [],
  );
  // Neither the default shape nor the setting of an effect that is off.
  assert.equal(
    await assertSnippetReproduces(page),
    '<script type="module" fetchpriority="low" src="pixel-blocks/pixel-blocks.js"></script>\n' +
      '<pixel-blocks grid="25" effect="magnet wave" wave-amplitude="0.123">\n' +
      '  <img src="my%20cup%20%231.jpg" alt="my cup #1" width="240" height="160" style="max-width:100%;height:auto">\n' +
      '</pixel-blocks>',
  );
});

test('several files make a morph, and a phone shows the same blocks as the snippet', async () => {
  const page = await edit('playground.html#v=1&width=420', { width: 360, height: 740 });
  await (await page.$('#files')).uploadFile(cup, logo);
  await page.waitForSelector('pixel-blocks img');
  await type(page, 'duration', '0.2 1');
  assert.match(await assertSnippetReproduces(page), /<img src="my%20cup.*\n.*<img src="our-logo.svg"/);
});

test('a text keeps its font, its colour, its letters and its markup in the snippet', async () => {
  const page = await edit(`${SMALL}&height=120&effect=assemble&color=%2300aa55`);
  await press(page, 'Your text');
  await page.keyboard.type('é"<b>Ж\n&lt;');
  await page.select('#set-font', 'italic 700 96px Georgia,serif');
  assert.match(await assertSnippetReproduces(page, 1.5), /color:#00aa55;font:italic 700 96px Georgia,serif/);
});

test('a link brings back the snippet and the picture', async () => {
  const page = await edit(SMALL);
  await press(page, 'dissolve');
  await page.$eval('#set-loop', (box) => box.click());
  await type(page, 'alt', HOSTILE);
  const link = await copied(page, 'Copy link');
  await page.waitForFunction((link) => location.href === link, {}, link);
  const [snippet, shown] = [await textOf(page, '#snippet'), await frameOf(page)];
  const reopened = await edit(link);
  assert.equal(await textOf(reopened, '#snippet'), snippet);
  assert.equal(await reopened.$eval('pixel-blocks', ({ alt }) => alt), HOSTILE);
  assert.ok((await frameOf(reopened)) === shown);
});

test('the copied iframe shows the same pixels, also in a sandbox', async () => {
  const page = await edit(
    'playground.html#v=1&text=Hi&color=teal&font=700+96px+serif&effect=wave&width=150&height=100',
  );
  const shown = await frameOf(page);
  const iframe = await copied(page, 'Copy iframe');
  ownFiles.set('host.html', `<!doctype html>${iframe.replace('<iframe', '<iframe sandbox="allow-scripts"')}`);
  const host = await open('/own/host.html');
  assert.ok((await frameOf(await (await host.$('iframe')).contentFrame())) === shown);
});

for (const link of [
  'src=cat.jpg&width=',
  'src=cat.jpg&width=500&height=120&fit=cover',
  'src=cat.jpg&height=90',
  'src=cat.jpg&width=50%25',
  'src=cat.jpg&width=100%25&height=150',
  'src=logo.svg&width=600',
  'src=cat.jpg&src=logo.svg&src=video.mp4&width=600',
  'src=video.mp4&src=cat.jpg&width=600',
  'src=video.mp4&width=600',
  'src=video.mp4&height=90',
  'src=gem.glb&width=',
  'src=gem.glb&width=400',
  'text=Hi&width=400&height=100',
  'src=cat.jpg&slide=Hi&src=gem.glb&width=400',
  'slide=Hi&src=cat.jpg&width=400',
  'src=gem.glb&slide=Hi&width=400',
]) {
  test(`nothing shifts when the script of the snippet runs, with ${link}`, () =>
    assertNothingShifts(link, { hasGpu: true }));
}
