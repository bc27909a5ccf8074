import { expect } from '@open-wc/testing';
import { disintegrate, materialize } from '../../dist/esm/dom.js';
import {
  afterThisTest,
  click,
  pointOf,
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
import { mount, onBothBackends } from '../support/element.js';
import { gradient, solid } from '../support/pictures.js';
import { difference } from '../support/pixels.js';
import { openPage, release, rootWithOutage, SCRIPT, served } from '../support/served.js';
import { held, watch } from '../support/spy.js';
import {
  bePatient,
  bePatientInThisSuite,
  BOX,
  covers,
  finish,
  inkOf,
  isHidden,
  scrub,
  showBlocksOf,
  stageWith,
  windowShot,
  withoutGpu,
} from './support.js';

const CARD = `<style>
  @font-face { font-family: Squares; src: url(/test/sources/files/squares.ttf) }
  .card { width: 180px; padding: 12px; border-radius: 12px; background: #fed; box-shadow: 0 6px 14px #0008 }
  .card button { border: 0; border-radius: 6px; padding: 4px 10px; background: #36c; color: #fff }
  .card h3 { margin: 6px 0; font: 20px Squares }
</style><article class="card">
  <img src="/demo/public/art/cat.jpg" width="180" height="120" alt=""><h3>404</h3><button>Delete</button>
</article>`;
const box = () => html(BOX, 'padding:40px').firstChild;

onBothBackends('an element as blocks', (backend) => {
  const options = { backend, quality: 'full', paused: true };
  bePatientInThisSuite();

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
      await showBlocksOf(done, card);
      expect(getComputedStyle(card).opacity).to.equal('0');
      const first = difference(await screenshot(stage), before);
      expect(first.mean).to.be.below(tolerance);
      await scrub(done, 0.5);
      expect(difference(await screenshot(stage), before).mean).to.be.above(3 * first.mean + 0.5);
      expect(await finish(done)).to.be.true;
      expect([card.isConnected, covers(), card.getAnimations(), warnings]).to.eql([false, [], [], []]);
    });
  }

  for (const effect of ['assemble', 'dissolve']) {
    it(`arrives by ${effect}, unseen until then, and leaves by it`, async () => {
      const element = Object.assign(box(), { hidden: true });
      const markup = element.outerHTML.replace(' hidden=""', '');
      const arrived = materialize(element, { ...options, effect });
      expect(getComputedStyle(element).opacity).to.equal('0');
      await until(() => covers().length);
      await covers()[0].querySelector('pixel-blocks').ready;
      expect(await colorSeen(element)).to.eql(WHITE);
      await scrub(arrived, 0.9999);
      await until(() => isHidden(element));
      await rendered();
      expect(await colorSeen(element)).to.eql(RED);
      await finish(arrived);
      expect([await colorSeen(element), element.outerHTML]).to.eql([RED, markup]);

      const gone = disintegrate(element, { ...options, effect, remove: false });
      await showBlocksOf(gone, element);
      expect(await colorSeen(element)).to.eql(RED);
      await finish(gone);
      expect([await colorSeen(element), element.isConnected]).to.eql([WHITE, true]);
    });
  }

  it('shows above a modal dialog, and follows its element', async () => {
    const dialog = html(`<dialog>${BOX}</dialog>`).firstChild;
    dialog.showModal();
    const element = dialog.firstChild;
    const done = disintegrate(element, options);
    await showBlocksOf(done, element);
    dialog.style.marginLeft = '20px';
    await rendered();
    expect(await colorSeen(element)).to.eql(RED);
    await finish(done);
  });

  async function expectFirstFrameToMatch(element, tolerance) {
    const before = await windowShot();
    const done = disintegrate(element, options);
    await showBlocksOf(done, element);
    expect(difference(await windowShot(), before).mean).to.be.below(tolerance);
    return { done, before };
  }

  it('captures and draws only what is in view of a long element, and spares a header over it', async () => {
    const picture = `<img src="${solid(9, 9, 'blue')}" style="display:block;margin:33px">`;
    const rows = '<p style="height:30px;margin:0 0 10px;background:red"><i>.</i></p>'.repeat(2000);
    const stage = html(
      `<header style="position:sticky;top:0;height:50px;background:blue"></header><div style="background:#9c9">${picture}${rows}</div>`,
    );
    scrollTo(0, 5000);
    const { done } = await expectFirstFrameToMatch(stage.lastChild, 0.2);
    const { source, shadowRoot } = covers()[0].querySelector('pixel-blocks');
    const canvas = shadowRoot.querySelector('[part=canvas]');
    expect(Math.max(source.height, canvas.height)).to.be.at.most(innerHeight + 80);
    await scrub(done, 0.99);
    scrollTo(0, 6000);
    expect(inkOf(await windowShot(), 0).area).to.be.above(innerWidth * innerHeight * 0.5);
    await finish(done);
    expect([stage.children.length, warnings]).to.eql([1, []]);
  });

  it('keeps the place of an image that has not loaded', async () => {
    const late = served(solid(9, 9, 'blue'), { isGated: true });
    const element = html(
      `<img src="${late}" width="50" height="50" style="display:block;margin:20px">${BOX}`,
      'display:flow-root',
    );
    await finish((await expectFirstFrameToMatch(element, 0.05)).done);
  });

  it('takes an icon from a sprite along, and runs none of its script', async () => {
    const sprite = served(
      `<svg xmlns="http://www.w3.org/2000/svg"><linearGradient id="paint"><stop stop-color="red"/></linearGradient>
        <symbol id="dot" viewBox="0 0 9 9"><rect width="9" height="9" fill="url(#paint)"/>
        <image href="none.png" onerror="window.hasRun = true"/></symbol></svg>`.replace(
        /<image/,
        '<image width="0"',
      ),
      { type: 'image/svg+xml' },
    );
    const element = html(
      `<svg width="60" height="60"><use href="${sprite}#dot"/></svg>`,
      'width:60px;height:60px',
    );
    await until(async () => inkOf(await screenshot(element), 0).area);
    const { done } = await expectFirstFrameToMatch(element, 0.02);
    expect([await colorSeen(element), window.hasRun]).to.eql([RED, undefined]);
    await finish(done);
  });

  it('shows a <pixel-blocks> in it as that showed', async () => {
    const holder = html('', 'width:160px;padding:40px;background:#ddd');
    const blocks = await mount({ src: gradient(160, 100), effect: 'wave', look: 'voxel', grid: 12 });
    holder.append(blocks);
    await blocks.advance(0.4);
    await finish((await expectFirstFrameToMatch(holder, 0.05)).done);
  });

  it('can be scrubbed back, is not clicked meanwhile, and stays when it is cancelled', async () => {
    const stage = await stageWith(
      '<button style="all:unset;display:block;width:90px;height:60px;background:red"></button>',
    );
    const button = stage.firstChild;
    let clicks = 0;
    button.onclick = () => clicks++;
    const done = disintegrate(button, options);
    await showBlocksOf(done, button);
    await scrub(done, 1);
    await click(...pointOf(button));
    expect([await colorSeen(button), clicks]).to.eql([WHITE, 0]);
    await scrub(done, 0);
    await click(...pointOf(button));
    expect([await colorSeen(button), clicks]).to.eql([RED, 1]);
    await scrub(done, 0.4);
    done.cancel();
    expect([await done, await colorSeen(button), covers()]).to.eql([false, RED, []]);
  });

  it('waits, while paused, until a scroll brings it into view', async () => {
    const element = html(BOX, 'margin:3000px 0 200px').firstChild;
    const done = disintegrate(element, options);
    await rendered();
    expect([covers(), element.isConnected]).to.eql([[], true]);
    element.scrollIntoView({ block: 'center' });
    await showBlocksOf(done, element);
    expect(await colorSeen(element)).to.eql(RED);
    await finish(done);
  });

  it('leaves nothing after 100 calls (slow)', async () => {
    const stage = html('', 'display:flex');
    const round = () => {
      stage.innerHTML = BOX.repeat(10);
      const quick = { ...options, paused: false, duration: 0.01, grid: 4, bleed: 0 };
      return Promise.all([...stage.children].map((element) => disintegrate(element, quick)));
    };
    await disintegrate(box(), { ...options, paused: false, duration: 0.01 });
    await rendered();
    const count = () => [document.querySelectorAll('*').length, held().sort()];
    await round();
    await rendered();
    const before = count();
    let plays = 0;
    watch(customElements.get('pixel-blocks').prototype, 'advance', () => plays++);
    for (let rounds = 0; rounds < 10; rounds++) await round();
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

  it('when it holds too much, with a message', async () => {
    await expectNoBlocks(html('<i>.</i>'.repeat(3001), 'height:99px;overflow:hidden'));
    expect(warnings[0]).to.match(/too large to capture.*3,001 elements.*3,000/);
  });

  it('when it is scrubbed without blocks, half-way', async () => {
    const element = box();
    const done = disintegrate(element, { motion: 'never', paused: true });
    for (const [progress, color] of [
      [0.4, RED],
      [1, WHITE],
      [0, RED],
    ]) {
      await scrub(done, progress);
      expect(await colorSeen(element)).to.eql(color);
    }
    expect([await done.play(), element.isConnected]).to.eql([true, false]);
  });

  it('and a modal dialog closes, so that the page can be clicked', async () => {
    const [button, dialog] = html('<button>Open</button><dialog><button>Close</button></dialog>').children;
    button.focus();
    dialog.showModal();
    await disintegrate(dialog, { remove: false, motion: 'never' });
    expect([dialog.open, dialog.style.visibility, document.activeElement === button]).to.eql([
      false,
      '',
      true,
    ]);
  });

  it('and hands the focus to a neighbour', async () => {
    const [first, second] = html('<p><button>Delete</button></p><p>Next</p>').children;
    first.firstChild.focus();
    await disintegrate(first, { motion: 'never' });
    expect(document.activeElement === second).to.be.true;
    second.blur();
    expect(second.outerHTML).to.equal('<p>Next</p>');
  });

  it('when it is scrolled away in mid-flight', async () => {
    const element = box();
    html('', 'height:3000px');
    afterThisTest(bePatient());
    const done = disintegrate(element, { duration: 1e6 });
    await until(() => done.progress);
    scrollTo(0, 2000);
    await done;
    expect([element.isConnected, covers()]).to.eql([false, []]);
  });

  it('when its effect is not a timed one', async () => {
    const element = box();
    await disintegrate(element, { effect: 'magnet' });
    expect([element.isConnected, covers()]).to.eql([false, []]);
  });

  for (const [title, script, prepare, cause] of [
    ['without a GPU', SCRIPT, withoutGpu, /WebGL2/],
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
      expect(page.document.querySelector('div, pixel-blocks-cover')).to.be.null;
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
    expect(page.document.querySelector('pixel-blocks-cover')).to.be.null;
    expect(warnings.join()).to.match(/materialize\(\) goes on without blocks.*3000 ms.*disintegrate\(\)/);
    return coming;
  }

  it('an element comes or goes without its capture file, and plays once that is there', async () => {
    const file = '/dist/pixel-blocks-capture.js';
    const late = served(`export * from '${file}?late'`, { type: 'text/javascript', isGated: true });
    const importMap = `<script type="importmap">${JSON.stringify({ imports: { [file]: late } })}</script>`;
    const { page } = await openPage(importMap + SCRIPT + BOX + BOX);
    const element = await expectBothWithoutBlocks(page);
    await release(late);
    bePatient(page);
    const done = page.customElements.get('pixel-blocks').disintegrate(element, { paused: true });
    await showBlocksOf(done, element);
    expect([covers(page).length, warnings.length]).to.eql([1, 2]);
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
    const done = materialize(element, { duration: 1e6 });
    const [limit] = limits;
    await until(() => done.progress);
    expect(cleared).to.include(limit);
    await finish(done);
    expect(warnings).to.eql([]);
  });
});

describe('a second call', () => {
  it('joins one that goes the same way, and takes over from one that does not', async () => {
    const element = box();
    afterThisTest(bePatient());
    const leaving = [disintegrate(element, { paused: true }), disintegrate(element)];
    await showBlocksOf(leaving[1], element);
    expect(covers()).to.have.length(1);
    expect(await Promise.all([materialize(element, { duration: 0.01 }), ...leaving])).to.eql([
      true,
      false,
      false,
    ]);
    expect([await colorSeen(element), covers()]).to.eql([RED, []]);
  });
});

describe('the script', () => {
  it('has both functions on the class, and fetches the capture file on first use', async () => {
    const { page } = await openPage(SCRIPT + BOX, { prepare: bePatient });
    const PixelBlocks = page.customElements.get('pixel-blocks');
    const isFetched = () =>
      page.performance.getEntriesByType('resource').some(({ name }) => /capture/.test(name));
    const element = page.document.querySelector('div');
    expect(isFetched()).to.be.false;
    await PixelBlocks.materialize(element, { duration: 0.01 });
    const done = PixelBlocks.disintegrate(element, { paused: true });
    await showBlocksOf(done, element);
    await finish(done);
    expect([isFetched(), element.isConnected, warnings]).to.eql([true, false, []]);
  });
});
