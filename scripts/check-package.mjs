// Installs the package outside the checkout, from a tarball and from a git URL, and uses it as strangers do.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import ts from 'typescript';
import { BUNDLERS, buildWith, pageWith } from './package/bundlers.mjs';
import { execute, gitUrl, installInto, pack } from './package/install.mjs';
import {
  assertMoved,
  BACKENDS,
  hold,
  launch,
  readyElement,
  serve,
  shareChanged,
  shareStirred,
  visit,
} from './package/visit.mjs';
import { ROOT } from './root.mjs';

const MODELS = ['model.glb', 'ball-draco.glb', 'ball-meshopt.glb', 'ball-ktx2.glb'];
/** A bundler adds code of its own, so its first download may be this many times that of dist/web, whose size has an alarm. */
const MAX_BUNDLER_GROWTH = 1.15;

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Opens a page on a back end, and hands over its first element with the blocks drawn. */
function withElement(url, backend, use) {
  return visit(browser, `${url}?${backend}`, async ({ page, complaints }) => {
    const element = await readyElement(page, 'pixel-blocks');
    assert.equal(await element.evaluate((blocks) => blocks.currentBackend), backend);
    await use(element, page);
    assert.deepEqual(
      complaints.filter((text) => !text.includes('missing.jpg')),
      [],
    );
  });
}

async function checkFramework(element, page) {
  const columns = () => element.evaluate(async (blocks) => (await blocks.ready, blocks.stats.columns));
  for (const id of ['#heard', '#code']) {
    await page.waitForSelector(`${id}::-p-text(load)`);
  }
  assert.equal(await columns(), 24);
  await page.click('button');
  await page.waitForSelector('pixel-blocks[paused]');
  assert.equal(await columns(), 48);
  assert.deepEqual(
    await element.evaluate((blocks) => [blocks.magnetRadius, blocks.pointers[0]?.x]),
    [0.25, 0.3],
  );
  assertMoved(await shareChanged(element, () => element.evaluate((blocks) => blocks.advance(0.4))));
}

/** Counts the models that a worker samples, and the decoders that the page's own thread starts. */
function countModelWork() {
  const work = (window.modelWork = { inWorker: 0, onPage: 0 });
  const [{ postMessage }, { compile }] = [Worker.prototype, WebAssembly];
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.type === 'sample') work.inWorker++;
    postMessage.call(this, message, ...rest);
  };
  WebAssembly.compile = (bytes) => (work.onPage++, compile(bytes));
}

async function checkModels(element, folder) {
  await hold(element);
  await element.evaluate(countModelWork);
  for (const model of MODELS) {
    const show = async (blocks, src) => {
      Object.assign(blocks, { src, height: 160 });
      await blocks.advance(0);
      return [await blocks.ready, blocks.stats.blocks];
    };
    assert.deepEqual(await element.evaluate(show, folder + model), [true, 24 ** 2], model);
    const { inWorker, onPage } = await element.evaluate(() => {
      const work = { ...window.modelWork };
      window.modelWork.inWorker = 0;
      return work;
    });
    assert.ok(inWorker && !onPage, `${model} was not made in a worker`);
    const explode = (blocks, offset) => (
      blocks.setOffsets(new Float32Array(3 * 24 ** 2).fill(offset)),
      blocks.advance(0)
    );
    assertMoved(await shareChanged(element, () => element.evaluate(explode, 0.1)));
    await element.evaluate((blocks) => blocks.setOffsets(null));
  }
}

async function checkWorkers(element) {
  await hold(element);
  const step = async (blocks) => {
    for (const seconds of [0, 1]) await window.workers.step(seconds);
    await blocks.advance(0);
  };
  assertMoved(await shareChanged(element, () => element.evaluate(step)));
}

let tarball;
const packOnce = () => (tarball ??= pack());

for (const [origin, specOf] of Object.entries({ 'a tarball': packOnce, 'a git URL': gitUrl })) {
  describe(`installed from ${origin}`, () => {
    let project, installed, files, built;
    before(async () => {
      project = installInto('apps', specOf());
      installed = join(project, 'node_modules/pixel-blocks');
      cpSync(join(ROOT, 'test/models/files'), join(project, 'public'), { recursive: true });
      execute(project, 'npx', 'vite', 'build');
      [files, built] = [await serve(project), await serve(join(project, 'dist'))];
    });
    after(() => Promise.all([files?.close(), built?.close()]));

    it('passes publint', () => {
      execute(ROOT, 'npx', 'publint', installed, '--pack', 'false', '--strict');
    });

    it('holds the editor data and the notices, and depends on just what it imports', () => {
      const about = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
      for (const path of [about.customElements, about['web-types'], 'dist/vscode.html-custom-data.json']) {
        assert.match(readFileSync(join(installed, path), 'utf8'), /"magnet-radius"/);
      }
      assert.match(readFileSync(join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8'), /draco3dgltf/);
      assert.ok(existsSync(join(installed, 'LICENSE')));
      const imported = readdirSync(join(installed, 'dist/esm'), { recursive: true })
        .filter((path) => /\.[jt]s$/.test(path) && path !== 'jsx.d.ts')
        .flatMap(
          (path) => ts.preProcessFile(readFileSync(join(installed, 'dist/esm', path), 'utf8')).importedFiles,
        )
        .flatMap(({ fileName }) => /^(@[^/]+\/)?[^./]+/.exec(fileName)?.[0] ?? []);
      assert.deepEqual(new Set(imported), new Set(Object.keys(about.dependencies)));
    });

    it('is imported by Node', () => {
      const code = `for (const entry of ['', '/element', '/dom', '/workers', '/jsx']) {
        console.log(Object.keys(await import('pixel-blocks' + entry)).join());
      }
      for (const file of ['dist/web/pixel-blocks.js', 'dist/pixel-blocks.js', 'dist/pixel-blocks-models.js', 'custom-elements.json']) {
        import.meta.resolve('pixel-blocks/' + file);
      }`;
      const names = execute(project, process.execPath, '--input-type=module', '--eval', code);
      assert.equal(
        names,
        'PixelBlocks\nPixelBlocks\ndisintegrate,materialize,preload,transfer\nOffsetWorkers,serveOffsets',
      );
    });

    it('compiles in a strict TypeScript project', () => {
      execute(project, 'npx', 'tsc');
    });

    for (const backend of BACKENDS) {
      it(`stirs a picture and shows models by script tag, on ${backend}`, () =>
        withElement(`${files.url}classic.html`, backend, async (element, page) => {
          assertMoved(await shareStirred(element));
          await page.mouse.move(700, 500);
          await checkModels(element, 'public/');
        }));

      it(`runs workers and shows models through a bundler, on ${backend}`, () =>
        withElement(`${built.url}plain.html`, backend, async (element, page) => {
          assert.equal(await page.evaluate(() => window.wasRegistered), false);
          await checkWorkers(element);
          await page.evaluate(() => window.workers.stop());
          await checkModels(element, '');
        }));

      for (const framework of ['react', 'vue', 'svelte']) {
        it(`takes properties and sends events in ${framework}, on ${backend}`, () =>
          withElement(`${built.url}${framework}.html`, backend, checkFramework));
      }
    }

    for (const when of ['early', 'late']) {
      it(`tells React of its blocks on a page from a server that is hydrated ${when}`, () =>
        visit(browser, `${built.url}hydrated.html?${when}`, async ({ page, complaints }) => {
          assert.match(await (await fetch(page.url())).text(), /<figure><pixel-blocks><img /);
          await page.waitForSelector('figcaption');
          assertMoved(await shareStirred(await readyElement(page, 'pixel-blocks')));
          // React reports a failed hydration as an error of the page.
          assert.deepEqual(complaints, []);
        }));
    }

    it("runs under Vite's development server", async () => {
      const { createServer } = await import(
        pathToFileURL(join(project, 'node_modules/vite/dist/node/index.js'))
      );
      // Serving the built files has left it at "production".
      process.env.NODE_ENV = 'development';
      const server = await createServer({
        root: project,
        logLevel: 'error',
        server: { host: '127.0.0.1', port: 0 },
      });
      try {
        const [url] = (await server.listen()).resolvedUrls.local;
        await withElement(`${url}react.html`, 'webgl2', checkFramework);
        await withElement(`${url}plain.html`, 'webgl2', (element) => checkModels(element, ''));
      } finally {
        await server.close();
      }
    });
  });
}

/** The scripts among these requests, with the gzipped size of each. */
function scriptsIn(requests) {
  const read = async (url) => {
    const code = await (await fetch(url)).text();
    return { url, code, bytes: gzipSync(code, { level: 9 }).length };
  };
  return Promise.all([...new Set(requests)].filter((url) => /^http.*\.js$/.test(url)).map(read));
}

const totalOf = (scripts) => scripts.reduce((sum, { bytes }) => sum + bytes, 0);

/** The page's picture is far below the view, so nothing more is needed until the page scrolls. */
async function firstScripts(page, requests) {
  await page.waitForFunction(() => customElements.get('pixel-blocks'));
  await page.waitForNetworkIdle();
  return scriptsIn(requests);
}

/** Resolves with the size of the first download. */
function checkSite(url, backend, test, checkMore) {
  return visit(browser, url, async ({ page, requests, complaints }) => {
    const first = await firstScripts(page, requests);
    await page.$eval('pixel-blocks', (blocks, name) => (blocks.backend = name), backend);
    const element = await readyElement(page, 'pixel-blocks');
    assert.equal(await element.evaluate((blocks) => blocks.currentBackend), backend);
    assertMoved(await shareStirred(element));
    await page.mouse.move(700, 10);
    const all = await scriptsIn(requests);
    test.diagnostic(`${totalOf(first)} bytes at first, and ${totalOf(all)} with the picture's blocks`);

    const has = (scripts, word) => scripts.some(({ code }) => code.includes(word));
    const drawCalls = { webgpu: 'beginRenderPass', webgl2: 'drawElementsInstanced' };
    for (const [name, call] of Object.entries(drawCalls))
      assert.deepEqual([has(first, call), has(all, call)], [false, name === backend], `the code for ${name}`);
    assert.ok(!has(all, 'KHR_draco'), 'A picture needs no model support.');

    await checkMore(element, page);
    await checkModels(element, '');
    assert.deepEqual(complaints, []);
    return totalOf(first);
  });
}

/** `getDom` runs in the page, and gives what has `disintegrate`. */
async function checkDisintegrate(page, getDom) {
  const leave = async (dom) => {
    // An element leaves without blocks if those take 3 seconds, as they may on a busy machine. So long timers are held back.
    const { setTimeout } = window;
    window.setTimeout = (callback, ms) => setTimeout(callback, ms >= 3000 ? 10 * ms : ms);
    let hasPlayed = false;
    document.querySelector('p').scrollIntoView();
    const leaving = dom.disintegrate(document.querySelector('p'), { duration: 0.5 });
    const watch = setInterval(() => (hasPlayed ||= leaving.progress > 0 && leaving.progress < 1));
    await leaving;
    clearInterval(watch);
    window.setTimeout = setTimeout;
    return [hasPlayed, document.querySelector('p')];
  };
  assert.deepEqual(await page.evaluate(leave, await page.evaluateHandle(getDom)), [true, null]);
}

async function checkSubpaths(element, page) {
  const isSameClass = async () =>
    (await window.importElement()).PixelBlocks === customElements.get('pixel-blocks');
  assert.ok(await page.evaluate(isSameClass));
  await page.evaluate(() => window.startWorkers());
  await checkWorkers(element);
  await page.evaluate(() => window.workers.stop());
  await checkDisintegrate(page, () => window.importDom());
}

describe('installed from a tarball into a project without any configuration', () => {
  let project, cdn, cdnSite, firstBytesOfWeb;
  before(async () => {
    project = installInto('bundlers', packOnce());
    cpSync(join(ROOT, 'test/models/files'), join(project, 'public'), { recursive: true });
    cdn = await serve(join(project, 'node_modules'));
    const tag = `<script type="module" src="${cdn.url}pixel-blocks/dist/web/pixel-blocks.js"></script>`;
    writeFileSync(join(project, 'public/cdn.html'), pageWith(project, tag));
    cdnSite = await serve(join(project, 'public'));
    firstBytesOfWeb = totalOf(
      await visit(browser, `${cdnSite.url}cdn.html`, ({ page, requests }) => firstScripts(page, requests)),
    );
  });
  after(() => Promise.all([cdn?.close(), cdnSite?.close()]));

  for (const backend of BACKENDS) {
    it(`runs from another origin, as from a CDN, on ${backend}`, (test) =>
      checkSite(`${cdnSite.url}cdn.html`, backend, test, (_, page) =>
        checkDisintegrate(page, () => customElements.get('pixel-blocks')),
      ));
  }

  for (const bundler of Object.keys(BUNDLERS)) {
    describe(`built by ${bundler}`, () => {
      let site;
      before(async () => (site = await serve(buildWith(bundler, project))));
      after(() => site?.close());

      for (const backend of BACKENDS) {
        it(`loads by use, shows a picture and models, and has every subpath, on ${backend}`, async (test) => {
          const bytes = await checkSite(`${site.url}index.html`, backend, test, checkSubpaths);
          assert.ok(bytes <= firstBytesOfWeb * MAX_BUNDLER_GROWTH, `${bytes} bytes, for ${firstBytesOfWeb}`);
        });
      }
    });
  }
});
