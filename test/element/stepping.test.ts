// Script that draws its own frames sees each change that it has just made, before any observer has told of it.
import { expect } from '@open-wc/testing';
import { html, rendered, until } from '../support/browser.js';
import { create, mount, onBothBackends, partOf } from '../support/element.js';
import { canvasOf, confetti, picture, solid } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';

const SQUARE = { grid: 8, effect: 'none', style: 'width:64px;height:64px' };
const halves = picture(16, 8, (x) => (x < 8 ? [255, 0, 0] : [0, 0, 255]));

/** A change that needs new blocks holds the frame back until they are there. */
async function statsAfter(element, change) {
  await rendered(3);
  await element.advance(0.1);
  const { frames } = element.stats;
  change();
  const drawing = element.advance(0.1);
  expect(element.stats.frames, 'frames drawn from the old blocks').to.equal(frames);
  await drawing;
  return element.stats;
}

onBothBackends('advance()', () => {
  it('follows an attribute', async () => {
    const element = await mount({ ...SQUARE, src: halves });
    expect(await statsAfter(element, () => (element.grid = 4))).to.include({ columns: 4, rows: 2 });
  });

  it("follows a rule of the page's", async () => {
    const holder = html('<style>.filled pixel-blocks { object-fit: fill }</style>');
    const element = holder.appendChild(create({ ...SQUARE, src: halves }));
    await element.ready;
    expect(element.stats.rows).to.equal(4);
    expect((await statsAfter(element, () => holder.classList.add('filled'))).rows).to.equal(8);
  });

  it('follows a colour that it inherits', async () => {
    const holder = html('', '--key:lime');
    const element = holder.appendChild(create({ ...SQUARE, src: halves, 'key-color': 'var(--key)' }));
    await element.ready;
    expect(element.stats.blocks).to.equal(32);
    expect((await statsAfter(element, () => holder.style.setProperty('--key', 'red'))).blocks).to.equal(16);
  });

  it('follows its children', async () => {
    const element = create(SQUARE);
    element.append(Object.assign(new Image(), { src: halves }));
    await document.body.appendChild(element).ready;
    const tall = Object.assign(new Image(), { src: solid(8, 16, 'red') });
    expect((await statsAfter(element, () => element.replaceChildren(tall))).rows).to.equal(16);
  });

  it('follows the size of a source canvas', async () => {
    const source = canvasOf(16, 8, () => [255, 0, 0]);
    const element = await mount(SQUARE, { source });
    expect((await statsAfter(element, () => (source.height = 32))).rows).to.equal(16);
  });

  it('follows the size of its parent', async () => {
    const holder = html('', 'width:64px');
    const element = holder.appendChild(create({ ...SQUARE, src: halves, bleed: 0, style: 'width:100%' }));
    await element.ready;
    await rendered(3);
    holder.style.width = '96px';
    const drawing = element.advance(0.1);
    expect(partOf(element, 'canvas').width).to.equal(96);
    await drawing;
  });

  it('draws what a new element would, after each change of the look', async () => {
    const settings = { src: confetti(16, 16), grid: 16, width: 96, effect: 'assemble', trigger: 'manual' };
    const element = await mount(settings, { progress: 0.6 });
    const changes = { 'light-angle': 10, gap: 0.3, 'camera-yaw': 30, seed: 5, shadow: 1, width: 128 };
    for (const [name, value] of Object.entries(changes)) {
      const before = await frameOf(element);
      element.setAttribute(name, (settings[name] = value));
      await element.advance(0.1);
      const [after, fresh] = [await frameOf(element), await mount(settings, { progress: 0.6 })];
      expect(difference(after, await frameOf(fresh)).max, name).to.equal(0);
      if (name !== 'width') expect(difference(after, before).max, name).to.be.above(0);
      fresh.remove();
    }
  });
});

onBothBackends("a page's rule for a child alone", () => {
  const RULES = '<style>.filled img { object-fit: fill } .round img { border-radius: 50% }</style>';

  async function mountWithChild(settings) {
    const holder = html(RULES);
    const element = create({ ...SQUARE, ...settings });
    element.append(Object.assign(new Image(), { src: halves }));
    await holder.appendChild(element).ready;
    await rendered(3);
    expect(element.stats).to.include({ rows: 4, blocks: 32 });
    return [element, holder];
  }

  it('is followed by advance()', async () => {
    const [element, holder] = await mountWithChild({ effect: 'wave' });
    expect((await statsAfter(element, () => holder.classList.add('filled'))).blocks).to.equal(64);
    expect((await statsAfter(element, () => holder.classList.add('round'))).blocks).to.be.below(64);
  });

  it('is followed by blocks that never rest', async () => {
    const [element, holder] = await mountWithChild({ effect: 'wave' });
    element.paused = false;
    await rendered(3);
    holder.classList.add('filled');
    await until(() => element.stats.rows === 8);
  });

  it('is followed by a seek that stays away from home', async () => {
    const [element, holder] = await mountWithChild({ effect: 'assemble', trigger: 'manual', progress: 0.4 });
    holder.classList.add('filled');
    element.progress = 0.5;
    await until(() => element.stats.rows === 8);
  });
});

describe('a position from script', () => {
  const PLAYING = { src: halves, grid: 8, effect: 'assemble', duration: 1 };

  it('is left behind by the clock, whatever changes later', async () => {
    const element = await mount(PLAYING, { progress: 0.1 });
    await element.advance(0.1);
    element.progress = 0.5;
    void element.advance(0.1);
    element.gap = 0.2;
    await element.advance(0.1);
    expect(element.progress).to.be.closeTo(0.7, 1e-6);
  });

  it('outlasts a change of effect in the same task, and not one in a later task', async () => {
    const element = await mount(PLAYING, { progress: 0.1 });
    Object.assign(element, { progress: 0.5, effect: 'gather' });
    await rendered();
    expect(element.progress).to.equal(0.5);
    element.progress = 0.6;
    await rendered();
    element.effect = 'assemble';
    await rendered();
    expect(element.progress).to.equal(0);
  });
});
