// Builds dist/: the classic script, the model support that it fetches, the ES modules and the shader tools.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { coreShaders } from './shaders/core.mjs';
import effectShaders from './shaders/vite.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const DIST = join(ROOT, 'dist');
const BANNER = '/*! pixel-blocks (MIT), with Lit (BSD-3-Clause, Google LLC) and gl-matrix (MIT) */';

/** What any build of src/ needs. */
export const shaderPlugins = () => [coreShaders(), effectShaders()];

/**
 * @param {string} outDir
 * @param {import('vite').Rolldown.RolldownOptions} rolldownOptions
 * @param {import('vite').InlineConfig} config
 */
function bundle(outDir, rolldownOptions, config = {}) {
  return build({
    root: ROOT,
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    ...config,
    build: {
      outDir,
      emptyOutDir: false,
      target: 'es2022',
      sourcemap: true,
      lib: { entry: rolldownOptions.input, name: 'PixelBlocks', formats: [rolldownOptions.output.format] },
      rolldownOptions,
      ...config.build,
    },
  });
}

/** @param {{ outDir?: string, plugins?: import('vite').Plugin[] }} options */
export async function buildClassic({ outDir = DIST, plugins = [] } = {}) {
  await bundle(
    outDir,
    {
      input: 'src/classic.ts',
      output: { format: 'iife', entryFileNames: 'pixel-blocks.js', minify: true, postBanner: BANNER },
    },
    {
      plugins: [...plugins, ...shaderPlugins()],
      resolve: {
        // Under a development server, Lit's development build would be chosen.
        conditions: ['browser', 'production'],
        alias: { './model-support.js': join(ROOT, 'src/sources/model-support.classic.ts') },
      },
    },
  );
  await bundle(outDir, {
    input: 'src/models/index.ts',
    output: {
      format: 'es',
      entryFileNames: 'pixel-blocks-models.js',
      chunkFileNames: 'pixel-blocks-[name].js',
      minify: true,
    },
  });
}

function buildModules() {
  return bundle(
    join(DIST, 'esm'),
    {
      input: { index: 'src/index.ts', element: 'src/element/index.ts', workers: 'src/workers/index.ts' },
      external: [/^(lit|gl-matrix)($|\/)/],
      output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
    },
    { plugins: shaderPlugins(), build: { minify: false } },
  );
}

/** naga goes into the tools, so that those who write no effect don't install it as a package. */
async function buildTools() {
  const input = { vite: 'scripts/shaders/vite.mjs', command: 'scripts/shaders/command.mjs' };
  await bundle(
    join(DIST, 'tools'),
    // naga claims to have no side effects, but starts its WebAssembly as one.
    {
      input,
      treeshake: false,
      output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: '[name].js' },
    },
    { ssr: { noExternal: true }, build: { ssr: true, sourcemap: false } },
  );
  cpSync(fileURLToPath(import.meta.resolve('naga-wasm/naga_bg.wasm')), join(DIST, 'tools/wasm/naga_bg.wasm'));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.includes('--clean')) rmSync(DIST, { recursive: true, force: true });
  await buildClassic();
  await buildModules();
  await buildTools();
}
