import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { assertAccessible, DESKTOP, PHONE } from '../axe.mjs';
import { open, SITE } from '../support.mjs';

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
