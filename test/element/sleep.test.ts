import { expect } from '@open-wc/testing';
import {
  afterThisTest,
  colorSeen,
  command,
  html,
  itInChromium,
  moveMouse,
  once,
  parkMouseAndSettle,
  pointOf,
  RED,
  rendered,
  until,
} from '../support/browser.js';
import { counts, held } from '../support/spy.js';
import { create, mount, onBothBackends } from '../support/element.js';
import { confetti, solid } from '../support/pictures.js';

const SMALL = { src: confetti(8, 8), grid: 8, width: 48, paused: null };
/** Its clock can be read, as `progress`. */
const MOVING = { ...SMALL, effect: 'assemble', duration: 1000 };

async function expectAsleep(pass: () => unknown = () => rendered(10)) {
  const before = { ...counts };
  await pass();
  expect(counts).to.eql(before);
  expect(held()).not.to.include('animation frame');
}

async function expectAwake() {
  const before = { ...counts };
  await rendered(4);
  expect(counts.submissions).to.be.above(before.submissions);
  expect(counts.animationFrames).to.be.above(before.animationFrames);
}

/** However long it slept, the first frames take up where the last left off. */
async function expectToWake(element, wake: () => unknown) {
  const { progress, stats } = element;
  await wake();
  await expectAwake();
  const seconds = (element.progress - progress) * MOVING.duration;
  expect(seconds).to.be.within(1e-3, 0.1 * (element.stats.frames - stats.frames) + 1e-6);
}

onBothBackends('sleep', () => {
  it('lasts while nothing moves, and comes back after the mouse has gone', async () => {
    const element = await mount({ ...SMALL, 'magnet-return': 0.1 });
    await rendered();
    await expectAsleep(async () => {
      await moveMouse(400, 300);
      await rendered(10);
    });
    const { submissions } = counts;
    await moveMouse(...pointOf(element));
    await until(() => counts.submissions > submissions);
    await parkMouseAndSettle(element);
    await rendered();
    await expectAsleep();
  });

  it('comes under a mouse that rests on the element', async () => {
    const element = await mount({ ...SMALL, 'magnet-return': 0.1 });
    await rendered();
    await Promise.all([once(element, 'settle'), moveMouse(...pointOf(element))]);
    await rendered();
    await expectAsleep();
  });

  it('comes at the end of the timeline', async () => {
    const element = await mount({ ...MOVING, duration: 0.1 });
    await once(element, 'settle');
    await rendered();
    await expectAsleep();
  });

  it('lasts while paused', async () => {
    const element = await mount(MOVING);
    await rendered();
    await expectAwake();
    element.pause();
    await rendered();
    await expectAsleep();
    await expectToWake(element, () => (element.paused = false));
  });

  it('lasts while off-screen', async () => {
    const element = await mount(MOVING);
    html('', 'height:3000px');
    scrollTo(0, 200);
    await rendered(4);
    await expectAsleep();
    await expectToWake(element, () => (scrollTo(0, 0), rendered()));
  });

  it('lasts while not displayed', async () => {
    const element = await mount(MOVING);
    element.style.display = 'none';
    await rendered(4);
    await expectAsleep();
    await expectToWake(element, () => ((element.style.display = ''), rendered()));
  });

  itInChromium('lasts while the tab is hidden', async () => {
    const element = await mount(MOVING);
    await rendered();
    afterThisTest(() => command('tab', 'close'));
    await command('tab', 'bringToFront');
    await until(() => document.hidden);
    await expectAsleep(() => command('tab', 'goto', 'about:blank'));
    await expectToWake(element, () => command('tab', 'close'));
  });

  it('frees the GPU memory of rest="image", and still wakes for the mouse', async () => {
    const textures = () => held().filter((kind) => kind.endsWith('Texture')).length;
    const before = textures();
    const element = html('').appendChild(
      create({ ...SMALL, src: solid(8, 8, 'red'), rest: 'image', 'magnet-radius': 0.5 }),
    );
    await element.ready;
    expect(textures()).to.be.above(before);
    await until(() => textures() === before);
    expect(element.stats.gpuBytes).to.equal(0);
    expect(await colorSeen(element)).to.eql(RED);
    await moveMouse(...pointOf(element));
    await until(async () => `${await colorSeen(element)}` !== `${RED}`);
    await parkMouseAndSettle(element);
    await until(async () => `${await colorSeen(element)}` === `${RED}`);
  });
});
