import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAccessible, DESKTOP, PHONE } from '../axe.mjs';
import { MOVING, open, SITE } from '../support.mjs';

for (const name of readdirSync(join(SITE, 'manual')).filter((name) => /(?<!404)\.html$/.test(name))) {
  test(`axe finds nothing on ${name}`, async () => {
    for (const look of [DESKTOP, PHONE]) {
      const page = await open(`manual/${name}`, look);
      await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
      await assertAccessible(page);
    }
  });

  test(`each snippet of ${name} runs`, async () => {
    const page = await open(`manual/${name}`, { width: 400, height: 400 });
    for (const holder of await page.$$('.live-snippet')) {
      await holder.scrollIntoView();
      const frame = await (await holder.waitForSelector('iframe')).contentFrame();
      // A snippet that only calls functions has no element of ours. test/dom/recipes.test.ts presses its buttons.
      const code = await holder.evaluate(({ nextElementSibling }) => nextElementSibling.textContent);
      if (!/<pixel-blocks|data-pixel-blocks/.test(code)) {
        await frame.waitForFunction(() => customElements.get('pixel-blocks'));
        continue;
      }
      const element = await frame.waitForFunction(() => {
        const marked = document.querySelector('img[data-pixel-blocks]');
        return marked
          ? customElements.get('pixel-blocks')?.for(marked)
          : document.querySelector('pixel-blocks:defined');
      });
      // A camera waits to be asked for.
      if (await frame.$('video:not([src])')) continue;
      assert.ok(
        await element.evaluate(({ ready }) => ready),
        await element.evaluate(({ outerHTML }) => outerHTML),
      );
    }
  });

  test(`on a phone, no table, code or example of ${name} is cut off`, async () => {
    const page = await open(`manual/${name}`, { ...PHONE, width: 360 });
    const wide = await page.$$eval('.vp-doc :is(table, pre)', (all) =>
      all
        .filter((box) => box.scrollWidth > box.clientWidth + 1)
        .map(({ textContent }) => textContent.slice(0, 60)),
    );
    assert.deepEqual(wide, []);
    for (const holder of await page.$$('.live-snippet')) {
      await holder.scrollIntoView();
      const code = await holder.evaluate(({ nextElementSibling }) => nextElementSibling.textContent);
      const frame = await (await holder.waitForSelector('iframe')).contentFrame();
      const fits = (scrolls) =>
        customElements.get('pixel-blocks') &&
        [...document.images].every(({ complete, loading }) => complete || loading === 'lazy') &&
        // The library that captures elements keeps an iframe of its own off the screen.
        [...document.body.querySelectorAll(':not(iframe)')].every((part) => {
          const { left, right, bottom } = part.getBoundingClientRect();
          return left >= 0 && right <= innerWidth && (scrolls || bottom <= innerHeight);
        });
      await assert.doesNotReject(
        frame.waitForFunction(fits, { timeout: 5000 }, /height: \d+vh/.test(code)),
        code,
      );
    }
  });
}

/** The share of the first example under a heading that differs from its top left corner, once it has loaded. */
async function shareFilled(path, options) {
  const page = await open(`manual/${path}`, { width: 500, height: 700, ...options });
  await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
  const holder = await page.$(`${new URL(page.url()).hash} ~ .live-snippet`);
  await holder.scrollIntoView();
  const iframe = await holder.waitForSelector('iframe');
  const element = await (await iframe.contentFrame()).waitForSelector('pixel-blocks:defined');
  await element.evaluate(async (blocks) => {
    await blocks.querySelector('img').decode();
    if (await blocks.ready) await blocks.advance(0);
  });
  return page.evaluate(
    async (shot) => {
      const image = Object.assign(new Image(), { src: `data:image/png;base64,${shot}` });
      await image.decode();
      const context = new OffscreenCanvas(50, 50).getContext('2d');
      // The corners of the example's box are round, and have its border in them.
      context.drawImage(image, -2, -2, 54, 54);
      const greens = context.getImageData(0, 0, 50, 50).data.filter((_, at) => at % 4 === 1);
      return greens.filter((green) => Math.abs(green - greens[0]) > 24).length / greens.length;
    },
    await iframe.screenshot({ encoding: 'base64' }),
  );
}

for (const path of ['recipes.html#scroll-story', 'recipes.html#pinned-scroll-story']) {
  test(`the example of ${path} shows its picture before it is scrolled`, async () => {
    const share = await shareFilled(path, MOVING);
    assert.ok(share > 0.25, `It fills ${share} of its box.`);
  });
}

for (const path of ['sources.html#models', 'look.html#camera', 'effects.html#gather']) {
  test(`with no GPU, the model of ${path} has a poster`, async () => {
    const share = await shareFilled(path, { hasGpu: false });
    assert.ok(share > 0.03, `It fills ${share} of its box.`);
  });
}

for (const [word, recipe] of [
  ['carousel', 'stories.html#carousel'],
  ['webcam', 'recipes.html#camera-mirror'],
]) {
  test(`a search for "${word}" finds its recipe first`, async () => {
    const page = await open('manual/testing.html', { width: 1000, height: 600 });
    await page.waitForFunction(() => document.querySelector('#app').__vue_app__);
    await page.click('#local-search button');
    await (await page.waitForSelector('#localsearch-input')).focus();
    await page.keyboard.sendCharacter(word);
    const first = await page.waitForSelector('a.result');
    assert.equal(await first.evaluate(({ href }) => href.split('/').at(-1)), recipe);
  });
}
