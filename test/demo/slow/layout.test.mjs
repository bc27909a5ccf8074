// What must be in sight in the playground, in windows of many sizes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decode, pixel } from '../saving.mjs';
import { drop, edit, ownFile, reveal } from '../support.mjs';

/** Runs in the page. */
function isInSight(target) {
  const { x, y, width, height } = target.getBoundingClientRect();
  return target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

test('the words of the "Choose" button fit in it', async () => {
  const page = await edit('src=cat.jpg&src=dune.jpg&src=city.jpg', { hasGpu: false });
  for (const [width, height] of [
    [1280, 720],
    [1440, 790],
  ]) {
    await page.setViewport({ width, height });
    const spill = await page.$eval('.drop', (button) => {
      const words = document.createRange();
      words.selectNodeContents(button);
      return words.getBoundingClientRect().bottom - button.getBoundingClientRect().bottom;
    });
    assert.ok(spill < 0, `They spill by ${spill} pixels at ${width} × ${height}.`);
  }
});

for (const [width, height] of [
  [360, 640],
  [360, 500],
  [844, 390],
]) {
  test(`on a phone of ${width} × ${height}, a message and Undo are in sight from the settings`, async () => {
    const page = await edit('src=cat.jpg', {
      hasGpu: false,
      hasTouch: true,
      width,
      height,
      expected: /blob:/,
    });
    const slider = await page.$('[aria-label="shadow slider"]');
    await reveal(slider);
    await page.keyboard.press('ArrowRight');
    assert.ok(await page.evaluate(() => scrollY > 100));
    assert.ok(await slider.evaluate(isInSight));
    assert.ok(await page.$eval('[aria-label=Undo][aria-disabled=false]', isInSight));
    await (await page.$('#files')).uploadFile(ownFile('notes.txt', 'Not a picture.'));
    assert.ok(await (await page.waitForSelector('.notice p::-p-text(not a picture)')).evaluate(isInSight));
  });
}

test("a black logo's thumbnails show in dark mode", async () => {
  const page = await edit('src=cat.jpg', { hasGpu: false, scheme: 'dark', width: 1280, height: 720 });
  const logo =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4.5" cy="4.5" r="2"/></svg>';
  await drop(page, ownFile('black.svg', logo));
  const thumbnails = await page.$$('#sources [src^="blob:"]');
  assert.equal(thumbnails.length, 2);
  for (const thumbnail of thumbnails) {
    await page.waitForFunction((image) => image.complete && image.naturalWidth, { timeout: 5000 }, thumbnail);
    const [shot] = (await page.evaluate(decode, await thumbnail.screenshot({ encoding: 'base64' }), 'png'))
      .frames;
    const [ink, ground] = [shot.width >> 1, 6].map((x) => pixel(shot, x, shot.height >> 1)[1]);
    assert.ok(ground - ink > 120, `The logo is ${ink}, on ${ground}.`);
  }
});
