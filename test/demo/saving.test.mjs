import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import {
  downloaded,
  drop,
  edit,
  frameOf,
  open,
  opened,
  ownFile,
  ownFiles,
  press,
  sample,
  scratch,
} from './support.mjs';

/** Fills in the dialog. What is left out keeps the value that the dialog suggests. */
async function start(page, format, { size, seconds }) {
  await press(page, 'PNG, GIF or video…');
  await (await page.waitForSelector(`dialog[open] [value=${format}]`)).click();
  for (const [name, value] of Object.entries({ size, seconds }))
    if (value) await page.$eval(`[name=${name}]`, (field, value) => (field.value = value), value);
  await press(page, 'Save');
}

/** Runs in the page. Decodes a PNG, a GIF or a video with the browser's own decoders. */
async function decode(base64, format) {
  const blob = await (await fetch(`data:;base64,${base64}`)).blob();
  const pixelsOf = (image, width, height) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    return { width, height, data: [...context.getImageData(0, 0, width, height).data] };
  };
  const frames = [];
  if (format !== 'video') {
    const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type: `image/${format}` });
    await decoder.tracks.ready;
    let seconds = 0;
    for (let frameIndex = 0; frameIndex < decoder.tracks[0].frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      frames.push(pixelsOf(image, image.displayWidth, image.displayHeight));
      seconds += image.duration / 1e6;
      image.close();
    }
    return { frames, seconds };
  }
  const video = Object.assign(document.createElement('video'), {
    muted: true,
    src: URL.createObjectURL(blob),
  });
  await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  for (const seconds of [0.01, video.duration / 2, video.duration - 0.01]) {
    await new Promise((onseeked) => Object.assign(video, { onseeked, currentTime: seconds }));
    frames.push(pixelsOf(video, video.videoWidth, video.videoHeight));
  }
  return { frames, seconds: video.duration };
}

/** A video gives its first, middle and last frames. */
async function saved(page, format, fields) {
  const { bytes } = await downloaded(() => start(page, format, fields));
  return page.evaluate(decode, bytes.toString('base64'), format);
}

const changed = (a, b) =>
  a.data.filter((value, at) => Math.abs(value - b.data[at]) > 24).length / a.data.length;
const pixel = ({ data, width }, x, y) => data.slice(4 * (y * width + x), 4 * (y * width + x) + 4);
/** How many colours there are along the middle row. */
const colorCount = (frame) =>
  new Set(Array.from({ length: frame.width }, (_, x) => `${pixel(frame, x, frame.height / 2)}`)).size;

for (const backend of ['webgpu', 'webgl2']) {
  test(`a PNG has the chosen size, the frame that shows and the blocks outside the box, on ${backend}`, async () => {
    const page = await edit(`src=photo.jpg&effect=assemble&width=120&grid=12&bleed=0.5&backend=${backend}`);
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

test('a PNG of a picture that rests on its image is sharp', async () => {
  const page = await edit('src=photo.jpg&rest=image&width=120&grid=6');
  const [frame] = (await saved(page, 'png', { size: 200 })).frames;
  assert.ok(colorCount(frame) > 100, `It has ${colorCount(frame)} colours in a row.`);
});

test('a GIF has the whole loop, there and back', async () => {
  const page = await edit('src=photo.jpg&effect=dissolve&duration=0.24&loop=&width=90&grid=10');
  const { frames, seconds } = await saved(page, 'gif', { size: 64 });
  assert.deepEqual([frames.length, seconds.toFixed(2), frames[0].width], [12, '0.48', 64]);
  assert.ok(changed(frames[0], frames[6]) > 0.25, 'It dissolves.');
  assert.ok(changed(frames[1], frames[11]) < 0.02, 'It comes back as it went.');
});

test('motion that never repeats still loops without a jump', async () => {
  const page = await edit('src=photo.jpg&effect=gravity&gravity-stagger=0&width=90&grid=10');
  const { frames } = await saved(page, 'gif', { size: 64, seconds: 0.64 });
  const steps = frames.map((frame, index) => changed(frame, frames.at(index - 1)));
  assert.ok(changed(frames[0], frames[11]) > 0.2, 'It falls.');
  assert.ok(steps[0] <= Math.max(...steps.slice(1)), `The steps are ${steps}.`);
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

test('a video source is saved from its start, wherever the preview is', async () => {
  const maker = await edit('src=photo.jpg&effect=dissolve&duration=0.3&width=64&grid=8&bleed=0');
  const { bytes, name } = await downloaded(() => start(maker, 'video', { size: 64 }));
  const { frames: source } = await maker.evaluate(decode, bytes.toString('base64'), 'video');
  await drop(maker, ownFile(`clip.${name.split('.').pop()}`, bytes));
  await press(maker, 'dissolve');
  await maker.$eval('#set-grid', (grid) =>
    Object.assign(grid, { value: '64' }).dispatchEvent(new Event('change')),
  );
  await press(maker, 'PNG, GIF or video…');
  await maker.waitForSelector('dialog[open]');
  assert.equal(await maker.$eval('[name=seconds]', ({ value }) => value), '0.3');
  await press(maker, 'Cancel');
  const { frames } = await saved(maker, 'video', { size: 64 });
  assert.ok(
    changed(frames[0], source[0]) < 0.05,
    `${changed(frames[0], source[0])} of the first frame differs.`,
  );
  assert.ok(changed(frames[1], source[0]) > 0.2, 'It moves on.');
});

test('Cancel stops a film, saves nothing, and leaves the next one whole', async () => {
  const page = await edit('src=mark.svg&width=100&grid=8');
  const before = readdirSync(scratch);
  await start(page, 'video', { size: 64, seconds: 60 });
  await page.waitForFunction(() => document.querySelector('progress').value > 0);
  await press(page, 'Cancel');
  await page.waitForFunction(() => !document.querySelector('dialog[open], .offstage'));
  assert.equal(await page.$eval('pixel-blocks', ({ paused }) => paused), false);
  assert.ok(Math.abs((await saved(page, 'video', { size: 64, seconds: 0.1 })).seconds - 0.1) < 0.02);
  assert.deepEqual(readdirSync(scratch), before);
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
  video: ['effect=wave', (page) => press(page, 'Video'), ['video.webm']],
  model: ['effect=none&spin=90', (page) => drop(page, ownFile('toy.glb', sample('model.glb'))), ['toy.glb']],
};

for (const [kind, [settings, bring, names]] of Object.entries(FOLDERS)) {
  test(`the folder of a ${kind} shows moving blocks from disk and from a server`, async () => {
    const page = await edit(`src=mark.svg&width=120&grid=12&${settings}`, { hasGpu: false });
    await bring(page);
    const files = unzipSync((await downloaded(() => press(page, 'Download folder'))).bytes);
    for (const name of names) assert.ok(files[`pixel-blocks/${name}`], `${name} is missing.`);
    for (const [path, bytes] of Object.entries(files).filter(([path]) => !path.endsWith('/'))) {
      ownFiles.set(`${kind}/${path}`, bytes);
      mkdirSync(dirname(join(scratch, kind, path)), { recursive: true });
      writeFileSync(join(scratch, kind, path), bytes);
    }
    const index = `${kind}/pixel-blocks/index.html`;
    for (const address of [pathToFileURL(join(scratch, index)).href, `/own/${index}`]) {
      const unzipped = await open(address, { width: 200, height: 200 });
      assert.ok((await frameOf(unzipped, 0)) !== (await frameOf(unzipped, 0.7)), `No motion at ${address}`);
      assert.ok(!unzipped.requests.some((url) => url.includes('from-disk')));
    }
  });
}
