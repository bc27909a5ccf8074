// Addresses and files that were stored under a release, on today's site.
import assert from 'node:assert/strict';
import { rmSync, utimesSync } from 'node:fs';
import { test } from 'node:test';
import { entriesOf, listOf } from '../released/releases.mjs';
import { BASE, frameOf, open, ownFile, ownFiles } from './support.mjs';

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
async function storeFile({ database, store, key, file: { text, name, ...options } }, picked) {
  const request = indexedDB.open(database);
  request.onupgradeneeded = () => request.result.createObjectStore(store);
  await new Promise((resolve) => (request.onsuccess = resolve));
  const transaction = request.result.transaction(store, 'readwrite');
  transaction.objectStore(store).put(picked?.files[0] ?? new File([text], name, options), key);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  request.result.close();
}

for (const stored of listOf('STORED_FILES')) {
  const assertShown = async () => {
    const page = await open(stored.link, { hasGpu: false });
    const shown = await page.$eval('#stage pixel-blocks', async ({ src }) => (await fetch(src)).text());
    assert.equal(shown, stored.file.text);
  };

  test(`${stored.link} shows the file that the browser has kept`, async () => {
    await (await open('logo.svg')).evaluate(storeFile, stored);
    await assertShown();
  });

  test(`${stored.link} shows a file that was picked, and is no longer on the disk`, async () => {
    const { name, text, lastModified } = stored.file;
    const path = ownFile(name, text);
    utimesSync(path, new Date(lastModified), new Date(lastModified));
    ownFiles.set('pick.html', '<!doctype html><input type="file">');
    const picker = await open('/own/pick.html');
    const input = await picker.$('input');
    await input.uploadFile(path);
    await picker.evaluate(storeFile, stored, input);
    await picker.goto('about:blank');
    rmSync(path);
    await assertShown();
  });
}

test('the samples that links name are still there', async () => {
  for (const name of listOf('SAMPLES'))
    assert.equal((await fetch(BASE + name, { method: 'HEAD' })).status, 200, name);
});
