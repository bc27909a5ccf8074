import { expect } from '@open-wc/testing';
import {
  BLUE,
  click,
  colorSeen,
  LIME,
  moveMouse,
  pointOf,
  RED,
  rendered,
  until,
  warnings,
} from '../support/browser.js';
import { mount, onBothBackends, partOf, record } from '../support/element.js';
import { confetti, gradient, solid } from '../support/pictures.js';
import { colorAt, difference, frameOf } from '../support/pixels.js';
import { openPage, release, requestsFor, SCRIPT, served } from '../support/served.js';
import { withSlides } from '../support/slides.js';

const COLORS = ['red', 'lime', 'blue'].map((color) => solid(8, 8, color));
const middleOf = async (element) => colorAt(await frameOf(element), 32, 32).slice(0, 3);
const nameOf = (element) => element.shadowRoot.querySelector('[role=img]').getAttribute('aria-label');
const numbered = (count) => Array.from({ length: count }, (_, index) => solid(8, 8, `rgb(${index} 0 0)`));

onBothBackends('a gallery', () => {
  for (const transition of ['morph', 'flip', 'dissolve']) {
    it(`goes on by ${transition}, and back by the same frames in reverse`, async () => {
      const urls = [gradient(64, 64), gradient(64, 32), COLORS[0]];
      const element = withSlides(urls, { transition, grid: 'auto' });
      const events = record(element, 'load', 'change', 'play', 'ended');
      const first = await frameOf(element);
      await element.next();
      await element.advance(1e-4);
      expect(difference(await frameOf(element), first).mean, 'at the start').to.be.below(0.5);
      await element.advance(0.25 - 1e-4);
      const onTheWay = await frameOf(element);
      expect(difference(onTheWay, first).mean).to.be.above(2);
      const second = await frameOf(await mount({ src: urls[1], width: 64, height: 64 }));
      await element.advance(0.75 - 1e-4);
      expect(difference(await frameOf(element), second).mean, 'on arrival').to.be.below(0.5);
      await element.advance(1e-4);
      expect(difference(await frameOf(element), second).max).to.equal(0);
      expect([element.currentIndex, nameOf(element)]).to.eql([1, 'Slide 1']);

      await element.previous();
      await element.advance(0.75);
      expect(difference(await frameOf(element), onTheWay).mean).to.be.below(0.01);
      await element.advance(0.25);
      expect(difference(await frameOf(element), first).max).to.equal(0);
      const heard = events.map(({ type, detail }) => detail?.index ?? type);
      expect(heard).to.eql(['load', 'play', 1, 'ended', 'play', 0, 'ended']);
    });
  }

  it('is on the last slide that was asked for within one duration, however many were', async () => {
    const element = withSlides(numbered(9), { transition: 'flip' });
    await element.ready;
    for (let click = 0; click < 6; click++) {
      element.next();
      await element.advance(0.2);
    }
    await element.advance(0.8);
    expect(await middleOf(element)).to.eql([6, 0, 0]);
  });

  it('moves a show to any slide with no jump, and plays on from there', async () => {
    const element = withSlides(numbered(9), { effect: 'hold flip', loop: '' });
    await element.advance(1.4);
    const before = await frameOf(element);
    await element.goTo(6);
    expect(difference(await frameOf(element), before).max).to.equal(0);
    await element.advance(1);
    expect(await middleOf(element)).to.eql([6, 0, 0]);
    await element.advance(2);
    expect([await middleOf(element), element.currentIndex]).to.eql([[7, 0, 0], 7]);
    await element.advance(10);
    expect(await middleOf(element)).to.eql([3, 0, 0]);
  });
});

describe('slides', () => {
  for (const [kind, attributes] of [
    ['gallery', { transition: 'flip' }],
    ['show', { effect: 'hold morph', loop: '' }],
  ]) {
    it(`are fetched and held only a few at a time, in a ${kind} of 100`, async () => {
      const urls = numbered(100).map((url) => served(url));
      const [long, short] = [urls, numbered(5)].map((list) =>
        withSlides(list, attributes, { loading: 'lazy' }),
      );
      await Promise.all([long.ready, short.ready]);
      await until(async () => (await requestsFor(urls[1])).length && (await requestsFor(urls[99])).length);
      const requests = await Promise.all(urls.map(requestsFor));
      expect(requests.filter(({ length }) => length).length).to.be.at.most(4);
      for (let slide = 0; slide < 12; slide++) {
        for (const element of [long, short]) await Promise.all([element.next(), element.advance(1)]);
      }
      expect(await middleOf(long)).to.eql([12, 0, 0]);
      expect(long.stats.gpuBytes).to.be.at.most(short.stats.gpuBytes);
    });
  }

  it('keep their order when one is late, as the show waits for it', async () => {
    const urls = numbered(8);
    urls[1] = served(urls[1], { isGated: true });
    const element = withSlides(urls, { effect: 'hold morph', duration: 0.1, paused: null });
    const changes = record(element, 'change');
    await until(() => element.progress > 1 / 16);
    await rendered(10);
    expect([changes.length, await colorSeen(element)]).to.eql([0, [0, 0, 0]]);
    await release(urls[1]);
    await until(() => changes.length > 2);
    expect(changes.slice(0, 3).map(({ detail }) => detail.index)).to.eql([1, 2, 3]);
  });

  it('that fail are told once, and skipped both ways', async () => {
    const element = withSlides([COLORS[0], '/missing.png', COLORS[2], COLORS[1]]);
    const errors = record(element, 'error');
    await element.next();
    expect([element.currentIndex, await middleOf(element)]).to.eql([2, BLUE]);
    await element.previous();
    expect([element.currentIndex, await middleOf(element)]).to.eql([0, RED]);
    expect(errors.map(({ detail }) => detail.code)).to.eql(['load']);
  });

  it('stay as they are for an index that is out of range, with a warning', async () => {
    const element = withSlides(COLORS);
    await element.goTo(1);
    for (const index of [3, -1, 0.5, NaN, undefined]) await element.goTo(index);
    expect([element.currentIndex, await middleOf(element), warnings.length]).to.eql([1, LIME, 5]);
    expect(warnings[0]).to.include('from 0 to 2');
  });

  it('have buttons with labels that can be translated, which work while the visitor has paused', async () => {
    const labels = { 'previous-label': 'Zurück', 'next-label': 'Weiter' };
    const element = withSlides(COLORS, {
      ...labels,
      width: 200,
      height: 200,
      controls: '',
      transition: 'flip',
      duration: 0.1,
      paused: null,
    });
    await element.ready;
    expect(['previous', 'next'].map((name) => partOf(element, name).getAttribute('aria-label'))).to.eql([
      'Zurück',
      'Weiter',
    ]);
    await click(...pointOf(partOf(element, 'previous')));
    await until(async () => `${await colorSeen(element)}` === `${BLUE}`);
    for (const name of ['control', 'next']) await click(...pointOf(partOf(element, name)));
    await element.ready;
    expect([element.paused, await colorSeen(element)]).to.eql([true, RED]);
    expect(element.shadowRoot.querySelector('[aria-live]').textContent).to.equal('Slide 0');
  });

  for (const attributes of ['transition="flip"', 'effect="hold morph" loop']) {
    for (const lack of ['motion', 'a GPU']) {
      it(`can all be reached without ${lack}, with ${attributes}`, async () => {
        const prepare = (page) => {
          if (lack === 'motion') return;
          delete page.Navigator.prototype.gpu;
          const { getContext } = page.HTMLCanvasElement.prototype;
          page.HTMLCanvasElement.prototype.getContext = function (type, options) {
            return type === '2d' ? getContext.call(this, type, options) : null;
          };
        };
        const { frame, element } = await openPage(
          `${SCRIPT}<pixel-blocks ${attributes} controls grid="4" width="384" height="280" fit="cover"
            motion="${lack === 'motion' ? 'never' : 'always'}">${COLORS.map((src) => `<img src="${src}">`).join('')}</pixel-blocks>`,
          { prepare },
        );
        expect(await element.ready).to.equal(lack === 'motion');
        for (const color of [LIME, BLUE, RED]) {
          await element.next();
          expect(await colorSeen(frame)).to.eql(color);
        }
        expect([partOf(element, 'control'), !!partOf(element, 'next')]).to.eql([null, true]);
        expect(warnings).to.have.length(lack === 'motion' ? 0 : 1);
      });
    }
  }
});

describe('pausing', () => {
  it("leaves a whole picture under the visitor's pointer", async () => {
    const attributes = { src: confetti(16, 16), grid: 16, width: 128, 'magnet-radius': 0.4, controls: '' };
    const element = await mount({ ...attributes, paused: null });
    const whole = await frameOf(element);
    await moveMouse(...pointOf(element, 0.7, 0.7));
    await until(async () => difference(await frameOf(element), whole).mean > 1);
    await click(...pointOf(partOf(element, 'control')));
    expect([element.paused, difference(await frameOf(element), whole).max]).to.eql([true, 0]);
  });
});
