import assert from 'node:assert/strict';
import { edit, open, ownFiles, sample, tagOf } from './support.mjs';

for (const name of ['cat.jpg', 'logo.svg', 'video.mp4', 'gem.glb']) ownFiles.set(name, sample(name));

/** Runs in the page. Gives the picture's box, and the place of what follows it. */
function measure() {
  const picture =
    document.querySelector('body :defined:is(pixel-blocks, img:first-child, video:first-child)') ??
    document.querySelector('pixel-blocks');
  const { x, y, width, height } = picture.getBoundingClientRect();
  return [x, y, width, height, document.querySelector('p').getBoundingClientRect().y];
}

/** Pastes a link's tag into a narrow page and a wide one, and runs the script only once the page has loaded. */
export async function assertNothingShifts(link, { hasGpu }) {
  const tag = await tagOf(await edit(`${link}&effect=none&grid=8`, { hasGpu: false }));
  ownFiles.set('late.html', `<!doctype html><body>${tag}<p>After</p>`);
  for (const width of [320, 800]) {
    const page = await open('/own/late.html', { width, hasGpu });
    const before = await page.evaluate(measure);
    await page.evaluate(async () => {
      await import('/own/pixel-blocks/pixel-blocks.js');
      await document.querySelector('pixel-blocks').ready;
    });
    const after = await page.evaluate(measure);
    assert.ok(before[2] > 50 && before[2] < width, `It is ${before[2]} pixels wide at ${width}.`);
    assert.ok(
      before.every((length, at) => Math.abs(length - after[at]) < 1),
      `At ${width}, ${before} became ${after}: ${tag}`,
    );
  }
}
