// Builds dist/: the classic script, the model support that it fetches, and the ES modules.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { minify } from 'terser';
import { build } from 'vite';
import { mangle } from './mangle.mjs';
import { minifyStyles } from './minify-styles.mjs';
import { shaders } from './shaders/plugin.mjs';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
const DIST = join(ROOT, 'dist');
const BANNER = '/*! pixel-blocks (MIT), with Lit (BSD-3-Clause, Google LLC) and gl-matrix (MIT) */';

/** Terser finds a little more after Vite's own minifier. @returns {import('vite').Plugin} */
function minifyTwice() {
  const options = { ecma: 2020, compress: { passes: 3 }, format: { preamble: BANNER, comments: false } };
  return {
    name: 'minify-twice',
    async generateBundle(_, files) {
      for (const file of Object.values(files)) file.code = (await minify(file.code, options)).code;
    },
  };
}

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
      lib: { entry: rolldownOptions.input, name: 'PixelBlocks', formats: [rolldownOptions.output.format] },
      rolldownOptions,
    },
  });
}

/** @param {{ outDir?: string, shaderOverrides?: Record<string, string> }} options */
export async function buildClassic({ outDir = DIST, shaderOverrides } = {}) {
  await bundle(
    outDir,
    {
      input: 'src/classic.ts',
      output: {
        format: 'iife',
        entryFileNames: 'pixel-blocks.js',
        minify: true,
      },
    },
    {
      plugins: [shaders(shaderOverrides), minifyStyles(), mangle(ROOT), minifyTwice()],
      resolve: {
        // Also under a development server.
        conditions: ['browser', 'production'],
        alias: {
          './backends.js': join(ROOT, 'src/core/backends.classic.ts'),
          '../load-extras.js': join(ROOT, 'src/load-extras.classic.ts'),
          './model-support.js': join(ROOT, 'src/sources/model-support.classic.ts'),
        },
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
      external: [/^@lit\//, /^gl-matrix($|\/)/],
      output: { format: 'es', entryFileNames: '[name].js', chunkFileNames: 'chunks/[name]-[hash].js' },
    },
    { plugins: [shaders({}, { isSplit: true }), minifyStyles(), mangle(ROOT)] },
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.includes('--clean')) rmSync(DIST, { recursive: true, force: true });
  await buildClassic();
  await buildModules();
}
