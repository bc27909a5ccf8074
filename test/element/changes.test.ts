// A change shows at once, and moves no block that it shouldn't.
import { expect } from '@open-wc/testing';
import { html, rendered, until, warnings } from '../support/browser.js';
import { watch } from '../support/spy.js';
import { create, mount, onBothBackends } from '../support/element.js';
import { confetti, picture, solid } from '../support/pictures.js';
import { difference, frameOf } from '../support/pixels.js';
import { release, requestsFor, served } from '../support/served.js';

const SCENE = { src: confetti(32, 32), grid: 32, width: 128 };

onBothBackends('a change', (backend) => {
  for (const effect of ['wave', 'spray', 'flow', 'gravity', 'magnet']) {
    it(`takes ${effect} out of the picture while paused`, async () => {
      const element = await mount({ ...SCENE, effect: 'none' }, { pointers: [{ x: 0.5, y: 0.5 }] });
      const still = await frameOf(element);
      element.effect = effect;
      await element.advance(1);
      expect(difference(await frameOf(element), still).max).to.be.above(50);
      element.effect = 'none';
      expect(difference(await frameOf(element), still).max).to.equal(0);
    });
  }

  it('of magnet-return slows the blocks that are on their way', async () => {
    const element = await mount({ ...SCENE, 'magnet-return': 0.1 });
    const still = await frameOf(element);
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.3);
    element.pointers = [];
    await element.advance(0.001);
    element.magnetReturn = 30;
    await element.advance(1);
    expect(difference(await frameOf(element), still).changed.length).to.be.above(200);
  });

  it('of effect has a large grid tried in parts before it is drawn whole', async () => {
    const element = await mount({
      src: solid(4, 4, 'red'),
      grid: 1100,
      width: 64,
      effect: 'none',
      quality: 'auto',
    });
    const tiles = [];
    if (backend === 'webgpu')
      watch(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', (_, __, x, y) => tiles.push(x * y));
    else
      watch(WebGL2RenderingContext.prototype, 'drawArraysInstanced', (_, __, ...parameters) =>
        tiles.push(parameters[3]),
      );
    element.effect = 'wave';
    await rendered();
    await element.ready;
    expect(tiles[0]).to.equal(1);
    expect(tiles).to.include(256);
  });
});

describe('a colour from the page', () => {
  const halves = picture(8, 8, (x) => (x < 2 ? [255, 0, 0] : x < 5 ? [0, 0, 255] : [0, 0, 0]));
  const keyed = async (keyColor, style) => {
    const element = create({ src: halves, grid: 8, width: 64, 'key-color': keyColor });
    html('', style).append(element);
    await element.ready;
    return element;
  };

  for (const [keyColor, property] of [
    ['var(--ground)', '--ground'],
    ['currentColor', 'color'],
  ]) {
    it(`is keyed out as ${keyColor}, and followed when it changes`, async () => {
      const element = await keyed(keyColor, `${property}: red`);
      expect(element.stats.blocks).to.equal(48);
      await rendered();
      element.parentElement.style.setProperty(property, 'blue');
      await until(() => element.stats.blocks === 40);
      expect(warnings).to.eql([]);
    });
  }

  it('keys out nothing if the page does not define it, and says so once', async () => {
    expect((await keyed('var(--missing)', '')).stats.blocks).to.equal(64);
    expect(warnings).to.have.length(1);
    expect(warnings[0]).to.include('var(--missing)');
  });
});

describe('the same source, set again', () => {
  it('is tried again if it failed, and left alone if it did not', async () => {
    const src = served(solid(4, 4, 'red'), { isDown: true });
    const element = document.body.appendChild(create({ src, grid: 4 }));
    expect(await element.ready).to.be.false;
    expect(warnings[0]).to.include('503');
    await release(src);
    element.src = src;
    expect(await element.ready).to.be.true;
    const { length } = await requestsFor(src);
    element.src = src;
    await element.ready;
    expect(await requestsFor(src)).to.have.length(length);
  });
});
