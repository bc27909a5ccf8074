// Builds dist/: the module for pages, the classic script, the ES modules for bundlers and the shader tools.
import { createHash } from 'node:crypto';
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { build } from 'vite';
import { basisTranscoder } from './basis-transcoder.mjs';
import { builtInEffectShaders, coreShaders } from './shaders/core.mjs';
import { ownCopies } from './own-copies.mjs';
import { ROOT } from './root.mjs';
import { sharedByFolder } from './shared-by-folder.mjs';
import { shortProperties } from './short-properties.mjs';
import { shadersFirst, staticImports } from './static-imports.mjs';
import { trimText } from './trim-text.mjs';

const DIST = join(ROOT, 'dist');
const BANNER = '/*! pixel-blocks (MIT), with Lit (BSD-3-Clause, Google LLC) */';
/** What the script loads on first use, as `pixel-blocks-NAME.js`. */
const LATE_FILES = { models: 'src/models/classic.ts', capture: 'src/dom/capture/index.ts' };
/** A number gzips better than the name of a constant. */
const OPTIMIZATION = { inlineConst: { mode: 'all', pass: 3 } };
/** The minifier can inline a constant only if the bundler has not made a `var` of it. */
const MINIFIED = { minify: true, comments: false, topLevelVar: false };
/** Under a development server, Lit's development build would be chosen. */
const CONDITIONS = ['browser', 'production'];
/** The module for pages has these as ordinary chunks. */
const CLASSIC_LATE_FILES = {
  ...LATE_FILES,
  video: 'src/sources/video/fast-path.ts',
  transitions: 'src/dom/blocks/transitions.ts',
  topple: 'src/topple/index.ts',
  erase: 'src/erase/index.ts',
  show: 'src/element/show/index.ts',
  'page-canvas': 'src/element/page-canvas.ts',
};
const CLASSIC_NAMESAKES = {
  './prefetch.js': join(ROOT, 'src/element/prefetch.classic.ts'),
  './urls.js': join(ROOT, 'src/models/worker/urls.classic.ts'),
};

/** What any build of src/ needs. */
export const shaderPlugins = (options) => [coreShaders(), builtInEffectShaders(options)];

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
    plugins: [config.plugins, basisTranscoder(), shortProperties()],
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
      input: 'src/script.ts',
      optimization: OPTIMIZATION,
      output: { ...MINIFIED, format: 'iife', entryFileNames: 'pixel-blocks.js', postBanner: BANNER },
    },
    {
      plugins: [
        ...plugins,
        ...shaderPlugins(),
        trimText(),
        shadersFirst(),
        staticImports({ ...CLASSIC_LATE_FILES, models: 'src/models/index.ts' }),
      ],
      resolve: { conditions: CONDITIONS, alias: CLASSIC_NAMESAKES },
    },
  );
  await buildLateFiles(CLASSIC_LATE_FILES, outDir, (name) => `pixel-blocks-${name}.js`);
}

/**
 * Builds files one at a time, so that they share nothing: model support is a worker too, and bundlers copy its files
 * singly. Gives the name of each one's file.
 *
 * @param {Record<string, string>} inputs
 * @param {string} outDir
 * @param {(name: string) => string} fileNameOf
 */
async function buildLateFiles(inputs, outDir, fileNameOf) {
  const fileNames = {};
  for (const [name, input] of Object.entries(inputs)) {
    const names = { entryFileNames: fileNameOf(name), chunkFileNames: fileNameOf('[name]') };
    const [{ output }] = await bundle(
      outDir,
      { input, output: { format: 'es', minify: true, ...names } },
      { plugins: shaderPlugins(), resolve: { alias: CLASSIC_NAMESAKES } },
    );
    fileNames[name] = output[0].fileName;
  }
  return fileNames;
}

/** The chunks of one build work only with each other, so all their names carry one hash, of all that they are built from. */
function buildHash() {
  const files = ['src', 'shaders', 'scripts']
    .flatMap((folder) => readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const hash = createHash('sha256');
  for (const file of [...files.sort(), join(ROOT, 'package.json')]) hash.update(readFileSync(file));
  return hash.digest('hex').slice(0, 8);
}

/** How a build that loads by use names and divides its chunks. @param {ReturnType<typeof ownCopies>} copies */
function chunksIn(folder, copies, isInElement) {
  const hash = buildHash();
  return {
    chunkFileNames: ({ name, facadeModuleId }) =>
      `${folder}${copies.chunkName(facadeModuleId ?? '') ?? name}-${hash}.js`,
    codeSplitting: { groups: [{ name: 'element', test: isInElement }] },
  };
}

/**
 * The module for a page's `<script type="module">`, and the files that it imports as it needs them.
 *
 * @param {{ outDir?: string }} options
 */
export async function buildWeb({ outDir = join(DIST, 'web') } = {}) {
  rmSync(outDir, { recursive: true, force: true });
  const input = 'src/script.ts';
  const copies = ownCopies([input]);
  const { models, capture } = await buildLateFiles(LATE_FILES, outDir, (name) => `${name}-[hash].js`);
  const builtApart = { '../models/index.js': models, './capture/index.js': capture };
  const importBuiltApart = {
    name: 'import-built-apart',
    enforce: 'pre',
    resolveId: (source) => builtApart[source] && { id: `./${builtApart[source]}`, external: true },
  };
  const isInElement = (id) => !copies.chunkName(id);
  await bundle(
    outDir,
    {
      input,
      optimization: OPTIMIZATION,
      preserveEntrySignatures: 'allow-extension',
      makeAbsoluteExternalsRelative: false,
      output: {
        ...MINIFIED,
        format: 'es',
        entryFileNames: 'pixel-blocks.js',
        postBanner: ({ isEntry }) => (isEntry ? BANNER : ''),
        ...chunksIn('', copies, isInElement),
      },
    },
    {
      plugins: [
        importBuiltApart,
        copies,
        ...shaderPlugins({ loadsLate: true }),
        trimText(),
        sharedByFolder('pixel-blocks.js'),
      ],
      resolve: { conditions: CONDITIONS },
    },
  );
}

/** Vite marks each `new URL(path, import.meta.url)` as done, which would hide it from a user's bundler too. */
function keepAssetUrls() {
  return {
    name: 'keep-asset-urls',
    renderChunk: (code) => ({ code: code.replaceAll('"" + import.meta.url', 'import.meta.url'), map: null }),
  };
}

function buildModules() {
  const copies = ownCopies(['src/element/index.ts', 'src/dom/index.ts']);
  const isInElement = (id) => copies.isFirst(id) && !/src\/(index\.ts|dom\/)/.test(id);
  rmSync(join(DIST, 'esm/chunks'), { recursive: true, force: true });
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
      output: { format: 'es', entryFileNames: '[name].js', ...chunksIn('chunks/', copies, isInElement) },
    },
    {
      plugins: [copies, ...shaderPlugins({ loadsLate: true }), trimText(), keepAssetUrls()],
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
  await buildWeb();
  await buildClassic();
  await buildModules();
  await buildTools();
}
