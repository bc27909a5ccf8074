import { expect } from '@open-wc/testing';
import { afterThisTest, BLUE, colorSeen, html, LIME, RED, rendered, until } from '../support/browser.js';
import { create, mount, onBothBackends, record } from '../support/element.js';
import { colorAt, frameOf } from '../support/pixels.js';
import { fileAt, servedFile } from '../support/served.js';
import { counts, override } from '../support/spy.js';

const FILES = '/test/sources/files';
const SMALL = { grid: 4, width: 32, effect: 'none' };
const colorOf = async (element) => colorAt(await frameOf(element), 16, 16).slice(0, 3);

/** Holds the timers that an animation sets, and `performance.now`, until the test moves them on. */
function holdClock() {
  const timers = new Map();
  let [now, lastId] = [Math.ceil(performance.now()), 1e9];
  override(performance, 'now', () => () => now);
  override(window, 'setTimeout', (original) => (callback, delay) => {
    if (!/scheduleNextImage/.test(new Error().stack.split('\n').slice(0, 3).join()))
      return original(callback, delay);
    timers.set(++lastId, { callback, due: now + delay });
    return lastId;
  });
  override(window, 'clearTimeout', (original) => (id) => timers.delete(id) || original(id));
  return {
    timers,
    pass: (ms) => (now += ms),
    /** Runs the one timer, and returns how long it had to wait. */
    async next() {
      expect(timers.size).to.equal(1);
      const [[id, { callback, due }]] = timers;
      const wait = due - now;
      now = due;
      timers.delete(id);
      await callback();
      return wait;
    },
  };
}

async function play(element) {
  element.paused = false;
  await rendered();
}

onBothBackends('an animated image', () => {
  for (const name of ['twice.gif', 'twice.webp', 'twice.png']) {
    it(`plays with its delays and its loop count: ${name}`, async () => {
      const element = await mount({ ...SMALL, src: await servedFile(await fileAt(`${FILES}/${name}`)) });
      const clock = holdClock();
      await play(element);
      const seen = [await colorOf(element)];
      while (clock.timers.size && seen.length < 20) seen.push(await clock.next(), await colorOf(element));
      expect(seen).to.eql([RED, 200, LIME, 400, BLUE, 200, RED, 200, LIME, 400, BLUE]);
    });
  }

  it('draws each frame by itself, and sleeps between them', async () => {
    const element = await mount(SMALL, { source: await fileAt(`${FILES}/twice.gif`) });
    const clock = holdClock();
    await play(element);
    await clock.next();
    expect(await colorSeen(element)).to.eql(LIME);
    const { animationFrames } = counts;
    await rendered(5);
    expect(counts.animationFrames).to.equal(animationFrames);
  });
});

describe('an animated image', () => {
  it('has no timer while it is paused, out of sight or removed, and goes on where it was', async () => {
    const clock = holdClock();
    const element = await mount({ ...SMALL, src: `${FILES}/twice.gif` });
    expect(clock.timers.size).to.equal(0);
    await play(element);
    clock.pass(150);
    element.style.marginTop = '5000px';
    await until(() => !clock.timers.size);
    clock.pass(1000);
    element.style.marginTop = '';
    await until(() => clock.timers.size);
    expect(await clock.next()).to.equal(50);
    element.remove();
    await until(() => !clock.timers.size);
  });

  it('plays as a child <img>', async () => {
    const element = Object.assign(create(SMALL), { innerHTML: `<img src="${FILES}/twice.gif" alt="">` });
    await html('').appendChild(element).ready;
    const clock = holdClock();
    await play(element);
    await clock.next();
    expect(await colorOf(element)).to.eql(LIME);
  });

  it('is a still picture where there is no ImageDecoder', async () => {
    const { ImageDecoder } = window;
    afterThisTest(() => Object.assign(window, { ImageDecoder }));
    delete window.ImageDecoder;
    const clock = holdClock();
    const element = await mount({ ...SMALL, src: `${FILES}/animated.gif` });
    await play(element);
    expect([clock.timers.size, element.stats.columns]).to.eql([0, 4]);
  });

  for (const [name, cause] of [
    ['2001-frames.gif', /2,001 frames, over the limit of 2,000/],
    ['12-megapixels.gif', /12,000,000 pixels a frame, over the limit of 8,388,608/],
  ]) {
    it(`shows as the plain picture past a limit: ${name}`, async () => {
      const element = html('').appendChild(create({ ...SMALL, src: `${FILES}/${name}` }));
      const events = record(element, 'fallback');
      expect(await element.ready).to.be.false;
      await rendered();
      expect(events[0].detail.code).to.equal('limit');
      expect(events[0].detail.message).to.include(name).and.match(cause);
      expect(element.shadowRoot.querySelector('[part=poster]').checkVisibility()).to.be.true;
    });
  }
});
