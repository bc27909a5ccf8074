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
}
