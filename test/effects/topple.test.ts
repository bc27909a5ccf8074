import { expect } from '@open-wc/testing';
import { disintegrate } from '../../dist/esm/dom.js';
import { bePatient, covers, inkOf, windowShot } from '../dom/support.js';
import { afterThisTest, html, moveMouse, rendered, until, warnings } from '../support/browser.js';
import { elementFor, mount, onBothBackends, record, showsBlocks } from '../support/element.js';
import { boxGlb } from '../support/glb.js';
import { picture, solid } from '../support/pictures.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import { counts, held } from '../support/spy.js';
import { centres, leastDistance } from './bodies.js';

const BLUE = solid(8, 8, 'blue');
const at = (left, top, width, height) =>
  `position:absolute;left:${left}px;top:${top}px;width:${width}px;height:${height}px;`;
/** 128 cubes of 10 pixels. */
const WALL = { src: BLUE, fit: 'fill', grid: 16, style: at(120, 20, 160, 80) };
const obstacle = (...box) => html('', `${at(...box)}background:black`);
const floor = () => Object.assign(obstacle(0, 250, 400, 20), { id: 'floor' });

async function letGo(attributes) {
  const element = await mount({ effect: 'topple', trigger: 'manual', look: 'photo', ...attributes });
  element.progress = 1;
  await element.advance(0);
  return element;
}

/** Steps until `settle` fires, and gives the seconds that it took. */
async function comeToRest(element, stride = 0.5) {
  const settles = record(element, 'settle');
  let seconds = 0;
  for (; !settles.length && seconds < 10; seconds += stride) {
    await element.advance(stride);
    // The GPU's answer comes a moment after the frame.
    await rendered(2);
    await element.advance(0);
  }
  expect(settles).to.have.length(1);
  return seconds;
}

/** The centres in the viewport. */
async function placesOf(element, side = 10) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return (await centres()).map((centre) => ({
    x: x + width / 2 + centre.x * side,
    y: y + height / 2 - centre.y * side,
  }));
}
const highestOf = (places) => Math.min(...places.map(({ y }) => y));
const meanOf = (places, axis) => places.reduce((sum, place) => sum + place[axis], 0) / places.length;

onBothBackends('topple', (backend) => {
  const ONE = { src: BLUE, grid: 1, style: at(180, 10, 40, 40), 'topple-onto': '#floor' };
  // The solver is one shader for both, and software runs it several times as slowly on WebGL2.
  const slowOnWebGl2 = backend === 'webgl2' ? ' (slow)' : '';
  const blueOnScreen = async () => inkOf(await windowShot(), 2);

  it('falls freely by ½gt²', async () => {
    floor();
    const element = await letGo({ ...ONE, 'gravity-strength': 8 });
    for (const seconds of [0.5, 1]) {
      await element.advance(0.5);
      expect((await blueOnScreen()).y).to.be.closeTo(30 + 40 * 0.5 * 8 * seconds ** 2, 1.5);
    }
  });

  for (const restitution of [0.3, 0.7]) {
    it(`bounces by a restitution of ${restitution}`, async () => {
      floor();
      const element = await letGo({ ...ONE, 'gravity-strength': 10, restitution });
      // It falls five lengths, which takes a second, and is back at the top of its bounce after `restitution` more.
      await element.advance(1 + restitution);
      const height = 230 - (await blueOnScreen()).y;
      expect(Math.sqrt(height / 200)).to.be.closeTo(restitution, 0.05);
    });
  }

  it('lets a stack of ten stand', async () => {
    floor();
    const element = await letGo({
      src: solid(1, 10, 'blue'),
      grid: 1,
      style: at(190, 48, 20, 200),
      'topple-onto': '#floor',
    });
    await comeToRest(element);
    const { left, right, top, bottom } = await blueOnScreen();
    [left, right, top, bottom].forEach((edge, side) =>
      expect(edge).to.be.closeTo([190, 210, 50, 250][side], 2),
    );
  });

  it('sleeps within 6 s on letters and boxes, none too near or inside, and then draws nothing', async () => {
    const [ground, button] = [
      floor(),
      html('', `${at(225, 150, 70, 30)}border:1px solid;border-radius:15px;box-sizing:border-box`),
    ];
    const heading = html('Hm', 'position:absolute;left:110px;top:120px;font:bold 56px DejaVu Sans;color:red');
    for (const element of [button, heading]) element.className = 'solid';
    const page = await windowShot();
    const element = await letGo({ ...WALL, 'topple-onto': '.solid, #floor' });
    expect(await comeToRest(element)).to.be.at.most(6);
    expect(leastDistance(await centres())).to.be.above(0.9);

    const places = await placesOf(element);
    const isLetter = (x, y) =>
      page.data[(Math.round(y) * page.width + Math.round(x)) * 4 + 1] < 100 && y < 200 && x < 222;
    for (const { x, y } of places) {
      expect(
        [
          [0, 0],
          [3, 0],
          [-3, 0],
          [0, 3],
          [0, -3],
        ].some(([dx, dy]) => isLetter(x + dx, y + dy)),
      ).to.be.false;
      expect(Math.hypot(Math.max(Math.abs(x - 260) - 20, 0), y - 165)).to.be.above(15 + 4);
      expect(y).to.be.below(ground.offsetTop - 4);
    }
    const countOn = (left, right) => places.filter(({ x, y }) => x > left && x < right && y < 175).length;
    expect(
      Math.min(countOn(110, 215), countOn(230, 290), places.filter(({ y }) => y > 200).length),
    ).to.be.above(5);

    element.paused = false;
    await rendered(5);
    const { submissions } = counts;
    await rendered(5);
    expect([counts.submissions, warnings]).to.eql([submissions, []]);
  });

  it(`makes a steeper heap with more friction${slowOnWebGl2}`, async () => {
    floor();
    const heights = [];
    for (const friction of [0.1, 0.9]) {
      const tall = { src: BLUE, fit: 'fill', grid: 6, style: at(170, 20, 60, 200), 'topple-onto': '#floor' };
      const element = await letGo({ ...tall, 'topple-friction': friction });
      await element.advance(3);
      heights.push(250 - meanOf(await placesOf(element), 'y'));
      element.remove();
    }
    expect(heights[1]).to.be.above(heights[0] * 1.4);
  });

  it(`gives the same heap at any frame rate and after a stall, and another with another seed${slowOnWebGl2}`, async () => {
    const frames = [];
    for (const [rate, seed] of [
      [30, 1],
      [60, 1],
      [144, 1],
      [0.1, 1],
      [1, 2],
    ]) {
      const box = { src: solid(8, 4, 'blue'), style: at(120, 20, 80, 100) };
      const element = await letGo({ ...box, grid: 6, bleed: 0, seed });
      if (rate >= 1) await Promise.all(Array.from({ length: rate }, () => element.advance(1 / rate)));
      await element.advance(rate >= 1 ? 3 : 10);
      frames.push(await frameOf(element));
      element.remove();
    }
    expect(coverage(frames[0]).y).to.be.above(75);
    for (const frame of frames.slice(1, 4)) expect(difference(frame, frames[0]).mean).to.equal(0);
    expect(difference(frames[4], frames[0]).mean).to.be.above(0.5);
  });

  it(`wakes what lay on an obstacle that moves or goes, and not for a scroll${slowOnWebGl2}`, async () => {
    html('', 'height:2000px');
    const [shelf] = [Object.assign(obstacle(-200, 130, 800, 10), { id: 'shelf' }), floor()];
    const element = await letGo({ ...WALL, grid: 8, 'topple-onto': '#shelf, #floor' });
    await comeToRest(element);
    const before = await centres();
    scrollTo(0, 40);
    await rendered();
    await element.advance(0.5);
    expect(await centres()).to.eql(before);
    expect((await blueOnScreen()).bottom).to.be.closeTo(130 - 40, 2);
    scrollTo(0, 0);
    for (const [change, bottom] of [
      [() => (shelf.style.top = '180px'), 180],
      [() => shelf.remove(), 250],
    ]) {
      change();
      await rendered();
      await comeToRest(element);
      const blue = await blueOnScreen();
      expect(blue.bottom).to.be.closeTo(bottom, 2);
      // Nothing is left floating: the heap is lower than the wall that it was.
      expect(blue.top).to.be.above(bottom - 80);
    }
  });

  it(`lands on the outline of a picture, and lets what misses fall out of the page${slowOnWebGl2}`, async () => {
    const half = picture(20, 2, (x) => [0, 0, 0, x < 10 ? 255 : 0]);
    await html(`<img id="half" src="${half}" style="${at(100, 150, 200, 20)}">`).firstChild.decode();
    const element = await letGo({ ...WALL, grid: 8, 'topple-onto': '#half' });
    await comeToRest(element, 1);
    const places = await placesOf(element, 20);
    expect(places.length).to.be.within(3, 22);
    for (const { x, y } of places) expect([x < 212, y < 145]).to.eql([true, true]);
  });

  it(`is ploughed by the mouse, keeps its new shape, and flies home to the plain picture${slowOnWebGl2}`, async () => {
    floor();
    const element = await letGo({
      ...WALL,
      grid: 12,
      effect: 'topple magnet',
      rest: null,
      'topple-onto': '#floor',
    });
    await comeToRest(element);
    const before = meanOf(await placesOf(element, 13.3), 'x');
    for (let x = 90; x <= 230; x += 35) {
      await moveMouse(x, 240);
      await element.advance(0.08);
    }
    expect(document.elementFromPoint(200, 245).localName).to.equal('html');
    await comeToRest(element);
    expect(meanOf(await placesOf(element, 13.3), 'x')).to.be.above(before + 10);

    await moveMouse(700, 500);
    element.reverse();
    element.pause();
    await element.advance(1);
    expect((await blueOnScreen()).y).to.be.within(80, 225);
    await element.advance(4);
    await rendered();
    expect([showsBlocks(element), (await blueOnScreen()).area]).to.eql([false, 160 * 80]);
  });

  it(`gathers blocks at a magnet that pulls${slowOnWebGl2}`, async () => {
    floor();
    const magnet = { effect: 'topple magnet', 'magnet-strength': -1, 'magnet-radius': 0.4 };
    const element = await letGo({ ...WALL, grid: 8, ...magnet, 'topple-onto': '#floor' });
    await element.advance(3);
    element.pointers = [{ x: 0.5, y: 2.1 }];
    await element.advance(0.8);
    expect(highestOf(await placesOf(element, 20))).to.be.below(190);
  });

  for (const [title, open] of [
    [
      'a text',
      (more) =>
        letGo({
          text: 'Hi',
          style: 'position:absolute;left:150px;top:20px;font:bold 70px DejaVu Sans;color:blue',
          grid: 10,
          ...more,
        }),
    ],
    [
      'a voxel model',
      (more) =>
        letGo({
          src: URL.createObjectURL(boxGlb()),
          style: at(150, 20, 100, 100),
          look: 'voxel',
          grid: 4,
          ...more,
        }),
    ],
    [
      'a marked image',
      async () => {
        const marks = {
          '': 'topple',
          '-topple-onto': '#floor',
          '-grid': 6,
          '-backend': backend,
          '-paused': '',
          '-progress': 1,
          '-trigger': 'manual',
        };
        const attributes = Object.entries(marks).map(
          ([name, value]) => `data-pixel-blocks${name}="${value}"`,
        );
        const element = elementFor(
          html(`<img src="${BLUE}" style="${at(150, 20, 80, 80)}" ${attributes.join(' ')}>`).firstChild,
        );
        await element.advance(0);
        await rendered();
        return element;
      },
    ],
  ]) {
    it(`drops ${title}${slowOnWebGl2}`, async () => {
      floor();
      const element = await open({ 'topple-onto': '#floor' });
      await comeToRest(element, 1);
      const { data, width } = await windowShot();
      const isInked = (y) =>
        data.subarray((y * width + 20) * 4, (y * width + 400) * 4).some((byte) => byte < 128);
      expect([isInked(60), isInked(150), isInked(246)]).to.eql([false, false, true]);
      expect(leastDistance(await centres())).to.be.above(0.9);
    });
  }

  it('takes any grid, as larger cubes, and a body takes at most 300 bytes', async () => {
    const element = await mount({
      src: solid(16, 10, 'blue'),
      width: 400,
      grid: 400,
      effect: 'topple',
      trigger: 'manual',
      quality: 'auto',
    });
    const { columns, rows, gpuBytes } = element.stats;
    expect(columns * rows).to.be.within(2000, 131_072);
    element.progress = 1;
    await element.advance(0.15);
    expect((await centres()).length).to.be.above(0);
    const gridBytes = 4 * 2 ** Math.ceil(Math.log2(columns * rows * 256));
    expect((element.stats.gpuBytes - gpuBytes - gridBytes) / (columns * rows)).to.be.within(200, 300);
  });

  it('frees all that it holds when it is removed', async () => {
    floor();
    const run = async () => {
      const element = await letGo({ ...WALL, grid: 4, 'topple-onto': '#floor' });
      await element.advance(0.3);
      element.remove();
      await rendered(5);
      return held().sort();
    };
    expect(await run()).to.eql(await run());
  });

  it(`drops any element, and clears the heap away once it has lain${slowOnWebGl2}`, async () => {
    afterThisTest(bePatient());
    floor();
    const card = html('', `${at(170, 150, 60, 40)}background:blue`);
    const options = {
      effect: 'topple',
      toppleOnto: '#floor',
      backend,
      grid: 6,
      shadow: 0,
      gravityStrength: 20,
    };
    const leaving = disintegrate(card, options);
    await until(() => leaving.progress);
    leaving.pause();
    await rendered();
    await comeToRest(covers()[0].querySelector('pixel-blocks'), 1);
    const { top, bottom } = await blueOnScreen();
    expect([top > 200, Math.abs(bottom - 250) < 2, card.isConnected]).to.eql([true, true, true]);
    leaving.progress = 0.55;
    expect([await leaving.play(), card.isConnected, covers()]).to.eql([true, false, []]);
  });
});

describe('topple', () => {
  for (const [selector, message] of [
    ['h2 >', /"h2 >" is no CSS selector.*own box/],
    ['.nothing', /"\.nothing" matches nothing.*own box/],
  ]) {
    it(`lands in its own box, with one warning, for topple-onto="${selector}"`, async () => {
      const element = await letGo({ ...WALL, grid: 8, 'topple-onto': selector });
      for (const progress of [0, 1]) await Object.assign(element, { progress }).advance(progress * 2);
      const { left, right, bottom } = inkOf(await windowShot(), 2);
      expect([left > 117, right < 283, Math.abs(bottom - 100) < 2, warnings.length]).to.eql([
        true,
        true,
        true,
        1,
      ]);
      expect(warnings[0]).to.match(message);
    });
  }

  it('lands on the nearest of too many obstacles, with a warning', async () => {
    const bars = Array.from(
      { length: 40 },
      (_, index) => `<hr style="${at(0, 2100 - 50 * index, 400, 9)}margin:0">`,
    );
    html(bars.join(''));
    const element = await letGo({ ...WALL, grid: 4, 'topple-onto': 'hr' });
    await element.advance(2);
    expect(inkOf(await windowShot(), 2).bottom).to.be.closeTo(150, 2);
    expect(warnings.join()).to.match(/^[^,]*matches more than 32 elements.*nearest 32\.$/);
  });

  it('leaves the picture whole when motion is reduced', async () => {
    const element = await letGo({ ...WALL, motion: 'never', rest: null });
    await element.advance(2);
    expect([showsBlocks(element), inkOf(await windowShot(), 2).area]).to.eql([false, 160 * 80]);
  });
});
