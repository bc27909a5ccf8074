import { expect } from '@open-wc/testing';
import { mount, onBothBackends, record } from '../support/element.js';
import { gradient, picture } from '../support/pictures.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import { CELL, PIXELS, probe, project } from '../support/probe.js';

const [G, RESTITUTION, ROW] = [2, 0.6, 4];
const BARE = {
  'gravity-strength': G,
  restitution: RESTITUTION,
  'gravity-stagger': 0,
  'heap-height': 0,
  'sleep-threshold': 0.3,
};
const FLOOR = CELL / 2 - 0.5;
const DROP = (63 - ROW) * CELL;
const FALL_SECONDS = Math.sqrt((2 * DROP) / G);
const TOLERANCE = 0.75 / PIXELS;

/** Above the floor, from where it is seen. */
async function heightOf({ seen }) {
  const pixelsPerUnit = project([0, 0, -CELL / 2])[1] - project([0, 1, -CELL / 2])[1];
  return (PIXELS / 2 - (await seen()).y) / pixelsPerUnit - FLOOR;
}

onBothBackends('gravity', () => {
  it('falls and bounces as theory says, and then sleeps', async () => {
    const block = await probe(32, ROW, { effect: 'gravity', ...BARE });
    const settled = record(block.element, 'settle');
    await block.element.advance(FALL_SECONDS / 2);
    expect(await heightOf(block)).to.be.closeTo(0.75 * DROP, TOLERANCE);
    await block.element.advance(FALL_SECONDS / 2);
    // A tumbling cube's corner dips below the canvas there.
    expect(await heightOf(block)).to.be.closeTo(0, 2 * TOLERANCE);
    for (const bounce of [1, 2, 3]) {
      await block.element.advance(FALL_SECONDS * RESTITUTION ** bounce);
      expect(await heightOf(block), `bounce ${bounce}`).to.be.closeTo(
        DROP * RESTITUTION ** (2 * bounce),
        TOLERANCE,
      );
      await block.element.advance(FALL_SECONDS * RESTITUTION ** bounce);
    }
    // The fourth would leave at 0.25, under the threshold.
    await block.element.advance(FALL_SECONDS * RESTITUTION ** 4);
    expect(await heightOf(block)).to.be.closeTo(0, 2 * TOLERANCE);
    expect(settled).to.be.empty;
    await block.element.advance(2);
    expect(settled).to.have.length(1);
  });

  it('agrees with collapse, its closed form', async () => {
    const [stepped, closed] = [
      await probe(20, ROW, { effect: 'gravity', ...BARE }),
      await probe(20, ROW, { effect: 'collapse', ...BARE }),
    ];
    const fall = Math.sqrt(2 / G);
    const total = fall * (1 + 2 * (RESTITUTION + RESTITUTION ** 2 + RESTITUTION ** 3));
    for (let step = 1; step <= 8; step++) {
      await stepped.element.advance(total / 8);
      closed.element.progress = step / 8;
      const [a, b] = [await stepped.seen(), await closed.seen()];
      expect(Math.hypot(a.x - b.x, a.y - b.y), `step ${step}`).to.be.below(0.75);
    }
  });

  it('ends within a quarter of a pixel at 30, 60 and 144 steps a second', async () => {
    const places = [];
    for (const rate of [30, 60, 144]) {
      const block = await probe(32, ROW, { effect: 'gravity', ...BARE, width: 128 });
      await Promise.all(Array.from({ length: 1.5 * rate }, () => block.element.advance(1 / rate)));
      places.push(await block.seen());
    }
    for (const { x, y } of places) expect(Math.hypot(x - places[0].x, y - places[0].y)).to.be.below(0.25);
  });

  it('lets nothing below the floor, and heaps a photo a quarter high', async () => {
    // A box taller than the picture shows what lies under it.
    const element = await mount({
      src: gradient(48, 48),
      grid: 48,
      width: 144,
      height: 216,
      effect: 'gravity',
    });
    const floor = 36 + 144;
    for (let step = 0; step < 8; step++) {
      await element.advance(0.5);
      expect(coverage(await frameOf(element)).bottom).to.be.at.most(floor + 3);
    }
    expect(floor - coverage(await frameOf(element)).top).to.be.within(144 / 6, 144 / 3.5);
  });

  it('heaps higher where there are more blocks', async () => {
    const src = picture(48, 48, (x, y) => [200, 0, 0, x < 24 || y < 4 ? 255 : 0]);
    const element = await mount({
      src,
      grid: 48,
      width: 144,
      effect: 'collapse',
      progress: 1,
      trigger: 'manual',
    });
    const { data } = await frameOf(element);
    const heightAt = (x) =>
      144 - Array.from({ length: 144 }).findIndex((_, y) => data[(y * 144 + x) * 4 + 3]);
    expect(heightAt(40)).to.be.above(2 * heightAt(115));
  });

  it('is stirred by the magnet, and settles again', async () => {
    const element = await mount({
      src: gradient(24, 24),
      grid: 24,
      width: 120,
      effect: 'gravity magnet',
      'magnet-radius': 0.3,
    });
    await element.advance(6);
    const [heap, settled] = [await frameOf(element), record(element, 'settle')];
    element.pointers = [{ x: 0.5, y: 0.9 }];
    await element.advance(0.4);
    expect(coverage(await frameOf(element)).top).to.be.below(coverage(heap).top - 15);
    await element.advance(8);
    expect(settled).to.have.length(1);
    expect(difference(await frameOf(element), heap).mean).to.be.below(0.5);
  });

  for (const end of [0, 1]) {
    it(`survives every setting at its ${end ? 'greatest' : 'least'}, with the pointer on a block`, async () => {
      const { declarations } = (await (await fetch('/custom-elements.json')).json()).modules[0];
      const { attributes } = declarations.find(({ tagName }) => tagName);
      const ofEffects = /^(assemble|gather|dissolve|magnet|wave|gravity|restitution|sleep|heap|flow|spray)/;
      const extremes = attributes
        .filter(({ name }) => ofEffects.test(name))
        .map(({ name, range }) => [name, range[end]]);
      expect(extremes.length).to.be.above(20);
      const element = await mount({ src: gradient(9, 9), grid: 9, width: 72, effect: 'none' });
      const rest = await frameOf(element);
      element.pointers = [{ x: 0.5, y: 0.5 }];
      for (const [name, value] of extremes) element.setAttribute(name, value);
      element.effect = 'assemble gather collapse dissolve magnet wave gravity flow spray';
      await element.advance(1);
      // A NaN would stay in the state, and its block would not come home under a plain spring.
      for (const [name] of extremes) element.removeAttribute(name);
      Object.assign(element, { effect: 'magnet', pointers: [] });
      await element.advance(4.5);
      expect(difference(await frameOf(element), rest).mean).to.be.below(1);
    });
  }
});
