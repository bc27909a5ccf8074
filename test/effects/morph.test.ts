import { expect } from '@open-wc/testing';
import { create, mount, onBothBackends, record, warningsOf } from '../support/element.js';
import { boxGlb } from '../support/glb.js';
import { confetti, gradient, picture } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';

const BOX = { grid: 24, width: 144, height: 144, spin: 0 };
const [SQUARE, WIDE] = [gradient(24, 24), confetti(24, 8)];
const RING = picture(24, 24, (x, y) => [
  0,
  200,
  0,
  Math.abs(Math.hypot(x - 11.5, y - 11.5) - 9) < 2 ? 255 : 0,
]);
const alone = async (attributes, properties = {}) =>
  frameOf(await mount({ ...BOX, effect: 'none', ...attributes }, properties));

async function slideshow(urls, attributes = {}) {
  const element = create({ ...BOX, effect: 'morph', trigger: 'manual', ...attributes });
  element.append(...urls.map((src, index) => Object.assign(new Image(), { src, alt: `Slide ${index}` })));
  const events = record(element, 'error', 'load');
  expect(await document.body.appendChild(element).ready).to.be.true;
  return { element, events };
}

onBothBackends('morph', () => {
  it('goes through its sources and round, ending exactly on each', async () => {
    const urls = [SQUARE, WIDE, RING];
    const { element } = await slideshow(urls);
    for (const step of [1, 2, 3]) {
      const target = await alone({ src: urls[step % 3] });
      element.progress = step / 3 - 1e-6;
      expect(difference(await frameOf(element), target).mean, 'on arrival').to.be.below(0.3);
      element.progress = step / 3;
      expect(difference(await frameOf(element), target).max).to.equal(0);
      expect(element.currentIndex).to.equal(step % 3);
    }
  });

  it('keeps neighbours together in flight', async () => {
    const halves = (width, height) =>
      picture(width, height, (x) => (x < width / 2 ? [255, 0, 0] : [0, 0, 255]));
    const { element } = await slideshow([halves(24, 24), halves(24, 8)], { progress: 0.25 });
    const { data } = await frameOf(element);
    let [inOrder, astray] = [0, 0];
    for (let pixel = 0; pixel < 144 * 144; pixel++) {
      const x = pixel % 144;
      if (data[pixel * 4 + 3] < 255 || Math.abs(x - 72) < 20) continue;
      if (data[pixel * 4] > data[pixel * 4 + 2] === x < 72) inOrder++;
      else astray++;
    }
    expect(inOrder).to.be.above(2000);
    expect(astray).to.equal(0);
  });

  it('skips a source that fails, with its event', async () => {
    await warningsOf(async () => {
      const { element, events } = await slideshow([SQUARE, '/missing.png', WIDE], { progress: 0.5 });
      expect(difference(await frameOf(element), await alone({ src: WIDE })).max).to.equal(0);
      expect(events.map(({ type, detail }) => detail?.code ?? type)).to.eql(['load', 'load']);
      expect([events[0].type, element.currentIndex]).to.eql(['error', 2]);
    });
  });

  it('flies to a new source, with no jump at a change in mid-flight, and keeps its size', async () => {
    const element = await mount({ src: SQUARE, grid: 24, width: 144, transition: 'morph', duration: 1 });
    for (const src of [WIDE, confetti(5, 5), RING, WIDE]) {
      const before = await frameOf(element);
      element.src = src;
      await element.ready;
      await element.advance(1e-5);
      expect(difference(await frameOf(element), before).mean).to.be.below(0.5);
      await element.advance(0.3);
      expect(difference(await frameOf(element), before).mean).to.be.above(2);
    }
    await element.advance(0.7);
    expect(difference(await frameOf(element), await alone({ src: WIDE })).max).to.equal(0);
    expect(element.stats).to.include({ columns: 24, rows: 8 });
  });

  it('flies from a picture to text to a model and back', async () => {
    const element = await mount({ ...BOX, src: SQUARE, transition: 'morph', duration: 1, effect: 'none' });
    const model = await boxGlb();
    const targets = [
      [{ src: null, text: 'Hi' }, await alone({ text: 'Hi' }), 0],
      [{ source: model }, await alone({}, { source: model }), 0.5],
      [{ source: null, src: WIDE }, await alone({ src: WIDE }), 0],
    ];
    for (const [properties, target, tolerance] of targets) {
      await Object.assign(element, properties).advance(0.5);
      expect(coverage(await frameOf(element)).area).to.be.above(500);
      expect(difference(await frameOf(element), target).mean).to.be.above(5);
      await element.advance(0.5);
      expect(difference(await frameOf(element), target).mean).to.be.at.most(tolerance);
    }
  });

  it('keeps the hole under the pointer when the source or the grid changes', async () => {
    const element = await mount(
      { ...BOX, src: SQUARE, transition: 'morph', 'magnet-radius': 0.3 },
      { pointers: [{ x: 0.5, y: 0.5 }] },
    );
    await element.advance(1);
    for (const properties of [{ grid: 32 }, { src: WIDE }]) {
      await Object.assign(element, properties).advance(0);
      expect(colorAt(await frameOf(element), 72, 72)[3]).to.equal(0);
    }
  });
});
