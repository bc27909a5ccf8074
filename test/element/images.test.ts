// The element as an <img>: child images, lazy loading, posters, and images that are upgraded.
import { expect } from '@open-wc/testing';
import {
  BLUE,
  colorSeen,
  html,
  LIME,
  once,
  RED,
  rendered,
  screenshot,
  setViewport,
  until,
} from '../support/browser.js';
import { mount, onBothBackends, record } from '../support/element.js';
import { confetti, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { release, requestsFor, served } from '../support/served.js';

const [red, lime, blue] = ['red', 'lime', 'blue'].map((color) => solid(40, 20, color));
const wrapping = (children, attributes = '', style = '') =>
  html(`<pixel-blocks effect="none" grid="4" ${attributes}>${children}</pixel-blocks>`, style).firstChild;
const sizeOf = ({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight];

async function expectBlocks(element, color: number[]) {
  await until(
    async () => (await element.ready) && `${colorAt(await frameOf(element), 5, 5)}` === `${color},255`,
  );
  expect(await colorSeen(element)).to.eql(color);
}

describe('a child image', () => {
  it('is the source and gives the size, among the <p> and <br> of an editor', async () => {
    const element = wrapping(`<p><br><img src="${red}" alt=""></p>`);
    await expectBlocks(element, RED);
    expect(sizeOf(element)).to.eql([40, 20]);
  });

  it('gives the candidate of its srcset, at that density', async () => {
    const element = wrapping(`<img src="${served(red)}" srcset="${served(lime)} 200w" sizes="100px" alt="">`);
    await expectBlocks(element, LIME);
    expect(sizeOf(element)).to.eql([20, 10]);
  });

  it('follows its <picture> across a breakpoint', async () => {
    const element = wrapping(
      `<picture><source media="(max-width: 500px)" srcset="${served(solid(30, 30, 'blue'))}"><img src="${served(red)}" alt=""></picture>`,
    );
    await expectBlocks(element, RED);
    await setViewport({ width: 480 });
    await expectBlocks(element, BLUE);
    expect(sizeOf(element)).to.eql([30, 30]);
  });

  for (const [title, placeholder] of [
    ['a placeholder', `src="${solid(1, 1, 'transparent')}"`],
    ['no src', ''],
    ['an empty src', 'src=""'],
  ]) {
    it(`follows a lazy-load plugin from ${title}`, async () => {
      const element = wrapping(`<img ${placeholder} width="80" height="40" alt="">`, 'loading="eager"');
      const events = record(element, 'error');
      await rendered(5);
      expect(sizeOf(element)).to.eql([80, 40]);
      element.firstChild.src = served(lime);
      await expectBlocks(element, LIME);
      expect(events.map(({ detail }) => detail.message)).to.eql([]);
    });
  }

  it('goes on waiting when an empty src says that it has failed', async () => {
    const element = wrapping('<img src="" width="80" height="40" alt="">', 'loading="eager"');
    const events = record(element, 'error', 'fallback');
    await rendered(5);
    await once(Object.assign(element.firstChild, { src: '' }), 'error');
    await rendered(5);
    expect(events.map(({ detail }) => detail.message)).to.eql([]);
  });

  it('can come late, be replaced and go', async () => {
    const element = wrapping('');
    expect(await element.ready).to.be.false;
    element.innerHTML = `<img src="${red}" alt="">`;
    await expectBlocks(element, RED);
    element.innerHTML = `<img src="${blue}" alt="">`;
    await expectBlocks(element, BLUE);
    element.innerHTML = '';
    expect(await element.ready).to.be.false;
    expect(element.currentBackend).to.equal('none');
  });

  it('is the poster of src until its blocks are drawn', async () => {
    const src = served(blue, { isGated: true });
    const element = wrapping(`<picture><img src="${red}" alt=""></picture>`, `src="${src}"`);
    await element.querySelector('img').decode();
    expect(await colorSeen(element)).to.eql(RED);
    expect(element.matches(':state(loading)')).to.be.true;
    await release(src);
    await expectBlocks(element, BLUE);
  });
});

describe('loading', () => {
  const farDown = (src, attributes = '') =>
    wrapping('', `src="${src}" width="40" height="20" ${attributes}`, 'margin-top:4000px');

  it('waits until the element nears the viewport', async () => {
    const src = served(red);
    const element = farDown(src);
    await rendered(5);
    expect(await requestsFor(src)).to.be.empty;
    scrollTo(0, 3000);
    await once(element, 'load');
    expect(element.getBoundingClientRect().top).to.be.above(innerHeight);
    element.scrollIntoView();
    expect(await colorSeen(element)).to.eql(RED);
  });

  it('starts at once when eager, or when "ready" is read', async () => {
    const eager = farDown(served(red), 'loading="eager"');
    await once(eager, 'load');
    expect(eager.stats.blocks).to.equal(8);
    expect(await farDown(served(red)).ready).to.be.true;
  });

  it('starts for an element that has no size yet, and for a lazy child image', async () => {
    const elements = [
      wrapping('', `src="${served(red)}"`),
      wrapping(`<img loading="lazy" src="${served(red)}" alt="">`),
    ];
    await Promise.all(elements.map((element) => once(element, 'load')));
    expect(elements.map(sizeOf)).to.eql([
      [40, 20],
      [40, 20],
    ]);
  });

  it('keeps the last picture until the next is there, and ignores one that is overtaken', async () => {
    const element = wrapping('', `src="${red}"`);
    await element.ready;
    const slow = (element.src = served(lime, { isGated: true }));
    expect(await colorSeen(element)).to.eql(RED);
    element.src = blue;
    await element.ready;
    await release(slow);
    await rendered(5);
    expect(await colorSeen(element)).to.eql(BLUE);
  });
});

onBothBackends('rest="image"', () => {
  it('shows the sharp source while the blocks are home', async () => {
    const src = confetti(64, 64);
    const element = await mount({ src, grid: 8, rest: 'image', style: 'display:block' });
    const image = html(`<img src="${src}">`).firstChild;
    const sharp = await screenshot(image);
    expect(difference(await screenshot(element), sharp).max).to.equal(0);
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.1);
    expect(difference(await screenshot(element), sharp).mean).to.be.above(10);
    element.pointers = [];
    await element.advance(5);
    expect(difference(await screenshot(element), sharp).max).to.equal(0);
  });
});
