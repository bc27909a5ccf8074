// What the playground keeps, refuses and takes back. No blocks are judged, so these pages have no GPU.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { copied, drop, edit, ownFile, press, reveal, sample, tagOf, textOf, type } from './support.mjs';

const SMALL = 'src=mark.svg&width=200';
const FLUID = 'style="max-width:100%;height:auto"';
const QUICK = { hasGpu: false };

const cat = ownFile('cat é.jpg', sample('cat.jpg'));
const logo = ownFile('logo.svg', sample('logo.svg'));

const noticesOf = (page) =>
  page.$$eval('.notice:has(button)', (all) =>
    all.map(({ textContent }) => textContent.trim()).filter((text) => !/WebGL2/.test(text)),
  );
const waitForTag = (page, text) =>
  page.waitForFunction((text) => document.querySelector('#snippet').textContent.includes(text), {}, text);
const shownBytes = (page) =>
  page.$eval('#stage pixel-blocks', async ({ src }) => (await (await fetch(src)).blob()).size);

test('a headline comes back after a sample: by its tile, by Undo and by Back', async () => {
  const page = await edit(SMALL, QUICK);
  await press(page, 'Your text');
  await page.keyboard.type('Sale');
  for (const goBack of [() => press(page, 'Undo'), () => press(page, 'Your text'), () => page.goBack()]) {
    await press(page, 'Cat');
    assert.doesNotMatch(await tagOf(page), /Sale/);
    await goBack();
    await waitForTag(page, 'text="Sale"');
  }
});

test('a wrong file is named, the message lasts, and the good file stays', async () => {
  const page = await edit(SMALL, { ...QUICK, expected: /blob:/ });
  const notes = ownFile('notes.txt', 'Not a picture.');
  await drop(page, cat);
  const tag = await tagOf(page);
  for (const [file, message] of [
    [notes, '"notes.txt" is not a picture, a video or a glTF model.'],
    [ownFile('empty.png', ''), '"empty.png" is empty.'],
    [ownFile('bad.jpg', 'xxxxxxxx'), /^"bad.jpg" is damaged/],
    [
      ownFile('a.gltf', '{"asset":{"version":"2.0"},"buffers":[{"uri":"a.bin","byteLength":4}]}'),
      /^"a.gltf" .* glTF Binary \(.glb\).$/,
    ],
    [ownFile('cut.glb', sample('model.glb').subarray(0, 99)), /^"cut.glb".*cut short.*Export it again.$/],
  ]) {
    await drop(page, file);
    const [notice] = await noticesOf(page);
    assert[typeof message === 'string' ? 'equal' : 'match'](notice, message);
    assert.equal(await tagOf(page), tag);
  }

  await drop(page, notes, logo, ownFile('toy.glb', sample('model.glb')));
  await type(page, 'gap', '0.1');
  await copied(page, 'Copy snippet');
  assert.match(
    await tagOf(page),
    /^<pixel-blocks [^>]*>\s*<img src="logo.svg"[^>]*>\s*<img data-pixel-blocks-slide="toy.glb"[^>]*>\s*<\/pixel-blocks>$/,
  );
  assert.match((await noticesOf(page)).join(), /"notes.txt" is not a picture/);
});

test('a number field reads what the attribute reads, and refuses the rest', async () => {
  const page = await edit(SMALL, QUICK);
  await type(page, 'magnet-strength', '1,5');
  await type(page, 'gap', '100%');
  await type(page, 'width', '50%');
  const tag = await tagOf(page);
  assert.match(tag, /width="50%" magnet-strength="1.5" gap="1"/);
  await type(page, 'gap', '7');
  assert.match(await textOf(page, '#help-gap'), /gap takes a number from 0 to 1/);
  assert.equal(await tagOf(page), tag);
});

test('several pictures loop, and their list can be added to, reordered and cut down', async () => {
  const page = await edit(`${SMALL}&effect=morph`, QUICK);
  const order = async () => (await tagOf(page)).match(/(?<=src=")[^.]+/g).join();
  await drop(page, cat, logo);
  assert.match(await tagOf(page), /effect="morph" .*loop/);
  await page.click('[value=add]');
  await press(page, 'Dune');
  await press(page, 'Move Dune up');
  await page.keyboard.press('Enter');
  assert.equal(await order(), 'dune,cat%20%C3%A9,logo');
  await press(page, 'Remove cat é.jpg');
  await press(page, 'Remove Dune');
  assert.equal(
    await tagOf(page),
    `<pixel-blocks>\n  <img src="logo.svg" alt="logo" width="200" height="70" ${FLUID}>\n</pixel-blocks>`,
  );
});

test('an alt that was written stays, and a transition that was tried leaves no trace', async () => {
  const page = await edit(SMALL, QUICK);
  await type(page, 'alt', 'Mine');
  await drop(page, cat);
  const tag = await tagOf(page);
  assert.match(tag, /alt="Mine"/);
  for (const takeBack of [() => page.select('#set-transition', 'none'), () => press(page, 'Undo')]) {
    await page.select('#set-transition', 'morph');
    assert.notEqual(await tagOf(page), tag);
    await takeBack();
    assert.equal(await tagOf(page), tag);
  }
});

test('the drag of a slider is one step, and the keyboard undoes and redoes it', async () => {
  const page = await edit(SMALL, QUICK);
  const first = await tagOf(page);
  const slider = await page.$('[aria-label="gap slider"]');
  await reveal(slider);
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
  await page.mouse.up();
  const dragged = await tagOf(page);
  assert.match(dragged, /gap="0\.\d/);
  await page.keyboard.down('Control');
  await page.keyboard.press('z');
  assert.equal(await tagOf(page), first);
  await page.keyboard.press('y');
  assert.equal(await tagOf(page), dragged);
});

test('a change survives a reload that comes at once', async () => {
  const page = await edit(SMALL, QUICK);
  await Promise.all([
    page.waitForNavigation(),
    page.$eval('#set-controls', (box) => {
      // The address never catches up, however slowly the reload goes.
      window.setTimeout = () => 0;
      box.click();
      location.reload();
    }),
  ]);
  assert.match(await tagOf(page), / controls/);
});

test('files are kept across a reload and Back, until they are forgotten', async () => {
  const page = await edit(SMALL, QUICK);
  await drop(page, cat);
  await page.reload();
  await waitForTag(page, 'cat%20');
  assert.equal(await shownBytes(page), sample('cat.jpg').length);
  await Promise.all([page.waitForNavigation(), page.click('.brand')]);
  await page.goBack();
  await waitForTag(page, 'cat%20');
  assert.equal(await shownBytes(page), sample('cat.jpg').length);

  await press(page, 'Forget my files');
  await page.waitForSelector('.notice.brief');
  await page.reload();
  await waitForTag(page, 'photo.jpg');
  assert.match((await noticesOf(page)).join(), /Drop in cat é.jpg/);
});

const STORAGE_FAULTS = {
  full() {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  },
  refused() {
    const refuse = () => {
      throw new DOMException('Refused', 'SecurityError');
    };
    for (const name of ['indexedDB', 'sessionStorage']) Object.defineProperty(window, name, { get: refuse });
  },
};

for (const [fault, standIn] of Object.entries(STORAGE_FAULTS)) {
  test(`when storage is ${fault}, the playground says so once, and goes on`, async () => {
    const page = await edit(SMALL, { ...QUICK, prepare: `({ ${standIn} }).${fault}()` });
    assert.deepEqual(await noticesOf(page), []);
    await drop(page, cat);
    assert.match((await noticesOf(page)).join(), /storage is full or turned off/);
    await page.$$eval('.notice button', (all) => all.forEach((button) => button.click()));
    await drop(page, logo);
    assert.deepEqual(await noticesOf(page), []);
    assert.equal(await shownBytes(page), sample('logo.svg').length);
  });
}

test('a link keeps a width that is left to the picture', async () => {
  const page = await edit(SMALL, QUICK);
  await type(page, 'width', '');
  assert.equal(
    await tagOf(await edit(await copied(page, 'Copy link'), QUICK)),
    `<pixel-blocks>\n  <img src="mark.svg" alt="" width="400" height="400" ${FLUID}>\n</pixel-blocks>`,
  );
});

test('the keyboard alone picks a source and a look, and copies the snippet', async () => {
  const page = await edit(SMALL, { ...QUICK, width: 360, height: 640 });
  const tabTo = async (name) => {
    for (let tabs = 0; tabs < 60; tabs++) {
      await page.keyboard.press('Tab');
      const { label, isCovered } = await page.evaluate(() => {
        const focused = document.activeElement;
        const { x, y, width, height } = focused.getBoundingClientRect();
        const isCovered = !focused.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return {
          label:
            focused.name || focused.ariaLabel || (focused.lastElementChild ?? focused).textContent.trim(),
          isCovered,
        };
      });
      assert.ok(!isCovered, `"${label}" has the focus, but is out of sight.`);
      if (label === name) return;
    }
    assert.fail(`Tab never reached "${name}".`);
  };
  await page.focus('.brand');
  for (const [name, key] of [
    ['Dune', 'Enter'],
    ['Settings', 'ArrowLeft'],
    ['Bricks', 'Space'],
    ['Copy snippet', 'Enter'],
  ]) {
    await tabTo(name);
    await page.keyboard.press(key);
  }
  await page.waitForSelector('.notice ::-p-text(Snippet copied)');
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /look="brick".*src="dune.jpg"/s);
});

test('a setting that is left to the element can be set to 0, and its slider follows', async () => {
  const page = await edit('src=photo.jpg&look=brick', { hasGpu: false });
  const slider = () => page.$eval('[aria-label="shadow slider"]', ({ value }) => value);
  assert.equal(await slider(), '0.45');
  for (const name of ['shadow', 'depth']) await type(page, name, '0');
  assert.equal(await slider(), '0');
  assert.match(await tagOf(page), /shadow="0"\s+depth="0"/);
});

test('a view that is turned in the preview is a part of the scene', async () => {
  const page = await edit('src=photo.jpg&alt=Coffee&width=120&grid=6&effect=none&orbit=');
  const preview = await page.waitForSelector('#stage pixel-blocks:state(ready)');
  const view = () => preview.evaluate(({ cameraYaw, cameraPitch }) => [cameraYaw, cameraPitch]);
  await preview.focus();
  await page.keyboard.press('ArrowRight');
  assert.deepEqual(await view(), [7.5, 0]);
  await type(page, 'camera-pitch', '10');
  assert.deepEqual(await view(), [7.5, 10]);
  assert.match(await tagOf(page), /camera-yaw="7.5" camera-pitch="10"/);
});
