// Addresses that were stored under release 8969557, on today's site.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LINKS, SAMPLES } from '../released/fixture/links.mjs';
import { BASE, frameOf, open } from './support.mjs';

/** As on a busy disk, the visitor's stored files are read well after the page has loaded. */
function slowDownStorage() {
  Object.defineProperty(IDBOpenDBRequest.prototype, 'onsuccess', {
    set(listener) {
      this.addEventListener('success', () => setTimeout(listener, 1000));
    },
  });
}

for (const [link, properties] of Object.entries(LINKS)) {
  test(`${link} shows its scene, which moves`, async () => {
    const page = await open(link, { width: 400, height: 300, prepare: slowDownStorage });
    assert.ok((await frameOf(page, 0)) !== (await frameOf(page, 0.7)), 'The blocks move.');
    const read = (element, paths) =>
      paths.map((path) => [path, path.split('.').reduce((owner, name) => owner[name], element)]);
    const found = await page.$eval('pixel-blocks', read, Object.keys(properties));
    assert.deepEqual(Object.fromEntries(found), properties);
  });
}

test('the samples that links name are still there', async () => {
  for (const name of SAMPLES) assert.equal((await fetch(BASE + name, { method: 'HEAD' })).status, 200, name);
});
