import assert from 'node:assert/strict';
import { test } from 'node:test';
import { becomeOldBrowser } from '../old-browser.mjs';
import { changed, saved, start } from '../saving.mjs';
import { downloaded, edit, frameOf, MOVING, open, openWholeHome, press, tagOf } from '../support.mjs';

const OLD = { prepare: becomeOldBrowser };

function takeAwayH264() {
  const { canPlayType } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.canPlayType = function (type) {
    return type.includes('mp4') ? '' : canPlayType.call(this, type);
  };
}

for (const [prepare, refused, played] of [
  [becomeOldBrowser, 'video.webm', 'video.mp4'],
  [takeAwayH264, 'video.mp4', 'video.webm'],
]) {
  test(`a browser that can't play ${refused} gets ${played} on every page`, async () => {
    const home = await openWholeHome({ prepare, hasGpu: false });
    const videos = await home.$$eval('pixel-blocks[src^=video]', (all) => all.map(({ src }) => src));
    assert.deepEqual(videos, [played, played, played]);

    const playground = await edit(`src=${refused}&width=96&grid=8`, { prepare });
    assert.ok(await playground.$eval('pixel-blocks', ({ ready }) => ready));
    assert.ok((await tagOf(playground)).includes(played));
    await press(playground, 'Cat');
    await press(playground, 'Video');
    assert.ok((await tagOf(playground)).includes(played));

    const manual = await open('manual/sources.html#video-and-canvas', { prepare, hasGpu: false });
    await manual.waitForSelector(`iframe[srcdoc*="${played}"]`);
    for (const { requests } of [home, playground, manual])
      assert.ok(!requests.some((url) => url.endsWith(refused)));
  });
}

test("in an old browser, the home page's controls tell their state", async () => {
  const page = await open('index.html', { ...OLD, ...MOVING, hasGpu: false });
  await page.click('#motion');
  await page.click('[data-src="dune.jpg"]');
  for (const selector of [
    '#motion[aria-label="Play all motion"]',
    '[data-src="dune.jpg"][aria-pressed=true]',
    '#fall li[aria-current=step]',
  ])
    assert.ok(await page.$(selector), selector);
});

test('in an old browser, a link without a source has its sample, and a film can still be saved', async () => {
  const page = await edit('width=64&grid=8&effect=dissolve&duration=0.2', OLD);
  assert.match(await tagOf(page), /photo\.jpg/);
  assert.ok(await page.$('#pause[aria-label=Play]'));
  const { bytes } = await downloaded(() => start(page, 'gif', { size: 64 }));
  assert.equal(`${bytes.subarray(0, 6)}`, 'GIF89a');
  await start(page, 'video', { size: 64 });
  await page.waitForSelector('.problem::-p-text(has no video encoder)');
});

test('an old browser saves the same sharp PNG of a text as a new one', async () => {
  const frames = [];
  for (const prepare of [undefined, becomeOldBrowser]) {
    const page = await edit('text=Hi&effect=none&width=64&bleed=0', { prepare });
    await frameOf(page, 0);
    frames.push(...(await saved(page, 'png', { size: 320 })).frames);
  }
  assert.ok(changed(...frames) < 0.01, `${changed(...frames)} of it differs.`);
});
