// Saving from the playground, and reading what was saved.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { downloaded, frameOf, open, ownFiles, press, scratch } from './support.mjs';

/** Fills in the dialog. What is left out keeps the value that the dialog suggests. */
export async function start(page, format, { size, seconds }) {
  await press(page, 'PNG, GIF or video…');
  await (await page.waitForSelector(`dialog[open] [value=${format}]`)).click();
  for (const [name, value] of Object.entries({ size, seconds }))
    if (value) await page.$eval(`[name=${name}]`, (field, value) => (field.value = value), value);
  await press(page, 'Save');
}

/** Runs in the page. Decodes a PNG, a GIF or a video with the browser's own decoders. */
export async function decode(base64, format) {
  const blob = await (await fetch(`data:;base64,${base64}`)).blob();
  const pixelsOf = (image, width, height) => {
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(image, 0, 0);
    return { width, height, data: [...context.getImageData(0, 0, width, height).data] };
  };
  if (format === 'png') {
    const image = await createImageBitmap(blob);
    return { frames: [pixelsOf(image, image.width, image.height)] };
  }
  const frames = [];
  if (format === 'gif') {
    const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type: 'image/gif' });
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
export async function saved(page, format, fields) {
  const { bytes } = await downloaded(() => start(page, format, fields));
  return page.evaluate(decode, bytes.toString('base64'), format);
}

/** The pixels of a part of the window. */
export async function shotOf(page, clip) {
  const base64 = await page.screenshot({ clip, encoding: 'base64', captureBeyondViewport: false });
  return (await page.evaluate(decode, base64, 'png')).frames[0];
}

export const changed = (a, b) =>
  a.data.filter((value, at) => Math.abs(value - b.data[at]) > 24).length / a.data.length;
export const pixel = ({ data, width }, x, y) => data.slice(4 * (y * width + x), 4 * (y * width + x) + 4);
/** How many colours there are along the middle row. */
export const colorCount = (frame) =>
  new Set(Array.from({ length: frame.width }, (_, x) => `${pixel(frame, x, frame.height / 2)}`)).size;

async function assertMoves(page) {
  assert.ok((await frameOf(page, 0)) !== (await frameOf(page, 0.7)), `No motion at ${page.url()}`);
}

/** Downloads the folder, which must hold these files, and opens and checks its page both ways. */
export async function assertFolderRuns(page, kind, names, check = assertMoves) {
  const files = unzipSync((await downloaded(() => press(page, 'Download folder'))).bytes);
  for (const name of names) assert.ok(files[`pixel-blocks-page/${name}`], `${name} is missing.`);
  for (const [path, bytes] of Object.entries(files).filter(([path]) => !path.endsWith('/'))) {
    ownFiles.set(`${kind}/${path}`, bytes);
    mkdirSync(dirname(join(scratch, kind, path)), { recursive: true });
    writeFileSync(join(scratch, kind, path), bytes);
  }
  const index = `${kind}/pixel-blocks-page/index.html`;
  for (const address of [pathToFileURL(join(scratch, index)).href, `/own/${index}`]) {
    const unzipped = await open(address, { width: 200, height: 200 });
    await check(unzipped);
    assert.ok(!unzipped.requests.some((url) => url.includes('from-disk')));
  }
}
