// Whole pages that load the classic script, as a site would.
import { expect } from '@open-wc/testing';
import { BLUE, once, RED, rendered, screenshot, until, warnings, WHITE } from '../support/browser.js';
import { showsBlocks, showsPicture } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { colorAt } from '../support/pixels.js';
import { openPage, release, SCRIPT, served, startPage } from '../support/served.js';

const red = solid(40, 20, 'red');
const tag = (attributes = `src="${served(red)}"`, children = '') =>
  `<pixel-blocks effect="none" grid="4" ${attributes}>${children}</pixel-blocks>`;
const seenAt = async (frame, x = 20, y = 18) => colorAt(await screenshot(frame), x, y).slice(0, 3);

async function expectBlocks({ frame, element }, color = RED) {
  expect(await element.ready).to.be.true;
  expect(await seenAt(frame)).to.eql(color);
  expect(warnings, `${warnings}`).to.be.empty;
}

function addScript(page) {
  const script = Object.assign(page.document.createElement('script'), { src: '/dist/pixel-blocks.js' });
  return once(page.document.head.appendChild(script), 'load');
}

describe('the script', () => {
  for (const [title, markup] of [
    ['before the tag', SCRIPT + tag()],
    ['after the tag', tag() + SCRIPT],
    ['before a tag with a child image', SCRIPT + tag('', `<img src="${served(red)}" alt="">`)],
    ['twice', SCRIPT + tag() + SCRIPT],
    ['deferred', SCRIPT.replace('src', 'defer src') + tag()],
    ['as a module', SCRIPT.replace('src', 'type="module" src') + tag()],
    ['renamed and moved', `<script src="/renamed/cache/min.1a2b.js?ver=3"></script>${tag()}`],
    ['beside the ES modules', `<script type="module" src="/dist/esm/index.js"></script>${SCRIPT}${tag()}`],
    ['before a marked image', `${SCRIPT}<img data-pixel-blocks="none" src="${served(red)}" alt="">`],
    [
      'twice after a marked image',
      `<img data-pixel-blocks="none" src="${served(red)}" alt="">${SCRIPT}${SCRIPT}`,
    ],
  ]) {
    it(`works ${title}`, async () => expectBlocks(await openPage(markup)));
  }

  it('defines no global', async () => {
    const { page } = await openPage('');
    const before = Object.keys(page);
    await addScript(page);
    // Lit lists its versions.
    expect(
      Object.keys(page).filter((name) => !before.includes(name) && !/^(lit|reactiveElement)/.test(name)),
    ).to.eql([]);
  });

  it('takes up properties that were set before it came', async () => {
    const opened = await openPage(tag());
    const { element, page } = opened;
    const source = await (await fetch(solid(40, 20, 'blue'))).blob();
    Object.assign(element, {
      grid: 6,
      paused: true,
      source,
      pointers: [{ x: 2, y: 2 }],
      progress: 0.5,
      effect: 'hold',
    });
    await addScript(page);
    await expectBlocks(opened, BLUE);
    expect([element.stats.columns, element.paused, element.progress]).to.eql([6, true, 0.5]);
    element.grid = 8;
    await element.ready;
    expect(element.stats.columns).to.equal(8);
  });

  it('leaves the picture where there is neither WebGPU nor WebGL2', async () => {
    const events = [];
    const prepare = (page) => {
      delete page.Navigator.prototype.gpu;
      const { getContext } = page.HTMLCanvasElement.prototype;
      page.HTMLCanvasElement.prototype.getContext = function (kind, options) {
        return kind === '2d' ? getContext.call(this, kind, options) : null;
      };
      page.addEventListener('fallback', ({ detail }) => events.push(detail.code), true);
    };
    const { frame, element } = await openPage(SCRIPT + tag().replace('none', 'assemble'), { prepare });
    expect(await element.ready).to.be.false;
    await Promise.all([element.play(), element.advance(1)]);
    expect(await seenAt(frame)).to.eql(RED);
    expect([element.currentBackend, events, warnings.length]).to.eql(['none', ['no-gpu'], 1]);
  });
});

for (const backend of ['webgpu', 'webgl2']) {
  describe(`a page (${backend})`, () => {
    it("works under default-src 'self' and Trusted Types", async () => {
      const violations = [];
      const opened = await openPage(
        SCRIPT + tag(`src="${served(red)}" backend="${backend}" width="200" controls`),
        {
          headers: { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" },
          prepare: (page) =>
            page.addEventListener('securitypolicyviolation', (event) =>
              violations.push(event.violatedDirective),
            ),
        },
      );
      await expectBlocks(opened);
      expect([opened.element.offsetHeight, opened.element.currentBackend, violations]).to.eql([
        100,
        backend,
        [],
      ]);
    });

    /** What is in the element's picture at each frame from now on. */
    function film(element) {
      const frames = [];
      const shoot = () => {
        const image = element.querySelector('img') ?? element.shadowRoot?.querySelector('[part=poster]');
        const hasPicture = image?.complete && showsPicture(element);
        const name = element.shadowRoot && showsBlocks(element) ? 'canvas' : hasPicture ? 'poster' : 'blank';
        if (frames.at(-1) !== name) frames.push(name);
        element.ownerDocument.defaultView?.requestAnimationFrame(shoot);
      };
      shoot();
      return frames;
    }

    /** An intro hides its picture for three seconds at most, which a busy machine may need for the first blocks. */
    function stopLongTimers(page) {
      const { setTimeout } = page;
      page.setTimeout = (callback, ms = 0) => setTimeout(callback, ms < 3000 ? ms : 600_000);
    }

    it('neither shifts nor blinks when the script is late', async () => {
      const child = `<img src="${served(red)}" width="80" height="40" alt="">`;
      const opened = await openPage(
        `${tag(`backend="${backend}"`, child).replace('none', 'hold')}<p>Below</p>`,
      );
      const topOfText = () => opened.page.document.querySelector('p').offsetTop;
      const [top, frames] = [topOfText(), film(opened.element)];
      await addScript(opened.page);
      expect(topOfText()).to.equal(top);
      await expectBlocks(opened);
      expect(topOfText()).to.equal(top);
      expect(frames).not.to.include('blank');
      expect(frames.at(-1)).to.equal('canvas');
    });

    it('does not flash the finished picture of src before "assemble" when the script is late', async () => {
      const { page, element } = await openPage(
        tag(`src="${served(red)}" backend="${backend}"`).replace('none', 'assemble'),
        { prepare: stopLongTimers },
      );
      const frames = film(element);
      await addScript(page);
      await element.ready;
      await until(() => frames.includes('canvas'));
      expect(frames).not.to.include('poster');
    });

    for (const kind of ['src', 'child image']) {
      it(`neither shifts nor flashes the finished picture before "assemble" when its ${kind} is late`, async () => {
        const url = served(red, { isGated: true });
        const [attributes, child] = kind === 'src' ? [`src="${url}"`, ''] : ['', `<img src="${url}" alt="">`];
        const markup = tag(`${attributes} backend="${backend}" width="80" height="40" paused`, child);
        const { frame, page } = startPage(`${SCRIPT}${markup.replace('none', 'assemble')}<p>Below</p>`, {
          prepare: stopLongTimers,
        });
        await until(() => page.document.querySelector('p'));
        const element = page.document.querySelector('pixel-blocks');
        const [top, frames] = [page.document.querySelector('p').offsetTop, film(element)];
        await rendered();
        expect(await seenAt(frame)).to.eql(WHITE);
        await release(url);
        await element.ready;
        await rendered();
        expect(frames).to.eql(['blank', 'canvas']);
        expect(page.document.querySelector('p').offsetTop).to.equal(top);
        await element.advance(2);
        expect(await seenAt(frame)).to.eql(RED);
      });
    }
  });
}
