import assert from 'node:assert/strict';
import { test } from 'node:test';
import { drop, edit, MOVING, ownFile, press, showTab, tagOf } from '../support.mjs';

const GREEN = `<svg xmlns="http://www.w3.org/2000/svg" width="160" height="100">
  <linearGradient id="g"><stop stop-color="#060"/><stop offset="1" stop-color="#4f4"/></linearGradient>
  <path fill="url(#g)" d="M0 0h160v100H0z"/></svg>`;

test("each preset has a picture of its own, made of the visitor's source", async () => {
  // They are drawn only when they can be seen.
  const page = await edit('src=mark.svg&width=100&paused=', { width: 1280, height: 800 });
  await drop(page, ownFile('green.svg', GREEN));
  for (const tab of ['motion', 'look']) {
    await showTab(page, tab);
    const thumbs = `[data-tab=${tab}] .thumb`;
    await page.waitForFunction(
      (thumbs) => !document.querySelector(`${thumbs}:not(:has(canvas))`),
      { timeout: 170_000 },
      thumbs,
    );
    const pictures = await page.$$eval(`${thumbs} canvas`, (all) =>
      all.map((canvas) => {
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const green = data.filter(
          (value, at) => at % 4 === 1 && value > data[at - 1] + 20 && value > data[at + 1] + 20,
        );
        return { greenShare: green.length / (data.length / 4), file: canvas.toDataURL() };
      }),
    );
    assert.equal(new Set(pictures.map(({ file }) => file)).size, pictures.length);
    for (const { greenShare } of pictures)
      assert.ok(greenShare > 0.05, `Only ${greenShare} of one is green.`);
  }
});

test('with a transition, the preview ends in the box that the snippet has', async () => {
  const page = await edit('src=mark.svg&width=120&grid=8&transition=morph&duration=0.1', MOVING);
  await page.$eval('pixel-blocks', ({ ready }) => ready);
  await press(page, 'Logo');
  await page.waitForFunction(() => document.querySelector('#stage :state(ready)')?.offsetHeight === 42);
  const tag = await tagOf(page);
  assert.doesNotMatch(tag, /<pixel-blocks[^>]*height/);
  assert.match(tag, /<img [^>]*width="120" height="42" style="max-width:100%;height:auto"/);
});

test('the preview tells its blocks, frame rate and back end', async () => {
  const page = await edit(
    'playground.html#v=1&src=photo.jpg&width=120&grid=30&effect=wave&backend=webgl2',
    MOVING,
  );
  await page.waitForFunction(() =>
    /^600\sblocks · \d+\sfps · WebGL2$/.test(document.querySelector('#stats').textContent),
  );
  await press(page, 'Pause');
  await page.waitForFunction(() => /at\srest/.test(document.querySelector('#stats').textContent));
});
