// The site in the oldest browsers that we support. slow/old-browser.test.mjs has more.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { becomeOldBrowser } from './old-browser.mjs';
import { changed, saved } from './saving.mjs';
import { edit, frameOf } from './support.mjs';

test('an old browser saves the same sharp PNG as a new one', async () => {
  const frames = [];
  for (const prepare of [undefined, becomeOldBrowser]) {
    const page = await edit('src=waves.jpg&effect=wave&width=64&grid=8&look=photo&bleed=0', { prepare });
    await frameOf(page, 0.3);
    frames.push(...(await saved(page, 'png', { size: 256 })).frames);
  }
  assert.ok(changed(...frames) < 0.002, `${changed(...frames)} of it differs.`);
});
