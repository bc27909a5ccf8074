import { expect } from '@open-wc/testing';
import { transfer } from '../../dist/esm/dom.js';
import {
  afterThisTest,
  BLUE,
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
import { openPage, release, rootWithOutage, rootWithStall, SCRIPT, served } from '../support/served.js';
import { held, loseGpu } from '../support/spy.js';
import {
  bePatient,
  bePatientInThisSuite,
  BOX,
  covers,
  finish,
  inkOf,
  isHidden,
  JUST_BEGUN,
  scrub,
  showBlocksAfterChange,
  showBlocksOf,
  stageWith,
  withoutGpu,
} from './support.js';

const at = (left, top, width, height) =>
  `position:absolute;left:${left}px;top:${top}px;width:${width}px;height:${height}px`;
const image = (src, style, more = '') => `<img src="${src}" style="${style}" ${more}>`;
const [RED_PICTURE, BLUE_PICTURE] = ['red', 'blue'].map((color) => solid(8, 8, color));
const CAT = '/demo/public/art/cat.jpg';
const [SMALL, LARGE] = [at(20, 230, 40, 40), at(180, 30, 200, 160)];

/** A browser scales a picture with more than one filter. So this asks for far less difference than a shift by one pixel makes. */
function expectSamePicture(seen, wanted) {
  const shifted = new ImageData(wanted.data.slice().copyWithin(0, 4 * (wanted.width + 1)), wanted.width);
  expect(difference(seen, wanted).mean).to.be.below(difference(shifted, wanted).mean * 0.4);
}

onBothBackends('transfer()', (backend) => {
  const options = { backend, quality: 'full', paused: true };
  bePatientInThisSuite();

  const CARD = 'background:#fed;border-radius:10px;box-shadow:0 3px 8px #0006';
  for (const [title, markup, pixelRatio = 1, effect] of [
    [
      'images',
      image(CAT, `${SMALL};object-fit:cover;border-radius:50%`) +
        image(CAT, `${LARGE};border:3px solid;padding:4px;background:gold`),
    ],
    [
      'images between pixels',
      image(CAT, at(20.3, 200.6, 90, 60)) + image(CAT, `${LARGE};object-fit:contain`),
    ],
    ['images at pixel ratio 2', image(CAT, at(20, 200, 90, 60)) + image(CAT, LARGE), 2],
    ['cards', `<div style="${SMALL};${CARD}">One</div><div style="${LARGE};${CARD}"><h3>Two</h3></div>`],
    ...['morph', 'flip', 'dissolve'].map((name) => [
      `images by ${name}`,
      image(gradient(50, 40), SMALL) + image(CAT, LARGE),
      1,
      name,
    ]),
  ]) {
    it(`begins as the first and ends as the second of two ${title}`, async () => {
      if (pixelRatio > 1) await setViewport({ deviceScaleFactor: pixelRatio });
      const stage = await stageWith(markup);
      const [from, to] = stage.children;
      from.style.visibility = 'hidden';
      const after = await screenshot(stage);
      [from.style.visibility, to.style.visibility] = ['', 'hidden'];
      const before = await screenshot(stage);
      const flight = transfer(from, to, { ...options, effect });
      await showBlocksOf(flight, from);
      expectSamePicture(await screenshot(stage), before);
      await scrub(flight, 1 - JUST_BEGUN);
      expect(isHidden(to)).to.be.true;
      expectSamePicture(await screenshot(stage), after);
      expect(await finish(flight)).to.be.true;
      expect([difference(await screenshot(stage), after).changed, covers(), warnings]).to.eql([[], [], []]);
    });
  }

  it('travels as one dense thing that grows, along its arc', async () => {
    const stage = await stageWith(
      image(BLUE_PICTURE, at(10, 230, 30, 30)) + image(BLUE_PICTURE, at(240, 170, 150, 120)),
    );
    const flight = transfer(...stage.children, { ...options, arc: 0.3, shadow: 0 });
    await showBlocksOf(flight, stage.firstChild);
    const inks = [];
    for (const progress of [0.25, 0.5, 0.75]) {
      await scrub(flight, progress);
      inks.push(inkOf(await screenshot(stage), 2));
    }
    for (const { area, left, right, top, bottom } of inks)
      expect(area / (right - left) / (bottom - top)).to.be.above(0.5);
    for (const name of ['x', 'area'])
      expect(inks.map((ink) => ink[name])).to.eql(inks.map((ink) => ink[name]).sort((a, b) => a - b));
    expect(inks[1].x).to.be.closeTo(170, 20);
    expect(inks[1].y).to.be.closeTo(237 - 0.3 * 290, 15);
    await finish(flight);
  });

  it('sends copies into a target that stays as it is, and keeps them in the window', async () => {
    const stage = await stageWith(
      image(RED_PICTURE, at(0, 60, 60, 60)) + image(BLUE_PICTURE, at(360, 0, 30, 30)),
    );
    const [product, cart] = stage.children;
    const before = await screenshot(stage);
    const flights = [0.4, 0.7].map((progress) =>
      Object.assign(transfer(product, cart, { ...options, keep: true, absorb: true }), { progress }),
    );
    await until(() => covers().length === 2);
    await rendered();
    expect(inkOf(await screenshot(stage), 0).area).to.be.above(3600 + 2000);
    expect([await colorSeen(product), await colorSeen(cart)]).to.eql([RED, BLUE]);
    expect(await Promise.all(flights.map(finish))).to.eql([true, true]);
    expect(difference(await screenshot(stage), before).mean).to.equal(0);
  });

  it('follows a target that moves and scrolls, and takes on a picture that loads on the way', async () => {
    const late = served(BLUE_PICTURE, { isGated: true });
    const stage = html(
      image(RED_PICTURE, SMALL) + image(late, LARGE, 'hidden'),
      'position:relative;height:2000px',
    );
    const [from, to] = stage.children;
    await from.decode();
    const flight = transfer(from, to, options);
    await showBlocksOf(flight, from);
    await scrub(flight, 1 - JUST_BEGUN);
    Object.assign(to.style, { left: '500px', top: '400px' });
    scrollTo(0, 250);
    await rendered();
    expect(await colorSeen(to)).to.eql(RED);
    await release(late);
    await until(async () => `${await colorSeen(to)}` === `${BLUE}`);
    expect([isHidden(to), flight.progress]).to.eql([true, 1 - JUST_BEGUN]);
    await finish(flight);
  });

  it('flies from a video to one of our elements', async () => {
    const stage = html(
      `<video src="/demo/public/art/video.webm" preload="auto" muted style="${at(10, 200, 120, 80)}"></video>`,
      'position:relative;width:400px;height:300px',
    );
    const blocks = await mount({ src: gradient(50, 40), effect: 'wave', grid: 10, style: LARGE });
    const video = stage.firstChild;
    stage.append(blocks);
    await Promise.all([until(() => video.readyState >= 2), blocks.advance(0.3)]);
    const [first, last] = [await screenshot(video), await screenshot(blocks)];
    const flight = transfer(video, blocks, options);
    await showBlocksOf(flight, video);
    expect(difference(await screenshot(video), first).mean).to.be.below(8);
    await scrub(flight, 1 - JUST_BEGUN);
    expectSamePicture(await screenshot(blocks), last);
    await finish(flight);
  });

  it('changes a page in place, and moves only what differs', async () => {
    const stage = await stageWith(
      `<main style="height:300px"><h2 style="margin:0;height:150px">The same</h2>${image(RED_PICTURE, 'width:300px;height:100px')}</main>`,
    );
    const [main, heading, picture] = stage.querySelectorAll('*');
    heading.style.width = '140px';
    const same = html('', `${at(8, 8, 400, 60)};pointer-events:none`);
    const [before, sameBefore] = [await screenshot(stage), await screenshot(same)];
    const flight = transfer(
      main,
      async () => void (await Object.assign(picture, { src: BLUE_PICTURE }).decode()),
      options,
    );
    await showBlocksAfterChange(flight);
    expectSamePicture(await screenshot(stage), before);
    const sameAtFirst = await screenshot(same);
    expect(difference(sameAtFirst, sameBefore).mean).to.be.below(0.5);
    await scrub(flight, 0.45);
    const middle = await screenshot(stage);
    expect(Math.min(inkOf(middle, 0).area, inkOf(middle, 2).area)).to.be.above(3000);
    expect(difference(await screenshot(same), sameAtFirst).mean).to.equal(0);
    await finish(flight);
    expect([await colorSeen(picture), main.style.visibility, isHidden(main)]).to.eql([BLUE, '', false]);
  });

  it('lands on the colours that a CSS transition would have ended with', async () => {
    const element = html('', 'width:200px;height:100px;background:red;transition:background 1000s');
    await rendered();
    const flight = transfer(element, () => void (element.style.background = 'blue'), options);
    await showBlocksAfterChange(flight);
    expect(await colorSeen(element)).to.eql(RED);
    await scrub(flight, 1 - JUST_BEGUN);
    expect(await colorSeen(element)).to.eql(BLUE);
    await finish(flight);
  });

  it('shows the old picture while the function waits, and puts all back if it then throws', async () => {
    const element = html(BOX).firstChild;
    let fail;
    const flight = transfer(
      element,
      () => {
        element.style.background = 'blue';
        return new Promise((_, reject) => (fail = reject));
      },
      options,
    );
    await until(() => fail);
    expect(await colorSeen(element)).to.eql(RED);
    const error = new Error('No such route');
    fail(error);
    expect(await flight.catch((reason) => reason)).to.equal(error);
    expect([await colorSeen(element), covers(), warnings]).to.eql([BLUE, [], []]);
  });

  it('goes back to how things were when it is cancelled', async () => {
    const stage = await stageWith(image(RED_PICTURE, SMALL) + image(BLUE_PICTURE, LARGE, 'hidden'));
    const markup = stage.innerHTML;
    const flight = transfer(...stage.children, options);
    await showBlocksOf(flight, stage.firstChild);
    flight.cancel();
    expect([await flight, stage.innerHTML, await colorSeen(stage.firstChild)]).to.eql([false, markup, RED]);
  });

  itInChromium('ends as was asked when the GPU is lost', async () => {
    const stage = await stageWith(image(RED_PICTURE, SMALL) + image(BLUE_PICTURE, LARGE));
    const flight = transfer(...stage.children, { ...options, paused: false, duration: 1e6 });
    await until(() => flight.progress);
    loseGpu();
    expect([await flight, await colorSeen(stage.firstChild), await colorSeen(stage.lastChild)]).to.eql([
      true,
      WHITE,
      BLUE,
    ]);
  });
});

describe('the function that is given as `to`', () => {
  /** Resolves with how often it ran, and with whether a timer of 300 ms came before it. */
  async function runIn(page, act = () => {}) {
    const element = page.document.querySelector('div');
    let [count, isLate, wasLate] = [0, false, undefined];
    page.setTimeout(() => (isLate = true), 300);
    const { transfer } = page.customElements.get('pixel-blocks');
    const flight = transfer(element, () => void ([count, wasLate] = [count + 1, isLate]), { duration: 0.01 });
    await Promise.all([flight, act(flight, transfer, element)]);
    await rendered();
    expect([count, wasLate, isHidden(element), element.style.visibility, covers(page)]).to.eql([
      1,
      false,
      false,
      '',
      [],
    ]);
  }

  const from = (root) => SCRIPT.replace('/dist', `${root}/dist`);
  for (const [title, script, prepare, cause] of [
    ['without a GPU', () => SCRIPT, withoutGpu, /WebGL2|250 ms/],
    ['when the capture file fails', () => from(rootWithOutage('capture')), undefined, /capture\.js|250 ms/],
    ['when the capture file stalls', () => from(rootWithStall('capture')), undefined, /250 ms.*preload/],
    ['when our own file stalls', () => from(rootWithStall('transitions')), undefined, /250 ms.*preload/],
  ]) {
    it(`runs once and in time ${title}`, async () => {
      await runIn((await openPage(script() + BOX, { prepare })).page);
      expect(warnings).to.have.length(1);
      expect(warnings[0]).to.match(cause);
    });
  }

  it('runs once and in time when the capture stalls', async () => {
    const { page } = await openPage(SCRIPT + BOX);
    page.document.querySelector('div').style.backgroundImage =
      `url("${served(RED_PICTURE, { isGated: true })}")`;
    await runIn(page);
  });

  itInChromium('runs once and in time when motion is reduced', async () => {
    await emulateMedia({ 'prefers-reduced-motion': 'reduce' });
    await runIn((await openPage(SCRIPT + BOX)).page);
    expect(warnings).to.eql([]);
  });

  it('runs once and in time after a cancel', async () => {
    await runIn((await openPage(SCRIPT + BOX)).page, (flight) => (flight.cancel(), flight.cancel()));
  });

  it('leaves nothing hidden, whichever microtask a cancel comes in', async () => {
    const stage = await stageWith(image(RED_PICTURE, SMALL) + image(BLUE_PICTURE, LARGE));
    const [from, to] = stage.children;
    // The first call fetches the code. Later ones get as far as the page's change within one task.
    await transfer(from, to, { keep: true, duration: 0.01 });
    for (let delay = 0; delay < 60; delay++) {
      const flight = transfer(from, () => to);
      for (let passed = 0; passed < delay; passed++) await null;
      flight.cancel();
      await flight;
      await rendered(1);
      expect([delay, isHidden(from), isHidden(to), covers()]).to.eql([delay, false, false, []]);
    }
  });

  it('runs before that of a second call', async () => {
    const element = html(BOX).firstChild;
    const order = [];
    const flights = [{}, { motion: 'never' }].map((options, index) =>
      transfer(element, () => void order.push(index), options),
    );
    expect([await Promise.all(flights), order]).to.eql([
      [false, true],
      [0, 1],
    ]);
  });

  it('rejects the promise with its error when there are no blocks too', async () => {
    const [element, error] = [html(BOX).firstChild, new Error('No such route')];
    const fail = () => {
      throw error;
    };
    expect(await transfer(element, fail, { motion: 'never' }).catch((reason) => reason)).to.equal(error);
    expect(await colorSeen(element)).to.eql(RED);
  });
});

describe('transfer()', () => {
  it('fetches no capture library for images', async () => {
    const markup = image(RED_PICTURE, SMALL) + image(BLUE_PICTURE, LARGE);
    const { page } = await openPage(
      `<script type="module" src="/dist/web/pixel-blocks.js"></script>${markup}`,
      { prepare: bePatient },
    );
    const flight = page.customElements
      .get('pixel-blocks')
      .transfer(...page.document.images, { paused: true });
    await showBlocksOf(flight, page.document.images[0]);
    expect(
      page.performance
        .getEntriesByType('resource')
        .map(({ name }) => name)
        .join(),
    ).not.to.match(/capture-/);
  });

  it('fetches nothing more after preload()', async () => {
    const { page } = await openPage(`<script type="module" src="/dist/web/pixel-blocks.js"></script>${BOX}`, {
      prepare: bePatient,
    });
    const { preload, transfer, disintegrate, materialize } = page.customElements.get('pixel-blocks');
    const scripts = () =>
      page.performance.getEntriesByType('resource').filter(({ name }) => name.endsWith('.js')).length;
    await preload();
    const [count, element, quick] = [scripts(), page.document.querySelector('div'), { duration: 0.01 }];
    expect(covers(page)).to.eql([]);
    await transfer(element, () => void (element.style.background = 'blue'), quick);
    await materialize(element, quick);
    await disintegrate(element, quick);
    expect([scripts(), warnings]).to.eql([count, []]);
  });

  it('leaves no observer, whichever microtask a cancel comes in', async () => {
    const pair = image(RED_PICTURE, SMALL) + image(BLUE_PICTURE, LARGE);
    const stage = await stageWith(pair, 'position:relative;width:400px;height:300px;overflow:hidden');
    await transfer(...stage.children, { keep: true, duration: 0.01 });
    const observers = () => held().filter((kind) => kind === 'IntersectionObserver').length;
    const before = observers();
    for (let delay = 0; delay < 20; delay++) {
      const flight = transfer(...stage.children, { paused: true });
      for (let passed = 0; passed < delay; passed++) await null;
      flight.cancel();
      await flight;
      await rendered(1);
      expect([delay, observers()]).to.eql([delay, before]);
    }
  });

  it('says what is wrong with its arguments', async () => {
    const stage = await stageWith(
      image(RED_PICTURE, SMALL) + image(served(BLUE_PICTURE, { isCrossOrigin: true }), LARGE),
    );
    const [from, to] = stage.children;
    afterThisTest(bePatient());
    expect(`${await transfer(from, null).catch((error) => error)}`).to.match(
      /TypeError: transfer\(\) takes two elements/,
    );
    await transfer(from, to, { effect: 'magnet', arc: 'high' });
    expect(warnings.join('\n')).to.match(
      /ignores "magnet".*morph.*\n.*arc ignores "high".*\n.*another origin/,
    );
    expect([await colorSeen(from), await colorSeen(to)]).to.eql([WHITE, BLUE]);
  });
});
