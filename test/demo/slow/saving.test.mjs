import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { assertFolderRuns, changed, decode, pixel, saved, start } from '../saving.mjs';
import { downloaded, drop, edit, ownFile, press, sample, scratch } from '../support.mjs';

test('motion that never repeats still loops without a jump', async () => {
  const page = await edit('src=photo.jpg&effect=gravity&gravity-stagger=0&width=90&grid=10');
  const { frames } = await saved(page, 'gif', { size: 64, seconds: 0.64 });
  const steps = frames.map((frame, index) => changed(frame, frames.at(index - 1)));
  assert.ok(changed(frames[0], frames[11]) > 0.2, 'It falls.');
  assert.ok(steps[0] <= Math.max(...steps.slice(1)), `The steps are ${steps}.`);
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

test('an animated picture moves in a film, alone and in a slideshow', async () => {
  const maker = await edit('src=photo.jpg&effect=dissolve&duration=0.32&width=64&grid=8&bleed=0');
  const { bytes } = await downloaded(() => start(maker, 'gif', { size: 64 }));
  const { frames: source } = await maker.evaluate(decode, bytes.toString('base64'), 'gif');
  const moving = ownFile('moving.gif', bytes);
  for (const [files, settings, seconds] of [
    [[moving], 'effect=none', undefined],
    [[moving, ownFile('still.jpg', sample('cat.jpg'))], 'effect=hold+morph', 0.32],
  ]) {
    const page = await edit(`src=mark.svg&width=64&bleed=0&${settings}`);
    await drop(page, ...files);
    const { frames } = await saved(page, 'gif', { size: 64, seconds });
    assert.equal(frames.length, 8);
    for (const index of [0, 5])
      assert.ok(changed(frames[index], source[index]) < 0.05, `Frame ${index} differs, with ${settings}.`);
  }
});

test('the folder of a video, with a mesh for its blocks, runs', async () => {
  const page = await edit('src=video.webm&width=120&grid=8&effect=wave&shape=gem.glb', { hasGpu: false });
  await assertFolderRuns(page, 'video', ['video.webm', 'gem.glb']);
});

test('the folder of a compressed model runs', async () => {
  const io = new NodeIO()
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const model = await io.readBinary(sample('model.glb'));
  model.createExtension(KHRDracoMeshCompression).setRequired(true);
  const page = await edit('src=mark.svg&width=120&grid=12&effect=none&spin=90', { hasGpu: false });
  await drop(page, ownFile('packed.glb', await io.writeBinary(model)));
  await assertFolderRuns(page, 'draco', ['packed.glb']);
});

test('a film of a long slideshow has every slide', async () => {
  const colors = ['f00', '0f0', '00f', 'ff0', '0ff', 'f0f', '000'];
  const slides = colors.map((color) =>
    ownFile(
      `${color}.svg`,
      `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><path fill="#${color}" d="M0 0h40v40H0z"/></svg>`,
    ),
  );
  const page = await edit('src=mark.svg&width=40&grid=4&bleed=0&effect=hold+flip&duration=0.08+0.04&paused=');
  await drop(page, ...slides);
  await press(page, 'PNG, GIF or video…');
  await (await page.waitForSelector('dialog[open] [value=gif]')).click();
  assert.equal(await page.$eval('[name=seconds]', ({ value }) => value), '0.84');
  await press(page, 'Cancel');
  const { frames } = await saved(page, 'gif', { size: 32 });
  const colorOf = (frame) =>
    pixel(frame, 12, 12)
      .slice(0, 3)
      .map((value) => (value > 127 ? 'f' : '0'))
      .join('');
  assert.deepEqual(
    colors.map((_, slide) => colorOf(frames[3 * slide + 1])),
    colors,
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
