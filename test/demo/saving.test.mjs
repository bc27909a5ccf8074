import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertFolderRuns, changed, colorCount, pixel, saved } from './saving.mjs';
import { drop, edit, frameOf, opened, ownFile, sample } from './support.mjs';

for (const backend of ['webgpu', 'webgl2']) {
  test(`a PNG has the chosen size, the frame that shows and the blocks outside the box, on ${backend}`, async () => {
    const page = await edit(
      `src=photo.jpg&effect=gather&gather-radius=0.9&width=120&grid=12&bleed=0.5&backend=${backend}`,
    );
    const inMargin = ({ data, width }) =>
      data.filter((alpha, at) => at % 4 === 3 && alpha > 200 && (at >> 2) % width < 0.24 * width).length;
    await frameOf(page, 0.3);
    const [flying] = (await saved(page, 'png', { size: 300 })).frames;
    assert.deepEqual([flying.width, flying.height], [300, 250]);
    assert.ok(inMargin(flying) > 100, `${inMargin(flying)} pixels of blocks are left of the box.`);
    await frameOf(page, 3);
    const [whole] = (await saved(page, 'png', { size: 300 })).frames;
    assert.equal(inMargin(whole), 0);
    assert.equal(pixel(whole, 77, 77)[3], 255);
  });
}

for (const [what, link] of Object.entries({
  'a photo at rest': 'src=photo.jpg',
  'a picture that rests on its image': 'src=photo.jpg&rest=image&grid=6',
  'a slide that rests on its image': 'src=photo.jpg&src=cat.jpg&rest=image&grid=6',
})) {
  test(`a PNG of ${what} is sharp, and cropped as the preview is`, async () => {
    const page = await edit(`${link}&width=120&height=120&fit=cover&bleed=0`);
    const [frame] = (await saved(page, 'png', { size: 200 })).frames;
    assert.ok(colorCount(frame) > 100, `It has ${colorCount(frame)} colours in a row.`);
    assert.equal(pixel(frame, 100, 3)[3], 255);
  });
}

test('a GIF has the whole loop, there and back', async () => {
  const page = await edit('src=photo.jpg&effect=dissolve&duration=0.24&loop=&width=90&grid=10');
  const { frames, seconds } = await saved(page, 'gif', { size: 64 });
  assert.deepEqual([frames.length, seconds.toFixed(2), frames[0].width], [12, '0.48', 64]);
  assert.ok(changed(frames[0], frames[6]) > 0.25, 'It dissolves.');
  assert.ok(changed(frames[1], frames[11]) < 0.02, 'It comes back as it went.');
});

test('a video plays the whole timeline on the backdrop, and the encoder loads only for it', async () => {
  const page = await edit('src=photo.jpg&effect=dissolve&duration=0.4&trigger=click&width=151&grid=12');
  const hasEncoder = () => page.requests.some((url) => /assets\/video-/.test(url));
  assert.ok(!hasEncoder());
  await page.click('#backdrop');
  const {
    frames: [first, , last],
    seconds,
  } = await saved(page, 'video', { size: 128 });
  assert.ok(hasEncoder());
  assert.deepEqual([first.width, first.height], [128, 96]);
  assert.ok(Math.abs(seconds - 0.4) < 0.02, `It lasts ${seconds} s.`);
  assert.ok(changed(first, last) > 0.25, `Only ${changed(first, last)} of it changed.`);
  assert.ok(
    [0x16, 0x14, 0x1f].every((value, at) => Math.abs(value - pixel(last, 20, 48)[at]) < 12),
    `It ends on ${pixel(last, 20, 48)}.`,
  );
});

/** Pasted pictures all have one name. */
async function paste(page, ...names) {
  await page.evaluate(async (names) => {
    const clipboardData = new DataTransfer();
    for (const name of names)
      clipboardData.items.add(
        new File([await (await fetch(name)).blob()], 'image.jpg', { type: 'image/jpeg' }),
      );
    document.dispatchEvent(new ClipboardEvent('paste', { clipboardData }));
  }, names);
  await opened(page);
}

const FOLDERS = {
  photo: ['effect=wave', (page) => drop(page, ownFile('mön #1.jpg', sample('cat.jpg'))), ['mön #1.jpg']],
  slideshow: ['effect=morph', (page) => paste(page, 'cat.jpg', 'photo.jpg'), ['image.jpg', 'image-2.jpg']],
  model: ['effect=none&spin=90', (page) => drop(page, ownFile('toy.glb', sample('model.glb'))), ['toy.glb']],
};

for (const [kind, [settings, bring, names]] of Object.entries(FOLDERS)) {
  test(`the folder of a ${kind} shows moving blocks from disk and from a server`, async () => {
    const page = await edit(`src=mark.svg&width=120&grid=12&${settings}`, { hasGpu: false });
    await bring(page);
    await assertFolderRuns(page, kind, names);
  });
}
