// Addresses and files that were stored under a release, on today's site.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { entriesOf, listOf } from '../released/releases.mjs';
import { BASE, frameOf, open } from './support.mjs';

/** As on a busy disk, the visitor's stored files are read well after the page has loaded. */
function slowDownStorage() {
  Object.defineProperty(IDBOpenDBRequest.prototype, 'onsuccess', {
    set(listener) {
      this.addEventListener('success', () => setTimeout(listener, 1000));
    },
  });
}

for (const [link, properties] of entriesOf('LINKS')) {
  test(`${link} shows its scene, which moves`, async () => {
    const page = await open(link, { width: 400, height: 300, prepare: slowDownStorage });
    assert.ok((await frameOf(page, 0)) !== (await frameOf(page, 0.7)), 'The blocks move.');
    const read = (element, paths) =>
      paths.map((path) => [path, path.split('.').reduce((owner, name) => owner[name], element)]);
    const found = await page.$eval('pixel-blocks', read, Object.keys(properties));
    assert.deepEqual(Object.fromEntries(found), properties);
  });
}

/** Runs in the page, and writes as the release did. */
async function storeFile({ database, store, key, file: { text, name, ...options } }) {
  const request = indexedDB.open(database);
  request.onupgradeneeded = () => request.result.createObjectStore(store);
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction(store, 'readwrite');
  transaction.objectStore(store).put(new File([text], name, options), key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  request.result.close();
}

for (const stored of listOf('STORED_FILES')) {
  test(`${stored.link} shows the file that the browser has kept`, async () => {
    await (await open('logo.svg')).evaluate(storeFile, stored);
    const page = await open(stored.link, { hasGpu: false });
    const shown = await page.$eval('#stage pixel-blocks', async ({ src }) => (await fetch(src)).text());
    assert.equal(shown, stored.file.text);
  });
}

test('the samples that links name are still there', async () => {
  for (const name of listOf('SAMPLES'))
    assert.equal((await fetch(BASE + name, { method: 'HEAD' })).status, 200, name);
});
