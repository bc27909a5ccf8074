import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { copied, drop, frameOf, open, ownFiles, press, scratch, SITE, textOf, type } from './support.mjs';

const SMALL = 'playground.html#v=1&src=mark.svg&width=200&grid=24';
const HOSTILE = '"><img src=x onerror=alert(1)> &amp; é';

function ownFile(name, bytes) {
  ownFiles.set(name, bytes);
  writeFileSync(join(scratch, name), bytes);
  return join(scratch, name);
}

const cat = ownFile('my cat #1.jpg', readFileSync(join(SITE, 'cat.jpg')));
const logo = ownFile('our-logo.svg', readFileSync(join(SITE, 'logo.svg')));

/** Pastes the snippet into an empty page, and compares the two. */
async function assertSnippetReproduces(page, seconds) {
  const snippet = await copied(page, 'Copy snippet');
  const shown = await frameOf(page, seconds);
  assert.ok(shown !== (await frameOf(page, 0)), 'The blocks move.');
  ownFiles.set('page.html', `<!doctype html><meta charset="utf-8">${snippet}`);
  assert.ok(shown === (await frameOf(await open('/own/page.html'), seconds)), `Other pixels from ${snippet}`);
  return snippet;
}

test('a dropped picture and its settings give the same pixels from the snippet', async () => {
  const page = await open(SMALL);
  await frameOf(page);
  const before = page.requests.length;
  await drop(page, cat);
  await press(page, 'flow');
  await type(page, 'flow-strength', '0.33');
  await press(page, 'flow');
  await press(page, 'wave');
  await type(page, 'wave-amplitude', '0.123');
  await type(page, 'width', '240');
  await page.select('#set-shape', 'tile');
  await page.select('#set-shape', 'cube');
  await page.focus('[aria-label="grid slider"]');
  await page.keyboard.press('ArrowRight');
  await frameOf(page);
  assert.deepEqual(page.requests.slice(before), []);
  // Neither the default shape nor the setting of an effect that is off.
  assert.equal(
    await assertSnippetReproduces(page),
    '<script src="pixel-blocks.js"></script>\n<pixel-blocks src="my%20cat%20%231.jpg" width="240" grid="25" ' +
      'alt="my cat #1" effect="magnet wave" wave-amplitude="0.123"></pixel-blocks>',
  );
});

test('several files make a morph, and a phone shows the same blocks as the snippet', async () => {
  const page = await open('playground.html#v=1&width=400', { width: 360, height: 740 });
  await (await page.$('#files')).uploadFile(cat, logo);
  await page.waitForSelector('pixel-blocks img');
  await type(page, 'duration', '0.2 1');
  assert.match(await assertSnippetReproduces(page), /<img src="my%20cat.*\n.*<img src="our-logo.svg"/);
});

test('a text keeps its font, its colour and its markup in the snippet', async () => {
  const page = await open(`${SMALL}&effect=assemble&color=%2300aa55`);
  await press(page, 'Your text');
  await page.keyboard.type('a"<b>\n&lt;');
  await page.select('#set-font', 'italic 700 96px Georgia,serif');
  assert.match(await assertSnippetReproduces(page, 1.5), /color:#00aa55;font:italic 700 96px Georgia,serif/);
});

test('a link brings back the snippet and the picture', async () => {
  const page = await open(SMALL);
  await press(page, 'dissolve');
  await page.click('#set-loop');
  await type(page, 'alt', HOSTILE);
  const link = await copied(page, 'Copy link');
  await page.waitForFunction((link) => location.href === link, {}, link);
  const [snippet, shown] = [await textOf(page, '#snippet'), await frameOf(page)];
  const reopened = await open(link);
  assert.equal(await textOf(reopened, '#snippet'), snippet);
  assert.equal(await reopened.$eval('pixel-blocks', ({ alt }) => alt), HOSTILE);
  assert.ok((await frameOf(reopened)) === shown);
});

// People have stored links like these. Never change them.
test('version 1 links open', async () => {
  const page = await open(
    'playground.html#v=1&src=photo.jpg&src=mark.svg&alt=Two+%26+two&effect=hold+morph+wave&duration=1+3&loop=&grid=20&wave-amplitude=0.07&width=160',
  );
  const read = (names) =>
    page.$eval(
      'pixel-blocks',
      async (element, names) => [
        await element.ready,
        ...[...element.children].map((child) => child.getAttribute('src')),
        ...names.map((name) => element[name] ?? getComputedStyle(element)[name]),
      ],
      names,
    );
  assert.deepEqual(
    await read(['alt', 'effect', 'duration', 'loop', 'grid', 'waveAmplitude', 'offsetWidth']),
    [true, 'photo.jpg', 'mark.svg', 'Two & two', 'hold morph wave', [1, 3], true, 20, 0.07, 160],
  );

  await page.goto(
    page
      .url()
      .replace(/#.*/, '#v=1&text=Hi%0Athere&color=%23ff0000&font=italic+700+96px+Georgia%2Cserif&width=160'),
  );
  await page.waitForSelector('#set-text');
  assert.deepEqual(await read(['text', 'color', 'fontStyle', 'loop']), [
    true,
    'Hi\nthere',
    'rgb(255, 0, 0)',
    'italic',
    false,
  ]);
});

test('a link says what it could not bring', async () => {
  const page = await open('playground.html#v=2&file=ours.png&gap=wide&grid=12&width=100&novelty=1');
  assert.match(
    await textOf(page, '#notice'),
    /later release.*Drop in ours.png.*gap is left out: it takes a number/,
  );
  assert.match(
    await textOf(page, '#snippet'),
    /<pixel-blocks src="photo.jpg" grid="12" width="100" alt="[^"]+">/,
  );
});

test('each attribute of the manifest has a control', async () => {
  const { modules } = JSON.parse(readFileSync(new URL('../../custom-elements.json', import.meta.url)));
  const { attributes } = modules.flatMap(({ declarations }) => declarations).find(({ tagName }) => tagName);
  const page = await open('playground.html#v=1&text=A&width=100');
  const labels = await page.$$eval('#panel label', (all) => all.map(({ control }) => control.id));
  assert.deepEqual(
    labels.sort(),
    [...attributes.map(({ name }) => name), 'color', 'font'].map((name) => `set-${name}`).sort(),
  );
});

test('bad input is named, and changes nothing', async () => {
  const page = await open(SMALL);
  const snippet = await textOf(page, '#snippet');
  await type(page, 'gap', '7');
  assert.match(await textOf(page, '#help-gap'), /gap takes a number from 0 to 1/);
  await drop(page, cat, join(SITE, 'model.glb'));
  assert.match(await textOf(page, '#notice'), /Drop model.glb by itself/);
  assert.equal(await textOf(page, '#snippet'), snippet);

  await drop(page, ownFile('notes.txt', 'Not a picture.'));
  await page.waitForFunction(() =>
    /notes.txt.*not a picture/.test(document.querySelector('#notice').textContent),
  );
  assert.match(page.faults.pop(), /not a picture/);
});

test('the preview tells its blocks, frame rate and back end', async () => {
  const page = await open('playground.html#v=1&src=photo.jpg&width=120&grid=30&effect=wave&backend=webgl2');
  await page.waitForFunction(() =>
    /^600\sblocks · \d+\sfps · WebGL2$/.test(document.querySelector('#stats').textContent),
  );
  await press(page, 'Pause');
  await page.waitForFunction(() => /at\srest/.test(document.querySelector('#stats').textContent));
});
