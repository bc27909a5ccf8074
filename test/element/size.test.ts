import { expect } from '@open-wc/testing';
import {
  BLUE,
  colorSeen,
  html,
  RED,
  rendered,
  screenshot,
  setViewport,
  until,
  WHITE,
} from '../support/browser.js';
import { create, mount, onBothBackends } from '../support/element.js';
import { canvasOf, confetti, confettiAt, picture, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf, pixelsOfImage } from '../support/pixels.js';

const WIDE = solid(200, 100, 'red');
const STILL = { effect: 'none', grid: 4 };

function boxIn(holder: Element, element: Element) {
  const [outer, { left, top, width, height }] = [holder, element].map((box) => box.getBoundingClientRect());
  return [left - outer.left, top - outer.top, width, height, outer.height].map(Math.round);
}

describe('size, beside an <img> with "max-width: 100%"', () => {
  const CASES = [
    ['its source', '', ''],
    ['a narrow container', 'width:120px', ''],
    ['width', '', 'width="80"'],
    ['height', '', 'height="30"'],
    ['width and height', '', 'width="90" height="70"'],
    ['a width in percent', '', 'width="50%"'],
    ['a CSS width', '', 'style="width:300px"'],
    ['a CSS height', '', 'style="height:40px"'],
    ['a CSS width and height', '', 'style="width:50px;height:90px"'],
    ['CSS over attributes', '', 'width="200" height="100" style="width:100%;height:auto"'],
    ['a CSS height over attributes', '', 'width="200" height="100" style="width:auto;height:40px"'],
    ['a CSS max-height', '', 'style="max-height:40px"'],
    ['a CSS min-width', '', 'style="min-width:300px"'],
    ['a CSS aspect-ratio', '', 'style="width:90px;aspect-ratio:1"'],
    ['a height in percent', 'height:60px', 'style="height:100%"'],
    ['padding and a border', '', 'style="padding:10px;border:3px solid"'],
    ['border-box', '', 'style="box-sizing:border-box;width:100px;padding:10px"'],
    ['display: block', '', 'style="display:block"'],
    ['display: block, centred', '', 'style="display:block;margin:auto"'],
    ['display: block and a height', '', 'style="display:block;height:40px"'],
    ['a float', 'display:flow-root', 'style="float:right"'],
    [
      'absolute position',
      'position:relative;height:150px',
      'style="position:absolute;inset:0;width:100%;height:100%"',
    ],
    ['a flex row', 'display:flex', ''],
    ['a narrow flex row', 'display:flex;width:120px', ''],
    ['a flex row that it fills', 'display:flex', 'style="flex:1"'],
    ['a centred flex column', 'display:flex;flex-direction:column;align-items:center', ''],
    ['a grid', 'display:grid', ''],
    ['narrow grid columns', 'display:grid;grid-template-columns:1fr 1fr 1fr 1fr', ''],
    ['a centred grid', 'display:grid;place-items:center;height:200px', ''],
    ['a container that shrinks to fit', 'width:fit-content', ''],
    ['right-to-left text', 'direction:rtl', ''],
    ['vertical text', 'writing-mode:vertical-rl;height:300px', ''],
    ['a taller flex row', 'display:flex;height:150px', ''],
    ['hidden', '', 'hidden'],
  ];
  before(() => void document.head.insertAdjacentHTML('beforeend', '<style>img{max-width:100%}</style>'));

  for (const [title, container, attributes] of CASES) {
    it(`is the same with ${title}`, async () => {
      const [ours, theirs] = ['pixel-blocks', 'img'].map((tag) =>
        html(
          `<${tag} src="${WIDE}" effect="none" grid="4" ${attributes}></${tag}>`,
          `width:400px;${container}`,
        ),
      );
      await Promise.all([ours.firstChild.ready, theirs.firstChild.decode()]);
      const [actual, expected] = [ours, theirs].map((holder) => boxIn(holder, holder.firstChild));
      // A hidden element has no place.
      expect(actual.slice(title === 'hidden' ? 2 : 0)).to.eql(expected.slice(title === 'hidden' ? 2 : 0));
    });
  }
});

describe('size', () => {
  it('keeps the shape of width and height in a narrow container', async () => {
    const element = html('', 'width:100px').appendChild(
      create({ ...STILL, src: WIDE, width: 400, height: 300 }),
    );
    await element.ready;
    expect([element.offsetWidth, element.offsetHeight]).to.eql([100, 75]);
  });

  it('is not stretched by a flex column, unlike an <img>, until it is told to fill it', async () => {
    const element = create({ ...STILL, src: WIDE });
    await html('', 'display:flex;flex-direction:column;width:400px').appendChild(element).ready;
    expect([element.offsetWidth, element.offsetHeight]).to.eql([200, 100]);
    element.style.width = '100%';
    expect([element.offsetWidth, element.offsetHeight]).to.eql([400, 200]);
  });

  it('puts the blocks in the box on a right-to-left page', async () => {
    const element = create({ ...STILL, src: confetti(4, 4), width: 64 });
    await html('', 'direction:rtl').appendChild(element).ready;
    expect(difference(await screenshot(element), await frameOf(element)).max).to.equal(0);
  });

  it('gives text its own extent', async () => {
    const style = 'font:40px monospace;display:inline-block';
    const element = await mount({ ...STILL, text: 'Hello', style });
    const span = html(`<span style="${style}">Hello</span>`).firstChild;
    expect(element.offsetWidth).to.be.closeTo(span.offsetWidth, 2);
    expect(element.offsetHeight).to.be.closeTo(span.offsetHeight, 2);
  });

  it('makes no scrollbar of the bleed', async () => {
    const holder = html('', 'width:100px;height:50px;overflow:auto;line-height:0');
    await holder.appendChild(create({ ...STILL, src: WIDE, bleed: 2 })).ready;
    await mount({ ...STILL, src: WIDE, bleed: 0.3, style: 'position:absolute;right:0;bottom:0' });
    expect([holder.scrollWidth, holder.scrollHeight]).to.eql([100, 50]);
    const { scrollWidth, scrollHeight } = document.scrollingElement;
    expect(scrollWidth).to.be.at.most(innerWidth);
    expect(scrollHeight).to.be.at.most(innerHeight);
  });

  it('fits the picture as "fit" says', async () => {
    const src = picture(8, 2, (x) => (x < 2 || x > 5 ? BLUE : RED));
    const element = await mount({ ...STILL, src, grid: 8, width: 64, height: 64 });
    for (const [fit, left, top] of [
      ['contain', BLUE, WHITE],
      ['cover', RED, RED],
      ['fill', BLUE, RED],
    ]) {
      element.fit = fit;
      await element.ready;
      const seen = await screenshot(element);
      expect([colorAt(seen, 3, 32), colorAt(seen, 32, 3)], fit).to.eql([
        [...left, 255],
        [...top, 255],
      ]);
    }
  });
});

onBothBackends('the box', () => {
  it('has the same framing and sharp cells at pixel ratios 1, 1.5, 2 and 3', async () => {
    const element = await mount({
      src: confetti(8, 8),
      grid: 8,
      width: 64,
      effect: 'none',
      style: 'position:fixed;inset:20px',
    });
    for (const ratio of [1, 1.5, 2, 3]) {
      // When only the emulated ratio changes, Chromium at times tells no media query of it until its next screenshot.
      await setViewport({ width: 240 + 4 * ratio, height: 240, deviceScaleFactor: ratio });
      const [side, cell] = [64 * ratio, 8 * ratio];
      const sharp = canvasOf(side, side, (x, y) => confettiAt(Math.floor(x / cell), Math.floor(y / cell)));
      const seen = await screenshot(element);
      expect(difference(seen, pixelsOfImage(sharp, side, side)).max, `ratio ${ratio}`).to.be.at.most(1);
    }
  });

  it('is redrawn once when resized while paused, with its state kept', async () => {
    const element = await mount({ src: confetti(12, 12), grid: 12, width: 72 });
    const rest = await frameOf(element);
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.2);
    const stirred = await screenshot(element);
    const { frames } = element.stats;
    element.style.width = '120px';
    await rendered(6);
    expect(element.stats.frames).to.equal(frames + 1);
    expect((await frameOf(element)).width).to.equal(120);
    element.style.width = '';
    await rendered();
    expect(difference(await screenshot(element), stirred).max).to.equal(0);
    expect(difference(stirred, rest).changed).not.to.be.empty;
  });

  it('has its size, and runs, when a closed <dialog> is opened', async () => {
    const dialog = html('<dialog></dialog>').firstChild;
    const element = dialog.appendChild(
      create({ src: WIDE, effect: 'assemble', duration: 0.2, paused: null, loading: 'eager', grid: 8 }),
    );
    expect(await element.ready).to.be.true;
    await rendered();
    expect(element.progress).to.equal(0);
    dialog.showModal();
    await until(() => element.progress === 1);
    expect([element.offsetWidth, element.offsetHeight]).to.eql([200, 100]);
    expect(await colorSeen(element)).to.eql(RED);
  });
});
