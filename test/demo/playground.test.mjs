import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  drop,
  edit,
  MOVING,
  open,
  OTHER_ORIGIN,
  ownFile,
  ownFiles,
  press,
  sample,
  showTab,
  tagOf,
  textOf,
  type,
  opened,
} from './support.mjs';

const SMALL = 'src=cat.jpg&width=200&grid=24';

// People have stored links like these. Never change them.
test('version 1 links open', async () => {
  const page = await edit(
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
  const page = await edit('playground.html#v=2&file=ours.png&gap=wide&grid=12&width=100&novelty=1', {
    hasGpu: false,
  });
  assert.match(
    await textOf(page, '#notices'),
    /later release.*Drop in ours.png.*gap is left out: it takes a number/,
  );
  assert.match(
    await tagOf(page),
    /<pixel-blocks grid="12">\s*<img src="photo.jpg" alt="[^"]+" width="100" height="67"/,
  );
});

test('each attribute of the manifest has a control', async () => {
  const { modules } = JSON.parse(readFileSync(new URL('../../custom-elements.json', import.meta.url)));
  const { attributes } = modules.flatMap(({ declarations }) => declarations).find(({ tagName }) => tagName);
  const page = await edit('text=A&width=100', { hasGpu: false });
  const labels = await page.$$eval('[id^=set-]', (all) => all.map(({ id }) => id));
  assert.deepEqual(
    labels.sort(),
    [...attributes.map(({ name }) => name), 'color', 'font'].map((name) => `set-${name}`).sort(),
  );
});

test('a video from another origin works in the snippet of a slideshow', async () => {
  ownFiles.set('clip.webm', sample('video.webm')).set('cat.jpg', sample('cat.jpg'));
  const page = await edit(SMALL, { hasGpu: false });
  await page.click('[value=add]');
  await type(page, 'src', `${OTHER_ORIGIN}/own/clip.webm`);
  await opened(page);
  assert.match(await tagOf(page), /<video crossorigin="anonymous" src="http/);
  ownFiles.set('page.html', `<!doctype html>${await textOf(page, '#snippet')}`);
  const shown = await (
    await open('/own/page.html')
  ).$eval('pixel-blocks', async (element) => {
    Object.assign(element, { paused: true, motion: 'always' });
    await element.ready;
    element.progress = 0.6;
    await element.advance(0);
    return element.currentIndex;
  });
  assert.equal(shown, 1);
});

test('Play plays after the timeline has ended and been scrubbed', async () => {
  const page = await edit('src=mark.svg&width=100&grid=8&effect=dissolve&duration=0.2', MOVING);
  await page.waitForSelector('#pause[aria-label=Play]');
  await page.focus('#timeline');
  await page.keyboard.press('PageDown');
  const progress = () => page.$eval('pixel-blocks', (element) => element.progress);
  assert.ok((await progress()) < 0.95);
  await press(page, 'Play');
  await page.waitForFunction(() => document.querySelector('pixel-blocks').progress === 1);
});

test('a black logo gets a light backdrop in dark mode, and a photo gives it back', async () => {
  const page = await edit(SMALL, { scheme: 'dark' });
  const isLight = (wanted) =>
    page.waitForFunction(
      (wanted) =>
        getComputedStyle(document.querySelector('#stage')).backgroundColor.match(/\d+/)[0] > 200 === wanted,
      {},
      wanted,
    );
  await drop(
    page,
    ownFile(
      'black.svg',
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>',
    ),
  );
  await isLight(true);
  await press(page, 'Launch');
  await isLight(false);
});

test('gap shows at the default grid', async () => {
  const page = await edit('src=photo.jpg&width=640&effect=none');
  await type(page, 'gap', '0.2');
  await showTab(page, 'page');
  const clearShare = await page.$eval('pixel-blocks', async (element) => {
    element.quality = 'full';
    const picture = await createImageBitmap(await element.toBlob());
    const context = new OffscreenCanvas(picture.width, picture.height).getContext('2d');
    context.drawImage(picture, 0, 0);
    const { data } = context.getImageData(0, 0, picture.width, picture.height);
    return data.filter((value, at) => at % 4 === 3 && value < 200).length / (data.length / 4);
  });
  assert.ok(clearShare > 0.1, `Only ${clearShare} of the picture is gaps.`);
});

test('a snippet with letters outside ASCII reads the same in a page that states no encoding', async () => {
  const page = await edit(`text=${encodeURIComponent('é Ж 🌍')}&alt=%C3%BC`, { hasGpu: false });
  ownFiles.set('page.html', `<!doctype html>${await textOf(page, '#snippet')}`);
  const pasted = await open('/own/page.html', { hasGpu: false });
  assert.deepEqual(await pasted.$eval('pixel-blocks', ({ text, alt }) => [text, alt]), ['é Ж 🌍', 'ü']);
});
