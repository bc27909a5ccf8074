// The playground changes what the visitor asked to change, and no more. No blocks are judged, so these pages have no GPU.
import assert from 'node:assert/strict';
import { renameSync } from 'node:fs';
import { test } from 'node:test';
import { unzipSync } from 'fflate';
import {
  copied,
  downloaded,
  drop,
  edit,
  opened,
  ownFile,
  ownFiles,
  press,
  reveal,
  sample,
  tagOf,
  textOf,
  type,
} from './support.mjs';

const SMALL = 'src=mark.svg&width=200';
const QUICK = { hasGpu: false };

const logo = ownFile('logo.svg', sample('logo.svg'));

const slidesOf = (page) =>
  page.$$eval('#source-list .caption', (all) => all.map(({ textContent }) => textContent));

test('the samples and the fit that a preset lent go with it, also after a reload', async () => {
  const page = await edit(SMALL, QUICK);
  await drop(page, logo);
  await press(page, 'Ripple');
  const ripple = await tagOf(page);
  await press(page, 'Flip');
  assert.deepEqual(await slidesOf(page), ['logo.svg', 'Dune', 'Waves']);
  assert.match(await tagOf(page), /fit="cover"/);
  await page.reload();
  await tagOf(page);
  await press(page, 'Ripple');
  assert.equal(await tagOf(page), ripple);
});

test('removing slides and adding one keeps the effect and the duration', async () => {
  const page = await edit(
    'src=cat.jpg&src=dune.jpg&effect=hold+flip+wave&duration=3+1&loop=&alt=Ours',
    QUICK,
  );
  const tag = await tagOf(page);
  await press(page, 'Remove Dune');
  assert.match(await tagOf(page), /^<pixel-blocks effect="wave">/);
  await page.click('[value=add]');
  await press(page, 'Dune');
  const sorted = (text) => text.match(/[\w-]+(="[^"]*")?/g).sort();
  assert.deepEqual(sorted(await tagOf(page)), sorted(tag));
});

test('a slow address gives way to a later choice, and can be tried again', async () => {
  const page = await edit(SMALL, QUICK);
  let answer;
  ownFiles.set('slow.jpg', new Promise((resolve) => (answer = resolve)));
  await page.type('#set-src', '/own/slow.jpg\n');
  assert.match(await textOf(page, '#notices'), /Opening slow.jpg/);
  await press(page, 'Your text');
  await page.keyboard.type('Sale');
  answer(sample('cat.jpg'));
  await page.waitForFunction(() => !document.querySelector('.offstage'));
  assert.match(await tagOf(page), /text="Sale"/);
  await page.type('#set-src', '\n');
  await opened(page);
  assert.match(await tagOf(page), /src="\/own\/slow.jpg"/);
});

test("a file that is moved on disk is still in the folder that the snippet's message offers", async () => {
  const page = await edit(SMALL, QUICK);
  const path = ownFile('moved.jpg', sample('cat.jpg'));
  await drop(page, path);
  renameSync(path, `${path}.old`);
  await copied(page, 'Copy snippet');
  assert.match(await textOf(page, '#notices'), /needs a web server/);
  const files = unzipSync((await downloaded(() => press(page, 'Get the folder'))).bytes);
  assert.ok(sample('cat.jpg').equals(files['pixel-blocks-page/moved.jpg']));
  await press(page, 'Cat');
  renameSync(`${path}.old`, path);
  await drop(page, path);
  assert.deepEqual(await slidesOf(page), ['moved.jpg']);
});

test('a file that a link asks for fills its place', async () => {
  const page = await edit(
    'src=cat.jpg&file=logo.svg&stamp=1-1&src=dune.jpg&effect=hold+flip&duration=3+1',
    QUICK,
  );
  assert.deepEqual(await slidesOf(page), ['Cat', 'logo.svg (missing)', 'Dune']);
  assert.match(await copied(page, 'Copy link'), /src=cat.jpg&file=logo.svg&stamp=1-1&src=dune.jpg/);
  await drop(page, logo);
  assert.deepEqual(await slidesOf(page), ['Cat', 'logo.svg', 'Dune']);
  assert.match(await tagOf(page), /^<pixel-blocks effect="hold flip" duration="3 1" alt="[^"]+">/);
  assert.doesNotMatch(await textOf(page, '#notices'), /Drop in/);
});

test('a field shows what is in force, after Reset and after its own undo', async () => {
  const page = await edit(SMALL, QUICK);
  const field = await page.$('#set-grid');
  const shownAndInForce = async () => [
    await field.evaluate(({ value }) => value),
    /grid="(\d+)"/.exec(await tagOf(page))?.[1] ?? '',
  ];
  await reveal(field);
  await page.keyboard.type('40\n5');
  for (const key of ['Backspace', 'Tab']) await page.keyboard.press(key);
  assert.deepEqual(await shownAndInForce(), ['40', '40']);
  await press(page, 'Reset');
  assert.deepEqual(await shownAndInForce(), ['', '']);
  await type(page, 'grid', 'many');
  await press(page, 'Reset');
  assert.deepEqual(await shownAndInForce(), ['', '']);

  await reveal(field);
  await page.keyboard.type('60\n');
  await page.keyboard.down('Control');
  await page.keyboard.press('z');
  const [shown, inForce] = await shownAndInForce();
  assert.notEqual(shown, '60');
  assert.equal(shown, inForce);
});

test('a text and a model join a slideshow, and the text that is left stands alone again', async () => {
  const page = await edit('text=Hi&width=200', QUICK);
  await page.click('[value=add]');
  for (const label of ['Model', 'Your text']) await press(page, label);
  await page.keyboard.type('<b>"é');
  assert.match(
    await tagOf(page),
    />Hi<\/div>\s*<img data-pixel-blocks-slide="model.glb" src="model.webp".*>&lt;b&gt;&quot;&#233;<\/div>/s,
  );
  await page.select('#set-end', 'last');
  assert.match(await tagOf(page), / end="last"/);
  for (const label of ['Remove Model', 'Remove Hi']) await press(page, label);
  assert.match(
    await tagOf(page),
    /^<pixel-blocks text="&lt;b&gt;&quot;&#233;" width="200" style="[^"]*"><\/pixel-blocks>$/,
  );
});

test('lengths in pixels reach the snippet, the slider and the iframe', async () => {
  const page = await edit('src=dune.jpg&width=400&magnet-radius=80px&bleed=40px', QUICK);
  assert.match(await tagOf(page), /magnet-radius="80px" bleed="40px"/);
  await page.$eval('pixel-blocks', ({ ready }) => ready);
  await type(page, 'magnet-radius', '100px');
  assert.equal(await page.$eval('[aria-label="magnet-radius slider"]', ({ value }) => value), '0.25');
  assert.match(await copied(page, 'Copy iframe'), /bleed=40px.* width="480" height="330"/);
});
