// Builds dist/: the classic script, the files that it fetches late, the ES modules and the shader tools.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { build } from 'vite';
import { builtInEffectShaders, coreShaders } from './shaders/core.mjs';
import { ROOT } from './root.mjs';
import { staticImports } from './static-imports.mjs';
import { trimText } from './trim-text.mjs';

const DIST = join(ROOT, 'dist');
const BANNER = '/*! pixel-blocks (MIT), with Lit (BSD-3-Clause, Google LLC) and gl-matrix (MIT) */';
/** What the script loads on first use, as `pixel-blocks-NAME.js`. */
const LATE_FILES = { models: 'src/models/classic.ts', capture: 'src/dom/capture.ts' };
const CLASSIC_NAMESAKES = {
  './model-support.js': join(ROOT, 'src/sources/model-support.classic.ts'),
  './load-capture.js': join(ROOT, 'src/dom/load-capture.classic.ts'),
  './urls.js': join(ROOT, 'src/models/worker/urls.classic.ts'),
};

/** What any build of src/ needs. */
export const shaderPlugins = () => [coreShaders(), builtInEffectShaders()];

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
      target: browserslistToEsbuild(undefined, { path: ROOT }),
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
      // A number gzips better than the name of a constant.
      optimization: { inlineConst: { mode: 'all', pass: 3 } },
      output: { format: 'iife', entryFileNames: 'pixel-blocks.js', minify: true, postBanner: BANNER },
    },
    {
      plugins: [...plugins, ...shaderPlugins(), trimText(), staticImports()],
      resolve: {
        // Under a development server, Lit's development build would be chosen.
        conditions: ['browser', 'production'],
        alias: CLASSIC_NAMESAKES,
      },
    },
  );
  // One at a time, so that they share no chunk: bundlers copy the model files singly.
  for (const [name, input] of Object.entries(LATE_FILES)) {
    const names = { entryFileNames: `pixel-blocks-${name}.js`, chunkFileNames: 'pixel-blocks-[name].js' };
    await bundle(
      outDir,
      { input, output: { format: 'es', minify: true, ...names } },
      { resolve: { alias: CLASSIC_NAMESAKES } },
    );
  }
}

/** Vite marks each `new URL(path, import.meta.url)` as done, which would hide it from a user's bundler too. */
function keepAssetUrls() {
  return {
    name: 'keep-asset-urls',
    renderChunk: (code) => ({ code: code.replaceAll('"" + import.meta.url', 'import.meta.url'), map: null }),
  };
}

function buildModules() {
  return bundle(
    join(DIST, 'esm'),
    {
      input: {
        index: 'src/index.ts',
        element: 'src/element/index.ts',
        dom: 'src/dom/index.ts',
        workers: 'src/workers/index.ts',
      },
      external: [/^(lit|gl-matrix)($|\/)/],
      output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
    },
    {
      plugins: [...shaderPlugins(), trimText(), keepAssetUrls()],
      resolve: { alias: { './urls.js': join(ROOT, 'src/models/worker/urls.esm.ts') } },
      build: { minify: false },
    },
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
