import { expect } from '@open-wc/testing';
import { disintegrate, materialize } from '../../dist/esm/dom.js';
import {
  afterThisTest,
  colorSeen,
  emulateMedia,
  html,
  itInChromium,
  RED,
  rendered,
  screenshot,
  setViewport,
  until,
  warnings,
  WHITE,
} from '../support/browser.js';
import { onBothBackends } from '../support/element.js';
import { solid } from '../support/pictures.js';
import { difference } from '../support/pixels.js';
import { openPage, release, rootWithOutage, SCRIPT, served } from '../support/served.js';
import { held, watch } from '../support/spy.js';

const CARD = `<style>
  @font-face { font-family: Squares; src: url(/test/sources/files/squares.ttf) }
  .card { width: 180px; padding: 12px; border-radius: 12px; background: #fed; box-shadow: 0 6px 14px #0008 }
  .card button { border: 0; border-radius: 6px; padding: 4px 10px; background: #36c; color: #fff }
  .card h3 { margin: 6px 0; font: 20px Squares }
</style><article class="card">
  <img src="/demo/public/art/cat.jpg" width="180" height="120" alt=""><h3>404</h3><button>Delete</button>
</article>`;
const BOX = '<div style="width:60px;height:40px;background:red"></div>';
const overlay = () => document.querySelector('html > pixel-blocks');
const box = () => html(BOX, 'padding:40px').firstChild;

/** Resolves with the overlay once it is told to play. Only `advance` then moves its clock. */
function heldAtStart() {
  const { prototype } = customElements.get('pixel-blocks');
  const paused = Object.getOwnPropertyDescriptor(prototype, 'paused');
  const stopClock = () => overlay()?.setAttribute('paused', '');
  const observer = new MutationObserver(stopClock);
  observer.observe(document.documentElement, { childList: true });
  const restore = () => {
    observer.disconnect();
    Object.defineProperty(prototype, 'paused', paused);
  };
  afterThisTest(restore);
  return new Promise((resolve) => {
    Object.defineProperty(prototype, 'paused', {
      ...paused,
      set() {
        restore();
        resolve(this);
      },
    });
  });
}

async function finish(blocks, done) {
  await blocks.advance(2);
  await done;
  expect(overlay()).to.be.null;
}

onBothBackends('an element as blocks', (backend) => {
  const options = { backend, quality: 'full' };

  for (const [title, around, own, pixelRatio, tolerance = 0.5] of [
    ['a card', '', '', 1],
    ['a card at pixel ratio 2', '', '', 2],
    ['a card that its scroller cuts off', 'height:110px;overflow:hidden', '', 1],
    // Its height is no whole number of pixels, so the picture is stretched by half of one.
    ['a card in a scaled parent', 'transform:scale(0.5);transform-origin:0 0', '', 1, 1],
    ['a turned, translucent card', '', 'transform:rotate(8deg);opacity:0.6', 1],
  ]) {
    it(`starts from the screenshot of ${title}, which then goes`, async () => {
      if (pixelRatio > 1) await setViewport({ deviceScaleFactor: pixelRatio });
      const stage = html(`<div style="padding:40px;${around}">${CARD}</div>`, 'width:290px;height:300px');
      const card = stage.querySelector('.card');
      card.style.cssText = own;
      await Promise.all([document.fonts.load('20px Squares'), card.querySelector('img').decode()]);
      const before = await screenshot(stage);
      const done = disintegrate(card, options);
      const blocks = await heldAtStart();
      await blocks.advance(0);
      expect(getComputedStyle(card).opacity).to.equal('0');
      const first = difference(await screenshot(stage), before);
      expect(first.mean).to.be.below(tolerance);
      await blocks.advance(0.6);
      expect(difference(await screenshot(stage), before).mean).to.be.above(3 * first.mean + 0.5);
      await finish(blocks, done);
      expect([card.isConnected, card.inert, card.getAnimations(), warnings]).to.eql([false, false, [], []]);
    });
  }

  for (const effect of ['assemble', 'dissolve']) {
    it(`arrives by ${effect}, unseen until then, and leaves by it`, async () => {
      const element = Object.assign(box(), { hidden: true });
      const markup = element.outerHTML.replace(' hidden=""', '');
      const arrived = materialize(element, { ...options, effect });
      expect(getComputedStyle(element).opacity).to.equal('0');
      let blocks = await heldAtStart();
      expect(await colorSeen(element)).to.eql(WHITE);
      expect(Number(getComputedStyle(blocks).opacity)).to.be.above(0);
      await blocks.advance(1.199);
      expect(await colorSeen(element)).to.eql(RED);
      await finish(blocks, arrived);
      expect([await colorSeen(element), element.outerHTML]).to.eql([RED, markup]);

      const gone = disintegrate(element, { ...options, effect, remove: false });
      blocks = await heldAtStart();
      expect(await colorSeen(element)).to.eql(RED);
      await finish(blocks, gone);
      expect([await colorSeen(element), element.isConnected]).to.eql([WHITE, true]);
    });
  }

  it('shows above a modal dialog, and follows its element', async () => {
    const dialog = html(`<dialog>${BOX}</dialog>`).firstChild;
    dialog.showModal();
    const element = dialog.firstChild;
    const done = disintegrate(element, options);
    const blocks = await heldAtStart();
    dialog.style.marginLeft = '20px';
    expect(await colorSeen(element)).to.eql(RED);
    await finish(blocks, done);
  });

  it('leaves nothing after 100 calls (slow)', async () => {
    const stage = html('', 'display:flex');
    const round = () => {
      stage.innerHTML = BOX.repeat(10);
      const quick = { ...options, duration: 0.01, grid: 4, bleed: 0 };
      return Promise.all([...stage.children].map((element) => disintegrate(element, quick)));
    };
    await disintegrate(box(), { ...options, duration: 0.01 });
    await rendered();
    const count = () => [document.querySelectorAll('*').length, held().sort()];
    await round();
    await rendered();
    const before = count();
    let plays = 0;
    const note = () => plays++;
    document.addEventListener('play', note, true);
    for (let rounds = 0; rounds < 10; rounds++) await round();
    document.removeEventListener('play', note, true);
    await rendered();
    expect([plays, ...count(), warnings]).to.eql([100, ...before, []]);
  });
});

describe('an element simply goes or comes', () => {
  async function expectNoBlocks(element) {
    const added = [];
    const observer = new MutationObserver((records) => added.push(...records));
    observer.observe(document.documentElement, { childList: true });
    afterThisTest(() => observer.disconnect());
    await materialize(element);
    expect(getComputedStyle(element).opacity).to.equal('1');
    await disintegrate(element);
    expect([element.isConnected, added]).to.eql([false, []]);
  }

  itInChromium('when motion is reduced', async () => {
    await emulateMedia({ 'prefers-reduced-motion': 'reduce' });
    await expectNoBlocks(box());
  });

  it('when it is out of sight', async () => {
    await expectNoBlocks(html(BOX, 'margin-top:3000px').firstChild);
    await expectNoBlocks(
      html(`<div style="height:50px"></div>${BOX}`, 'height:9px;overflow:hidden').lastChild,
    );
    expect(warnings).to.be.empty;
  });

  it('when it is too large, with a message', async () => {
    await expectNoBlocks(html('Tall', 'height:9000px'));
    await expectNoBlocks(html('<i>.</i>'.repeat(3001)));
    expect(warnings[0]).to.match(/too large to capture.*9,000 pixels a side.*8,192/);
    expect(warnings[2]).to.match(/3,001 elements.*3,000/);
  });

  it('when it is scrolled away in mid-flight', async () => {
    const element = box();
    html('', 'height:3000px');
    const done = disintegrate(element);
    await heldAtStart();
    scrollTo(0, 2000);
    await done;
    expect([element.isConnected, overlay()]).to.eql([false, null]);
  });

  it('when its effect is not a timed one', async () => {
    const element = box();
    await disintegrate(element, { effect: 'magnet' });
    expect([element.isConnected, overlay()]).to.eql([false, null]);
  });

  const noGpu = (page) => {
    delete page.Navigator.prototype.gpu;
    const { getContext } = page.HTMLCanvasElement.prototype;
    page.HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === '2d' ? getContext.call(this, kind, options) : null;
    };
  };
  for (const [title, script, prepare, cause] of [
    ['without a GPU', SCRIPT, noGpu, /WebGL2/],
    [
      'without its capture file',
      SCRIPT.replace('/dist', `${rootWithOutage('capture')}/dist`),
      undefined,
      /pixel-blocks-capture\.js/,
    ],
  ]) {
    it(title, async () => {
      const { page } = await openPage(script + BOX, { prepare });
      await page.customElements.get('pixel-blocks').disintegrate(page.document.querySelector('div'));
      expect(page.document.querySelector('div, pixel-blocks')).to.be.null;
      expect(warnings.join()).to.match(cause);
    });
  }
});

describe('when the blocks take too long', () => {
  async function expectBothWithoutBlocks(page) {
    const PixelBlocks = page.customElements.get('pixel-blocks');
    const [coming, going] = page.document.querySelectorAll('div');
    const done = [PixelBlocks.materialize(coming), PixelBlocks.disintegrate(going)];
    expect(page.getComputedStyle(coming).opacity).to.equal('0');
    await Promise.all(done);
    expect([page.getComputedStyle(coming).opacity, going.isConnected]).to.eql(['1', false]);
    expect(page.document.querySelector('pixel-blocks')).to.be.null;
    expect(warnings.join()).to.match(/not ready within 3 seconds, so the element appears.*element leaves/);
    return coming;
  }

  it('an element comes or goes without its capture file, and plays once that is there', async () => {
    const file = '/dist/pixel-blocks-capture.js';
    const late = served(`export * from '${file}?late'`, { type: 'text/javascript', isGated: true });
    const importMap = `<script type="importmap">${JSON.stringify({ imports: { [file]: late } })}</script>`;
    const { page } = await openPage(importMap + SCRIPT + BOX + BOX);
    const element = await expectBothWithoutBlocks(page);
    let plays = 0;
    page.document.addEventListener('play', () => plays++, true);
    await release(late);
    await page.customElements.get('pixel-blocks').disintegrate(element, { duration: 0.01 });
    expect([plays, warnings.length]).to.eql([1, 2]);
  });

  it('an element comes or goes while its capture waits for a picture', async () => {
    const { page } = await openPage(SCRIPT + BOX + BOX);
    const url = served(solid(1, 1, 'blue'), { isGated: true });
    for (const element of page.document.querySelectorAll('div'))
      element.style.backgroundImage = `url("${url}")`;
    await expectBothWithoutBlocks(page);
  });

  it('an effect that has started may last longer than the limit', async () => {
    const element = box();
    const limits = [];
    watch(window, 'setTimeout', (_, timer, _callback, ms) => ms === 3000 && limits.push(timer));
    const cleared = [];
    watch(window, 'clearTimeout', (_, _result, timer) => cleared.push(timer));
    const done = materialize(element);
    const [limit] = limits;
    const blocks = await heldAtStart();
    expect(cleared).to.include(limit);
    await finish(blocks, done);
    expect(warnings).to.eql([]);
  });
});

describe('a second call', () => {
  it('joins one that goes the same way, and takes over from one that does not', async () => {
    const element = box();
    const leaving = [disintegrate(element), disintegrate(element)];
    await heldAtStart();
    expect(document.querySelectorAll('html > pixel-blocks')).to.have.length(1);
    await Promise.all([materialize(element, { duration: 0.01 }), ...leaving]);
    expect([await colorSeen(element), element.inert, overlay()]).to.eql([RED, false, null]);
  });
});

describe('the script', () => {
  it('has both functions on the class, and fetches the capture file on first use', async () => {
    const { page } = await openPage(SCRIPT + BOX);
    const PixelBlocks = page.customElements.get('pixel-blocks');
    const isFetched = () =>
      page.performance.getEntriesByType('resource').some(({ name }) => /capture/.test(name));
    const element = page.document.querySelector('div');
    let plays = 0;
    page.document.addEventListener('play', () => plays++, true);
    expect(isFetched()).to.be.false;
    await PixelBlocks.materialize(element, { duration: 0.01 });
    await PixelBlocks.disintegrate(element, { duration: 0.01 });
    await until(isFetched);
    expect([plays, element.isConnected, warnings]).to.eql([2, false, []]);
  });
});
