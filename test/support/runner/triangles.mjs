import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { trianglesOnly } from '../../../scripts/triangles/plugin.mjs';

async function buildScript() {
  const { buildClassic } = await import('../../../scripts/build.mjs');
  const outDir = mkdtempSync(join(tmpdir(), 'pixel-blocks-'));
  try {
    await buildClassic({ outDir, plugins: [trianglesOnly] });
    return readFileSync(join(outDir, 'pixel-blocks.js'), 'utf8');
  } finally {
    rmSync(outDir, { recursive: true });
  }
}

/** Serves the script without its fast paths as /triangles.js. It is built when a test first asks for it. */
export function trianglesPlugin() {
  let script;
  return {
    name: 'triangles',
    serve: ({ path }) => (path === '/triangles.js' ? (script ??= buildScript()) : undefined),
  };
}
