// The formulas of flip, shatter and ripple, and the orders of `sweep`.
import { expect } from '@open-wc/testing';
import { click, pointOf, rendered, until, warnings } from '../support/browser.js';
import { mount, onBothBackends, record } from '../support/element.js';
import { confetti, gradient, picture, solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';
import { CELL, plus, probe, random, smooth, staggered } from '../support/probe.js';
import { withSlides } from '../support/slides.js';

const PLAIN = { shadow: 0, bleed: 0, trigger: 'manual' };
const frameAt = (element, progress) => frameOf(Object.assign(element, { progress }));

onBothBackends('directed motion', () => {
  it('flip lifts a block where it is, by 4t(1 - t), and turns it by πt', async () => {
    const { element, place, dice, home, expectAt, seen } = await probe(50, 20, { ...PLAIN, effect: 'flip' });
    const order = place[0] * 0.72 + (1 - place[1]) * 0.22 + dice[3] * 0.06;
    for (const own of [0.3, 0.5, 0.8]) {
      element.progress = order * 0.7 + own * 0.3;
      const t = smooth(own);
      await expectAt(plus(home, [0, 0, 4 * t * (1 - t) * (0.035 + CELL)]), `at ${own}`);
    }
    const areas = [];
    element.easing = 'linear';
    for (const own of [0.25, 0.5]) {
      element.progress = order * 0.7 + own * 0.3;
      areas.push((await seen()).area);
    }
    expect(areas[0], 'a corner is in front, and then a side').to.be.above(areas[1]);
  });

  it('flip has each picture on one face, cell for cell', async () => {
    const urls = [confetti(16, 16), gradient(16, 16)];
    const attributes = { ...PLAIN, grid: 16, width: 128, height: 128 };
    const [first, second] = await Promise.all(
      urls.map(async (src) => frameOf(await mount({ ...attributes, src }))),
    );
    const frame = await frameAt(withSlides(urls, { ...attributes, effect: 'flip' }), 0.25);
    expect(colorAt(frame, 4, 4)).to.eql(colorAt(second, 4, 4));
    expect(colorAt(frame, 124, 124)).to.eql(colorAt(first, 124, 124));
  });

  it('shatter throws a block with its shard, and drops it out of sight', async () => {
    const { element, dice, home, expectAt, seen } = await probe(36, 24, { ...PLAIN, effect: 'shatter' });
    const distance = Math.hypot(home[0], home[1]);
    const far = distance / Math.SQRT1_2;
    const ray = Math.floor((Math.atan2(home[1], home[0]) / (2 * Math.PI) + 0.5) * 13);
    const shard = random(ray * 8 + Math.floor(Math.sqrt(far) * 4 + random(ray, 2)[0]), 3);
    for (const progress of [0.25, 0.45]) {
      const t = staggered(progress, far * 0.75 + shard[3] * 0.25, 0.3);
      const outward = (0.35 + 0.65 * shard[0]) / distance;
      const burst = plus(
        [home[0] * outward, home[1] * outward, 0.3 + shard[2]],
        dice.map((die) => die - 0.5),
        0.7 * t,
      );
      element.progress = progress;
      const thrown = plus(home, burst, t * (2 - t) * 0.35 * (1.25 - 0.75 * far));
      await expectAt(plus(thrown, [0, -1.3 * t * t, 0]), `at ${progress}`);
    }
    element.progress = 1;
    expect((await seen()).area).to.equal(0);
  });

  it('shatter starts from the click that triggers it', async () => {
    const attributes = { ...PLAIN, src: solid(8, 8, 'red'), grid: 32, width: 160, effect: 'shatter' };
    const element = await mount({ ...attributes, trigger: 'click' });
    const whole = await frameOf(element);
    await click(...pointOf(element, 0.15, 0.2));
    await element.advance(0.1);
    const { changed } = difference(await frameOf(element), whole);
    expect(changed).not.to.be.empty;
    expect(Math.max(...changed.map(({ x, y }) => Math.hypot(x - 24, y - 32)))).to.be.below(60);
  });

  it('ripple raises a pillar as each crest passes', async () => {
    const settings = { 'ripple-height': 0.4, 'ripple-speed': 0.5, 'ripple-width': 0.2 };
    const { element, dice, home, expectAt } = await probe(56, 10, {
      ...PLAIN,
      ...settings,
      effect: 'ripple',
    });
    const distance = Math.hypot(home[0] + 0.25, home[1]);
    element.pulse(0.25, 0.5, 2);
    let seconds = 0;
    for (const behind of [-0.1, 0.5, 1, 1.5]) {
      const radius = distance + behind * 0.2;
      await element.advance(radius / 0.5 - seconds);
      seconds = radius / 0.5;
      const crest = behind < 0 ? 0 : smooth(1 - Math.abs((behind % 1) * 2 - 1));
      const rise = 0.4 * 2 * crest * (1 - behind / 3) * (1 - radius / 1.5) * (0.93 + 0.14 * dice[0]);
      // The near end of a tall pillar looks a little larger than the far end.
      await expectAt(plus(home, [0, 0, rise / 2]), `${behind} crests behind`, 1.5 + rise * 10);
    }
  });

  it('ripple is the flat picture, and sleeps, except after a press', async () => {
    const attributes = { src: gradient(96, 64), width: 96, 'ripple-speed': 3 };
    const picture = await frameOf(await mount({ ...attributes, effect: 'none' }));
    const element = await mount({ ...attributes, effect: 'ripple', paused: null });
    const settled = record(element, 'settle');
    const expectAsleep = async () => {
      await rendered();
      const { frames, drawCalls } = element.stats;
      await rendered();
      expect([element.stats.frames, drawCalls]).to.eql([frames, 1]);
      expect(difference(await frameOf(element), picture).max).to.equal(0);
    };
    await expectAsleep();
    await click(...pointOf(element));
    await until(() => settled.length);
    await expectAsleep();
    element.pulse(NaN, 0);
    expect(warnings).to.have.length(1);
  });

  it('sweep says which blocks go first', async () => {
    // The second quarter from the left is bright.
    const src = picture(32, 32, (x) => Array(3).fill(x >> 3 === 1 ? 255 : 60));
    const element = await mount(
      { ...PLAIN, src, grid: 32, width: 128, effect: 'flip' },
      { pointers: [{ x: 1, y: 1 }] },
    );
    const whole = await frameOf(element);
    element.play();
    element.pause();
    const distances = {
      left: ({ x }) => x,
      right: ({ x }) => 128 - x,
      top: ({ y }) => y,
      bottom: ({ y }) => 128 - y,
      center: ({ x, y }) => Math.hypot(x - 64, y - 64),
      edges: ({ x, y }) => 90 - Math.hypot(x - 64, y - 64),
      brightness: ({ x }) => Math.abs(x - 48),
      pointer: ({ x, y }) => Math.hypot(128 - x, 128 - y),
    };
    for (const [sweep, distance] of Object.entries(distances)) {
      const { changed } = difference(await frameAt(Object.assign(element, { sweep }), 0.12), whole);
      expect(changed.length, sweep).to.be.above(20);
      expect(Math.max(...changed.map(distance)), sweep).to.be.below(36);
    }
    const { changed } = difference(await frameAt(Object.assign(element, { sweep: 'random' }), 0.12), whole);
    expect(new Set(changed.map(({ x, y }) => `${x >> 5} ${y >> 5}`)).size).to.equal(16);
  });

  for (const effect of ['assemble', 'collapse', 'dissolve', 'shatter', 'morph']) {
    it(`sweep steers ${effect}`, async () => {
      const element = await mount({ ...PLAIN, src: confetti(32, 32), grid: 32, width: 128, effect });
      const isArrival = effect === 'assemble';
      const whole = await frameAt(element, +isArrival);
      const middles = [];
      for (const sweep of ['left', 'right']) {
        const frame = await frameAt(Object.assign(element, { sweep }), isArrival ? 0.75 : 0.12);
        const { changed } = difference(frame, whole);
        middles.push(changed.reduce((sum, { x }) => sum + x, 0) / changed.length);
      }
      // The blocks that arrive first are the first to be still.
      expect((middles[1] - middles[0]) * (isArrival ? -1 : 1)).to.be.above(25);
    });
  }
});

describe('the back ends', () => {
  for (const effect of ['flip', 'shatter', 'ripple']) {
    it(`agree on ${effect}`, async function () {
      if (!navigator.gpu) this.skip();
      const frames = [];
      for (const backend of ['webgpu', 'webgl2']) {
        const attributes = { backend, effect, grid: 'auto', width: 160, height: 160, trigger: 'manual' };
        const element = withSlides([gradient(64, 64), solid(64, 64, 'teal')], attributes);
        await element.ready;
        element.pulse(0.4, 0.4);
        element.progress = 0.25;
        await element.advance(0.7);
        expect(element.currentBackend).to.equal(backend);
        frames.push(await frameOf(element));
      }
      expect(coverage(frames[0]).area).to.be.above(5000);
      expect(difference(...frames).mean).to.be.below(1);
    });
  }
});
