import { expect } from '@open-wc/testing';
import { mount, onBothBackends } from '../support/element.js';
import { canvasOf, confetti, confettiAt, gradient, picture, solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf, pixelsOfImage } from '../support/pixels.js';

/** Black, half-transparent and missing cells among the coloured ones. */
const mixedAt = (x, y) =>
  [
    [0, 0, 0],
    [...confettiAt(x, y), 128],
    [0, 0, 0, 0],
  ][(x + 3 * y) % 7] ?? confettiAt(x, y);
const enlarged = (scale) =>
  pixelsOfImage(
    canvasOf(20 * scale, 12 * scale, (x, y) => mixedAt(Math.floor(x / scale), Math.floor(y / scale))),
    20 * scale,
    12 * scale,
  );
const MIXED = { src: picture(20, 12, mixedAt), grid: 20 };

onBothBackends('drawing', (backend) => {
  it('shows every cell of the source at rest', async () => {
    const element = await mount({ ...MIXED, width: 160 });
    expect(difference(await frameOf(element), enlarged(8)).max).to.be.at.most(2);
    expect(element.stats).to.include({ columns: 20, rows: 12, blocks: 206, drawCalls: 1 });
  });

  for (const scale of [1, 2, 3, 8, 24]) {
    it(`shows the same when blocks of ${scale} pixels are drawn one by one`, async () => {
      const element = await mount({ ...MIXED, width: 20 * scale, effect: 'none' });
      element.setOffsets(new Float32Array(20 * 12 * 3));
      expect(difference(await frameOf(element), enlarged(scale)).max).to.be.at.most(2);
    });
  }

  it('has no seams where cells and pixels do not line up', async () => {
    const element = await mount({ src: solid(4, 4, '#36c'), grid: 37, width: 203, effect: 'none' });
    const plain = pixelsOfImage(
      canvasOf(1, 1, () => [0x33, 0x66, 0xcc]),
      203,
      203,
    );
    expect(difference(await frameOf(element), plain).max).to.be.at.most(1);
    element.setOffsets(new Float32Array(37 * 37 * 3));
    expect(difference(await frameOf(element), plain).max).to.be.at.most(1);
  });

  it('lights black blocks as they turn, and smooths their edges', async () => {
    const element = await mount({ src: solid(4, 4, 'black'), grid: 12, width: 144, 'magnet-radius': 0.4 });
    element.pointers = [{ x: 0.5, y: 0.5 }];
    await element.advance(0.3);
    const { data } = await frameOf(element);
    const shades = new Set(data.filter((_, at) => at % 4 === 0 && data[at + 3] === 255));
    expect(Math.max(...shades)).to.be.above(50);
    expect(shades.size).to.be.above(20);
    expect(data.filter((value, at) => at % 4 === 3 && value > 0 && value < 255).length).to.be.above(50);
  });

  it('draws any number of moving blocks in one call, within 64 bytes each', async () => {
    for (const grid of [32, 200]) {
      const element = await mount({ src: gradient(8, 8), grid, width: 64, effect: 'wave magnet' });
      element.pointers = [{ x: 0.5, y: 0.5 }];
      await element.advance(1 / 30);
      expect(element.stats).to.include({ drawCalls: 1, blocks: grid * grid });
      expect(element.stats.gpuBytes / grid ** 2).to.be.within(36, 64);
    }
  });

  it('clips no block, however near or far', async () => {
    const element = await mount({ src: solid(1, 1, 'red'), grid: 1, width: 128, effect: 'none' });
    for (const z of [-60, 1.9, 2, 50]) {
      element.setOffsets(new Float32Array([0, 0, z]));
      expect(colorAt(await frameOf(element), 64, 64)[3], `z = ${z}`).to.equal(255);
    }
  });

  it('leaves gaps, but not between small blocks', async () => {
    const element = await mount({
      src: solid(4, 4, 'red'),
      grid: 8,
      width: 160,
      gap: 0.5,
      shape: 'tile',
      effect: 'none',
    });
    expect(coverage(await frameOf(element)).area / 160 ** 2).to.be.closeTo(0.25, 0.03);
    element.width = 24;
    expect(coverage(await frameOf(element)).area / 24 ** 2).to.be.closeTo(1, 0.01);
  });

  it('raises bright blocks with depth, and turns the view with tilt', async () => {
    const src = picture(8, 8, (x, y) =>
      y !== 4 ? [0, 0, 0, 0] : x === 1 ? [0, 0, 0] : [255, 255, 255, x === 6 ? 255 : 0],
    );
    const element = await mount({ src, grid: 8, width: 160, depth: 0.2, effect: 'none' });
    const raised = coverage(await frameOf(element));
    expect(raised.left).to.be.closeTo(20, 1);
    expect(raised.right).to.be.closeTo(80 + 60 / 0.9, 1);

    Object.assign(element, { depth: 0, tilt: 60, pointers: [{ x: 1, y: 0.5 }] });
    await element.ready;
    await element.advance(3);
    const turned = coverage(await frameOf(element));
    expect(turned.right - turned.left).to.be.closeTo(120 * Math.cos(Math.PI / 3), 3);
  });

  it('gives the same frame for the same seed and steps, and another for another seed', async () => {
    const frames = [];
    for (const seed of [1, 1, 2]) {
      const element = await mount(
        { src: confetti(32, 32), grid: 32, width: 96, seed },
        { pointers: [{ x: 0.4, y: 0.5 }] },
      );
      await element.advance(0.2);
      frames.push(await frameOf(element));
    }
    expect(difference(frames[0], frames[1]).max).to.equal(0);
    expect(difference(frames[0], frames[2]).changed.length).to.be.above(100);
  });

  it('takes the largest grid', async () => {
    const src = picture(64, 64, (x, y) => [0, 255, 0, x === 63 && y === 63 ? 255 : 0]);
    const element = await mount({ src, grid: 4096, width: 512, effect: 'wave', 'wave-amplitude': 0 });
    expect(element.stats).to.include({ columns: 4096, rows: 4096, blocks: 64 * 64 });
    const ink = coverage(await frameOf(element));
    expect([ink.right, ink.bottom]).to.eql([512, 512]);
    // A point covers at least a pixel, so it may reach into the one before.
    for (const edge of [ink.left, ink.top]) expect(edge).to.be.within(backend === 'webgpu' ? 504 : 503, 504);
  });
});

describe('the two back ends', () => {
  for (const effect of [
    'magnet',
    'wave',
    'assemble wave magnet',
    'gravity',
    'flow spray',
    'gather',
    'collapse dissolve',
  ]) {
    it(`agree on ${effect}`, async () => {
      const frames = [];
      for (const backend of ['webgpu', 'webgl2']) {
        const element = await mount({ src: gradient(60, 40), grid: 30, width: 180, effect, backend });
        expect(element.currentBackend).to.equal(backend);
        for (const x of [0.3, 0.5]) {
          element.pointers = [{ x, y: 0.5 }];
          await element.advance(0.4);
        }
        frames.push(await frameOf(element));
      }
      expect(coverage(frames[0]).area).to.be.above(1000);
      expect(difference(frames[0], frames[1]).mean).to.be.below(2);
    });
  }
});
