import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BASE, MOVING, open, playgroundStarted, press, showTab } from '../support.mjs';

/** Runs in the page. Whether the blocks are drawn anew in half a second's worth of the browser's frames. */
async function moves(element) {
  const wait = async (frames) => {
    while (frames--) await new Promise(requestAnimationFrame);
  };
  await element.ready;
  await wait(15);
  // The examples above it may have grown, and an element that is out of view draws nothing.
  element.scrollIntoView({ block: 'center', behavior: 'instant' });
  await wait(5);
  const before = element.stats.frames;
  await wait(30);
  return element.stats.frames > before + 2;
}

test('one pause stops the examples of the manual, the playground and the home page', async () => {
  const page = await open('index.html', { ...MOVING, width: 400, height: 500 });
  await press(page, 'Pause all motion');
  await page.goto(`${BASE}manual/effects.html`);
  await page.waitForSelector('[aria-label="Play all motion"]');
  const exampleOf = async (effect) => {
    const holder = await page.evaluateHandle(
      (effect) =>
        [...document.querySelectorAll('.live-snippet')].find(({ nextElementSibling }) =>
          nextElementSibling.textContent.includes(`effect="${effect}"`),
        ),
      effect,
    );
    await holder.scrollIntoView();
    return (await (await holder.waitForSelector('iframe')).contentFrame()).waitForSelector(
      'pixel-blocks:defined',
    );
  };
  for (const effect of ['gather', 'flow', 'wave'])
    assert.ok(!(await (await exampleOf(effect)).evaluate(moves)), `The example of ${effect} moves.`);
  await press(page, 'Play all motion');
  // The effect's shader is first compiled now, which `advance` waits for.
  await (await exampleOf('wave')).evaluate((element) => element.advance(0));
  assert.ok(await (await exampleOf('wave')).evaluate(moves));
  await press(page, 'Pause all motion');
  assert.ok(!(await (await exampleOf('wave')).evaluate(moves)));

  await page.goto(`${BASE}playground.html#v=1&src=photo.jpg&width=100&grid=8&effect=flow`);
  await playgroundStarted(page);
  await press(page, 'Flag');
  await showTab(page, 'page');
  assert.ok(!(await page.$eval('pixel-blocks', moves)));
  await press(page, 'Play');
  assert.ok(await page.$eval('pixel-blocks', moves));
  await press(page, 'Pause all motion');
  assert.ok(!(await page.$eval('pixel-blocks', moves)));
  await page.goto(`${BASE}index.html`);
  assert.ok(await page.$$eval('pixel-blocks', (all) => all.every(({ paused }) => paused)));
});
