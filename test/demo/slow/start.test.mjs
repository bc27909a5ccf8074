// The server of `npm start`.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createServer } from 'vite';

test('the manual opens by the name of its folder', async (context) => {
  const configFile = fileURLToPath(new URL('../../../demo/vite.config.mjs', import.meta.url));
  const server = await createServer({ configFile, logLevel: 'error', server: { port: 0 } });
  context.after(() => server.close());
  const [base] = (await server.listen()).resolvedUrls.local;
  const page = await (await fetch(`${base}manual/index.html`)).text();
  assert.match(page, /VitePress/);
  for (const path of ['manual/', 'manual/?from=home', 'manual'])
    assert.equal(await (await fetch(base + path)).text(), page, path);
});
