import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';
import { buildClassic, buildWeb } from '../scripts/build.mjs';
import { trianglesOnly } from '../scripts/triangles/plugin.mjs';
import { dracoTorus } from './draco-model.mjs';

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const CACHE = here('../node_modules/.cache/bench');
const DRACO_TRIANGLES = 100_000;

/** Has `flow` work out its noise for each block, to show what the field saves. @type {import('vite').Plugin} */
const noisePerBlock = {
  name: 'noise-per-block',
  transform: (code, id) =>
    id.endsWith('flow.wgsl') ? code.replace(/fieldAt\((.*)\)/, 'fillField($1, uniforms)') : null,
};

/** @param {string} from @param {string} to */
function copyScripts(from, to) {
  mkdirSync(to);
  for (const name of readdirSync(from))
    if (name.endsWith('.js')) copyFileSync(join(from, name), join(to, name));
}

/** The bench times the script that a page would load, and two variants of it. */
async function buildScripts() {
  const [scripts, variant] = [join(CACHE, 'scripts'), join(CACHE, 'variant')];
  // The dev server would otherwise bundle Lit's development build.
  process.env.NODE_ENV = 'production';
  rmSync(CACHE, { recursive: true, force: true });
  await buildClassic({ outDir: scripts });
  await buildWeb({ outDir: join(scripts, 'web') });
  for (const [name, plugin] of Object.entries({
    'noise-per-block': noisePerBlock,
    triangles: trianglesOnly,
  })) {
    await buildClassic({ outDir: variant, plugins: [plugin] });
    copyFileSync(join(variant, 'pixel-blocks.js'), join(scripts, `${name}.js`));
  }
  for (const name of readdirSync(scripts, { recursive: true }))
    if (/meshopt|\.map$/.test(name)) rmSync(join(scripts, name));
  writeFileSync(join(scripts, 'torus-draco.glb'), await dracoTorus(DRACO_TRIANGLES));
  // The dist folder of the build that the query word `against` compares with.
  if (process.env.BENCH_AGAINST) copyScripts(process.env.BENCH_AGAINST, join(scripts, 'other'));
  return scripts;
}

export default defineConfig(async () => ({
  root: here('.'),
  base: './',
  publicDir: await buildScripts(),
  cacheDir: here('../node_modules/.vite/bench'),
  resolve: { alias: { 'pixel-blocks/workers': here('../src/workers/index.ts') } },
  server: { host: '127.0.0.1' },
  worker: { format: 'es' },
  build: {
    target: 'es2022',
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { input: [here('index.html'), here('case.html'), here('long.html')] },
  },
}));
