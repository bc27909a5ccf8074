import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import browserslistToEsbuild from 'browserslist-to-esbuild';
import { zipSync } from 'fflate';
import { build, defineConfig } from 'vite';
import { build as buildManual } from 'vitepress';
import { buildClassic, shaderPlugins } from '../scripts/build.mjs';
import { notices } from '../scripts/package/notices.mjs';
import { webFiles } from '../scripts/web-files.mjs';
import { importMapScript, MODEL_SUPPORT, sideFilesIn } from './side-files.ts';

// Otherwise the dev server would offer for download a script with Lit's development build in it.
process.env.NODE_ENV = 'production';

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const target = browserslistToEsbuild(undefined, { path: here('..') });

/**
 * The folder `pixel-blocks/`, a zip of it, and the classic script for embed.html and the playground's download.
 *
 * @param {string} outDir
 */
async function buildElement(outDir) {
  const files = {
    ...(await webFiles()),
    LICENSE: readFileSync(here('../LICENSE')),
    'THIRD-PARTY-NOTICES.txt': Buffer.from(notices()),
  };
  mkdirSync(join(outDir, 'pixel-blocks'), { recursive: true });
  for (const [name, bytes] of Object.entries(files)) writeFileSync(join(outDir, 'pixel-blocks', name), bytes);
  writeFileSync(join(outDir, 'pixel-blocks.zip'), zipSync({ 'pixel-blocks': files }));
  await buildClassic({ outDir });
  writeSandboxCopies(outDir);
}

/** Model support is left out, as it is large, and a model needs CORS in a sandbox anyway. @param {string} outDir */
function writeSandboxCopies(outDir) {
  const read = (name, encoding) => readFileSync(join(outDir, name), encoding);
  const copies = sideFilesIn(read('pixel-blocks.js', 'utf8'))
    .filter((name) => name !== MODEL_SUPPORT)
    .map((name) => [name, `data:text/javascript;base64,${read(name, 'base64')}`]);
  writeFileSync(join(outDir, 'embed-sandbox.js'), importMapScript(copies));
}

/**
 * The files that are served as they are. The pages load the same folder that they offer for download, and the
 * artwork lies beside it, so that a snippet's `src="photo.jpg"` is true as it stands.
 *
 * @param {string} outDir
 */
async function gatherFiles(outDir) {
  rmSync(outDir, { recursive: true, force: true });
  cpSync(here('public/art'), outDir, { recursive: true });
  cpSync(here('embed/embed.html'), join(outDir, 'embed.html'));
  await buildElement(outDir);
  // A classic script, as a sandboxed frame may load a module only with CORS.
  const lib = { entry: here('embed/main.ts'), name: 'embed', formats: ['iife'], fileName: () => 'embed.js' };
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    build: { outDir, emptyOutDir: false, target, lib },
  });
  return outDir;
}

/** @param {string[]} names @returns {import('vite').Plugin} */
function listClassicFiles(names) {
  const items = names.map((name) => `<li><a href="${name}" download>${name}</a></li>`);
  return {
    name: 'list-classic-files',
    transformIndexHtml: (page) =>
      page.replace("<!-- The build lists the classic script's files here. -->", items.join('')),
  };
}

/** The pages load the built script, so an edit to its source builds it again. @returns {import('vite').Plugin} */
function rebuildOnEdit(outDir) {
  const folders = [here('../src'), here('../shaders')];
  let building = Promise.resolve();
  return {
    name: 'rebuild-on-edit',
    configureServer({ watcher, ws }) {
      const rebuild = () =>
        buildElement(outDir).then(
          () => ws.send({ type: 'full-reload' }),
          ({ message }) => ws.send({ type: 'error', err: { message, stack: '' } }),
        );
      watcher.add(folders).on('all', (event, path) => {
        if (event === 'change' && folders.some((folder) => path.startsWith(folder)))
          building = building.then(rebuild);
      });
    },
  };
}

/** Vite serves a public file only by its whole name, where any other server finds a folder's index.html. @returns {import('vite').Plugin} */
function serveManualIndex() {
  return {
    name: 'serve-manual-index',
    configureServer({ middlewares }) {
      middlewares.use((request, response, next) => {
        if (request.url === '/manual') return response.writeHead(302, { location: '/manual/' }).end();
        request.url = request.url.replace(/^\/manual\/(?=$|\?)/, '/manual/index.html');
        next();
      });
    },
  };
}

export default defineConfig(async ({ command }) => {
  const publicDir = await gatherFiles(here(`../node_modules/.cache/demo-${command}`));
  await buildManual(here('../docs'), { outDir: join(publicDir, 'manual') }).catch((error) => {
    // A dead link in a page that is being written should not keep the playground from starting.
    if (command === 'build') throw error;
    console.error(`The manual could not be built: ${error.message}`);
  });
  const chunkFiles = readdirSync(publicDir).filter((name) => /^pixel-blocks-.*\.js$/.test(name));
  return {
    root: here('.'),
    base: './',
    appType: 'mpa',
    publicDir,
    cacheDir: here('../node_modules/.vite/demo'),
    plugins: [
      ...shaderPlugins(),
      listClassicFiles(['pixel-blocks.js', ...chunkFiles]),
      rebuildOnEdit(publicDir),
      serveManualIndex(),
    ],
    resolve: { alias: { 'pixel-blocks/workers': here('../src/workers/index.ts') } },
    // In the pages themselves, Vite's search for dependencies would take the element's address for a package.
    optimizeDeps: { entries: ['*/main.ts'] },
    server: { host: '127.0.0.1' },
    worker: { format: 'es' },
    build: {
      outDir: here('../site'),
      emptyOutDir: true,
      target,
      rolldownOptions: {
        input: ['index.html', 'playground.html', 'check.html'].map(here),
        // The helpers that the playground takes from src/ can reach model support, but only the built element opens models.
        external: ['../models/index.js'],
      },
    },
  };
});
