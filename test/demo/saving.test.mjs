import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { downloaded, frameOf, open, press, scratch } from './support.mjs';

async function startVideo(page, seconds) {
  await press(page, 'Save video…');
  await page.$eval('[name=seconds]', (field) => field.select());
  await page.keyboard.type(`${seconds}`);
  await page.keyboard.press('Enter');
}

/** Plays a video to its end, and measures how much of its first and last frames differs. */
function play(page, bytes) {
  return page.evaluate(
    async (bytes) => {
      const video = Object.assign(document.createElement('video'), { muted: true });
      const next = (type) =>
        new Promise((resolve, reject) =>
          Object.assign(video, { [`on${type}`]: resolve, onerror: () => reject(video.error.message) }),
        );
      const pixels = () => {
        const context = new OffscreenCanvas(video.videoWidth, video.videoHeight).getContext('2d');
        context.drawImage(video, 0, 0);
        return context.getImageData(0, 0, video.videoWidth, video.videoHeight).data;
      };
      video.src = URL.createObjectURL(new Blob([Uint8Array.from(bytes)]));
      await new Promise((resolve) => video.requestVideoFrameCallback(resolve));
      const first = pixels();
      await Promise.all([next('ended'), video.play()]);
      const last = pixels();
      const changed = first.filter((value, at) => Math.abs(value - last[at]) > 24).length / first.length;
      return {
        size: [video.videoWidth, video.videoHeight],
        seconds: video.duration,
        changed,
        lastPixel: [...last.slice(0, 3)],
      };
    },
    [...bytes],
  );
}

test('Save PNG saves the frame that shows', async () => {
  const page = await open('playground.html#v=1&src=mark.svg&effect=assemble&width=120&grid=20');
  const shown = await frameOf(page);
  const { name, bytes } = await downloaded(() => press(page, 'Save PNG'));
  assert.match(name, /pixel-blocks.png$/);
  assert.ok(bytes.join() === shown);
});

test('the saved video plays the whole timeline, and the encoder loads only for it', async () => {
  const page = await open(
    'playground.html#v=1&src=photo.jpg&effect=dissolve&duration=0.5&trigger=click&width=151&grid=20',
  );
  const hasEncoder = () => page.requests.some((url) => /assets\/video-/.test(url));
  await frameOf(page);
  assert.ok(!hasEncoder());
  await page.click('#backdrop');
  const { bytes } = await downloaded(() => startVideo(page, 0.6));
  assert.ok(hasEncoder());
  const { size, seconds, changed, lastPixel } = await play(page, bytes);
  assert.deepEqual(size, [152, 102]);
  assert.ok(Math.abs(seconds - 0.6) < 0.02, `It lasts ${seconds} s.`);
  assert.ok(changed > 0.5, `Only ${changed} of it changed.`);
  assert.ok(
    lastPixel.every((value, at) => Math.abs(value - [0x16, 0x14, 0x1f][at]) < 12),
    `It ends on ${lastPixel}, not on the dark backdrop.`,
  );
});

test('a video source moves on in the saved video', async () => {
  const page = await open('playground.html#v=1&src=video.webm&effect=none&paused=&width=160&grid=40');
  const { bytes } = await downloaded(() => startVideo(page, 1));
  const { changed } = await play(page, bytes);
  assert.ok(changed > 0.02, `Only ${changed} of it changed.`);
});

test('Cancel stops a video, saves nothing, and leaves the next one whole', async () => {
  const page = await open('playground.html#v=1&src=mark.svg&width=100&grid=12');
  await startVideo(page, 60);
  await page.waitForFunction(() => document.querySelector('progress').value > 0);
  await press(page, 'Cancel');
  await page.waitForFunction(() => !document.querySelector('dialog[open], .offstage'));
  assert.equal(await page.$eval('pixel-blocks', ({ paused }) => paused), false);
  const { bytes } = await downloaded(() => startVideo(page, 0.2));
  assert.ok(Math.abs((await play(page, bytes)).seconds - 0.2) < 0.02);
  assert.deepEqual(readdirSync(scratch), []);
});
