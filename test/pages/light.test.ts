// Whole pages that load dist/web/pixel-blocks.js: what they download, when, and what happens until it is there.
import { expect } from '@open-wc/testing';
import { once, RED, rendered, screenshot, until, warnings } from '../support/browser.js';
import { record, showsBlocks, showsPicture } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';
import { release, rootWithOutage, rootWithStall, served, startPage } from '../support/served.js';

const FIRST = ['pixel-blocks'];
const LATE = ['runtime', 'webgl2', 'effect-magnet'];
const red = solid(40, 20, 'red');
const image = (url = served(red)) => `<img src="${url}" alt="" width="40" height="20">`;
const tag = (attributes = '', content = image()) =>
  `<pixel-blocks backend="webgl2" shadow="0" ${attributes}>${content}</pixel-blocks>`;
/** It keeps the page loading until it is released. */
const slowImage = () => served(red, { isGated: true });

/** Timers of a second or more wait for `passTime`, which fires those that are running. */
async function openLightPage(markup, { root = '', query = '', prepare = (page) => page } = {}) {
  const timers = new Map();
  const { page, frame } = startPage(
    `<script type="module" src="${root}/dist/web/pixel-blocks.js${query}"></script>${markup}`,
    {
      prepare(page) {
        const { setTimeout, clearTimeout } = page;
        page.setTimeout = (callback, ms = 0) => {
          const timer = setTimeout(callback, ms < 1000 ? ms : 600_000);
          if (ms >= 1000) timers.set(timer, callback);
          return timer;
        };
        page.clearTimeout = (timer) => (timers.delete(timer), clearTimeout(timer));
        prepare(page);
      },
    },
  );
  await until(() => page.customElements.get('pixel-blocks'));
  const passTime = () => [...timers].forEach(([timer, callback]) => (page.clearTimeout(timer), callback()));
  /** The scripts that have arrived, without their hashes. */
  const downloads = () =>
    page.performance
      .getEntriesByType('resource')
      .flatMap(({ name }) => /dist\/web\/(.*?)(-[\w-]{8})?\.js/.exec(name)?.[1] ?? [])
      .sort();
  const elements = [...page.document.querySelectorAll('pixel-blocks')];
  return { page, frame, elements, element: elements[0], passTime, downloads };
}

const seenIn = async (frame) => colorAt(await screenshot(frame), 20, 18).slice(0, 3);
const hasBlocks = (element) => element.stats.blocks > 0;

describe('what a page downloads', () => {
  for (const backend of ['webgpu', 'webgl2']) {
    // WebKitGTK has no WebGPU.
    if (backend === 'webgpu' && navigator.vendor.startsWith('Apple')) continue;
    it(`is the runtime, one back end and one effect for a picture (${backend})`, async () => {
      const { element, downloads } = await openLightPage(tag().replace('webgl2', backend), {
        query: '?ver=1',
      });
      await until(() => hasBlocks(element));
      expect(element.currentBackend).to.equal(backend);
      expect(downloads()).to.have.members([...FIRST, 'runtime', 'effect-magnet', backend]);
    });
  }

  it('is WebGL2 alone where WebGPU has no adapter', async () => {
    const prepare = (page) => page.GPU && (page.GPU.prototype.requestAdapter = async () => null);
    const { element, downloads } = await openLightPage(tag().replace('webgl2', 'auto'), { prepare });
    expect(await element.ready).to.be.true;
    expect(downloads()).to.include('webgl2').and.not.include('webgpu');
  });

  it('is only the first script until an element nears the view, and then an effect when it is set', async () => {
    const { page, element, downloads, passTime } = await openLightPage(
      `<div style="height:5000px"></div>${tag('effect="none"')}`,
    );
    await rendered();
    passTime();
    await rendered();
    expect(downloads()).to.eql(FIRST);
    page.scrollTo(0, 5000);
    await until(() => hasBlocks(element));
    Object.assign(element, { effect: 'dissolve', paused: true, progress: 0.5 });
    await element.advance(0);
    expect(showsBlocks(element)).to.be.true;
    expect(downloads()).to.have.members([...FIRST, 'runtime', 'webgl2', 'effect-dissolve']);
  });

  it('waits for the page to load, but not for ever', async () => {
    const { frame, element, downloads, passTime } = await openLightPage(tag() + image(slowImage()));
    expect(await seenIn(frame)).to.eql(RED);
    expect(downloads()).to.eql(FIRST);
    passTime();
    await until(() => hasBlocks(element));
  });

  it('comes side by side', async () => {
    const { downloads } = await openLightPage(tag('effect="wave" palette="4" orbit', 'Sale'), {
      root: rootWithStall('runtime-'),
    });
    const others = ['effect-wave', 'orbit', 'over-page', 'palette', 'text', 'text-layout', 'webgl2'];
    await until(() => others.every((name) => downloads().includes(name)));
    expect(downloads()).to.not.include('runtime');
  });
});

describe('until the runtime is there', () => {
  it('an intro in view fetches at once, gives way to the picture, and then does not play', async () => {
    const root = rootWithStall('runtime-');
    const markup = tag(`effect="assemble" src="${served(red)}"`, '') + image(slowImage());
    const { frame, element, downloads, passTime } = await openLightPage(markup, { root });
    await until(() => downloads().includes('effect-assemble') && element.offsetWidth);
    await rendered();
    expect(showsPicture(element)).to.be.false;
    passTime();
    expect(await seenIn(frame)).to.eql(RED);
    await release(root);
    await once(element, 'load');
    expect([element.progress, showsPicture(element)]).to.eql([1, true]);
  });

  it('an intro hides a child image that had not shown when the script came', async () => {
    const url = slowImage();
    const root = rootWithStall('runtime-');
    const { element } = await openLightPage(tag('effect="assemble"', image(url)), { root });
    await release(url);
    await until(() => element.querySelector('img').complete);
    await rendered();
    expect(showsPicture(element)).to.be.false;
  });

  it('script can already set, pause and play the element', async () => {
    const root = rootWithStall('runtime-');
    const slides = image() + image(served(solid(40, 20, 'blue')));
    const markup = tag('effect="dissolve" trigger="manual" duration="0.1"') + tag('effect="none"', slides);
    const { elements, element } = await openLightPage(markup, { root });
    const events = record(element, 'pause', 'play', 'ended');
    element.pause();
    element.reset();
    element.progress = 0.25;
    expect(element.progress).to.equal(0.25);
    const commands = [element.reverse(), elements[1].next()];
    await release(root);
    await Promise.all(commands);
    await rendered(1);
    expect([element.progress, elements[1].currentIndex]).to.eql([0, 1]);
    expect(events.map(({ type }) => type)).to.eql(['pause', 'play', 'ended']);
  });

  it('nothing moves when the element takes over a child image', async () => {
    const root = rootWithStall('pixel-blocks.js');
    const wide = `<img src="${served(red)}" alt="" width="640" height="320" style="max-width:100%;height:auto">`;
    const { page } = startPage(
      `<script type="module" src="${root}/dist/web/pixel-blocks.js"></script>${tag('', `\n${wide}\n`)}<p>After</p>`,
    );
    await until(() => page.document.querySelector('p') && page.document.images[0].complete);
    const boxes = () =>
      [...page.document.querySelectorAll('img, p')].map((each) => each.getBoundingClientRect().toJSON());
    const before = boxes();
    await release(root);
    await until(() => page.customElements.get('pixel-blocks'));
    expect(boxes()).to.eql(before);
    await page.document.querySelector('pixel-blocks').ready;
    expect(boxes()).to.eql(before);
  });
});

it('a model comes by itself once the decoder that failed can be had', async () => {
  const root = rootWithOutage('draco-');
  const markup = tag('src="/test/models/files/ball-draco.glb" grid="8" effect="none" paused');
  const { frame, element, passTime } = await openLightPage(markup, { root });
  expect([await element.ready, await seenIn(frame)]).to.eql([false, RED]);
  await release(root);
  await until(() => hasBlocks(element) || passTime());
  expect(warnings).to.have.length(1);
});

for (const [trouble, rootWith] of Object.entries({ fails: rootWithOutage, stalls: rootWithStall })) {
  describe(`a chunk that ${trouble}`, () => {
    for (const chunk of LATE) {
      const title = `leaves the picture, is reported once and is tried again: ${chunk}`;
      it(chunk === 'effect-magnet' ? `${title} (slow)` : title, async () => {
        const root = rootWith(`${chunk}-`);
        const { frame, elements, downloads, passTime } = await openLightPage(tag() + tag(), { root });
        const events = elements.map((element) => record(element, 'fallback', 'error', 'load'));
        const results = Promise.all(elements.map(({ ready }) => ready));
        await until(() => LATE.every((name) => name === chunk || downloads().includes(name)));
        await rendered();
        await until(() => (passTime(), events.every(({ length }) => length)));
        expect(await results).to.eql([false, false]);
        expect(await seenIn(frame)).to.eql(RED);

        if (trouble === 'fails') {
          const tries = downloads().length;
          await until(() => (passTime(), downloads().length > tries));
          await release(root);
        }
        await until(() => (passTime(), events.every(({ length }) => length > 1)));
        for (const each of events) expect(each.map(({ type }) => type)).to.eql(['fallback', 'load']);
        expect(warnings).to.have.length(1);
        expect(warnings[0]).to.include(`/${chunk}-`);
      });
    }
  });
}
