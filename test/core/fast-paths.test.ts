// Each fast path against plain triangles. Tolerances are mean differences, out of 255.
import { expect } from '@open-wc/testing';
import { mount, onBothBackends } from '../support/element.js';
import { gradient, picture, solid } from '../support/pictures.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import { watch } from '../support/spy.js';
import { pathOf, useTrianglesBuild } from '../support/triangles.js';

/** Rays are exact, where a triangle's corners snap to a fraction of a pixel. */
const COMPUTE_TOLERANCE = 1;

async function sweep(element) {
  for (const x of [0.1, 0.35, 0.5]) {
    element.pointers = [{ x, y: 0.2 + x / 2 }];
    await element.advance(0.1);
  }
}

onBothBackends('fast paths', (backend) => {
  const mountPlain = useTrianglesBuild();
  const smallPath = backend === 'webgpu' ? 'compute' : 'points';

  /** Gives the frame of each build, with the path and the number of draws that made it. */
  async function fastAndPlain(attributes, act = () => {}) {
    const result = { frames: [], paths: [], calls: [] };
    for (const mountOne of [mount, mountPlain]) {
      const element = await mountOne({
        src: gradient(96, 64),
        look: 'pixel',
        trigger: 'manual',
        ...attributes,
      });
      await act(element);
      result.paths.push(await pathOf(element));
      result.frames.push(await frameOf(element));
      result.calls.push(element.stats.drawCalls);
      element.remove();
    }
    return result;
  }

  async function smallAndPlain(attributes, act?) {
    const { frames, paths } = await fastAndPlain(attributes, act);
    expect(paths).to.eql([smallPath, 'triangles']);
    return frames;
  }

  it('draws only the disturbed tiles, with the same result and no seams', async () => {
    const { frames, calls } = await fastAndPlain({ grid: 96, width: 480, 'magnet-radius': 0.06 }, sweep);
    const [fast, plain] = frames;
    // The flat picture takes two draws: one for the parts with holes, and one for the rest.
    expect(calls).to.eql([3, 1]);
    expect(difference(fast, plain).mean).to.be.below(0.05);
    expect(difference(fast, plain).changed.length).to.be.below(100);
  });

  it('skips no patch of the flat picture that a shadow falls on', async () => {
    const { frames } = await fastAndPlain({ grid: 40, width: 240, shadow: 0.8 }, sweep);
    expect(difference(...frames).changed.length).to.be.below(100);
  });

  for (const width of [131, 217, 300, 457]) {
    it(`leaves no seam at tile edges, ${width} pixels wide`, async () => {
      const element = await mount({ src: solid(4, 4, '#c63'), grid: 80, width, 'magnet-strength': 0 });
      const rest = await frameOf(element);
      await sweep(element);
      expect(element.stats.drawCalls).to.equal(3);
      const inside = ({ x, y }) => Math.min(x, y) > 0 && Math.max(x, y) < width - 1;
      expect(difference(await frameOf(element), rest).changed.filter(inside)).to.be.empty;
    });
  }

  it('does not pop when the last tiles come to rest', async () => {
    const element = await mount({ src: gradient(96, 64), grid: 96, width: 288, 'magnet-return': 0.3 });
    await sweep(element);
    element.pointers = [];
    await element.advance(0.55);
    let before = await frameOf(element);
    expect(element.stats.drawCalls).to.equal(3);
    for (let step = 0; step < 6; step++) {
      await element.advance(1 / 30);
      const after = await frameOf(element);
      expect(difference(before, after).max).to.be.at.most(3);
      before = after;
    }
    expect(element.stats.drawCalls).to.equal(1);
  });

  for (const pixels of backend === 'webgpu' ? [1, 1.5, 2, 3, 4] : [1, 1.5, 2]) {
    it(`draws waving blocks of ${pixels} pixels as triangles do`, async () => {
      const [fast, plain] = await smallAndPlain({ grid: 96, width: 96 * pixels, effect: 'wave' }, (element) =>
        element.advance(0.4),
      );
      expect(difference(fast, plain).mean).to.be.below(backend === 'webgpu' ? COMPUTE_TOLERANCE : 3);
    });
  }

  for (const pixels of [3, 4]) {
    it(`draws a photo's loose blocks of ${pixels} pixels with one sample as multisampling does`, async () => {
      const { frames, calls } = await fastAndPlain({ look: 'photo', grid: 96, width: 96 * pixels }, sweep);
      // The fast side draws the two parts of the flat picture, the cubes and their outlines.
      expect(calls).to.eql([4, 1]);
      expect(difference(...frames).mean).to.be.below(3);
    });
  }

  it('smooths the edges of loose blocks as multisampling does', async () => {
    const src = '/demo/public/art/colosseum.jpg';
    const { frames, calls } = await fastAndPlain({
      src,
      width: 240,
      grid: 16,
      look: 'photo',
      effect: 'assemble',
      progress: 0.3,
    });
    // The fast side blends the outlines in with a second draw.
    expect(calls).to.eql([2, 1]);
    const edges = frames.map(
      ({ data }) => data.filter((byte, at) => at % 4 === 3 && byte > 20 && byte < 235).length,
    );
    expect(edges[0]).to.be.above(0.8 * edges[1]);
    const [ours, sampled] = frames.map(({ data }) => [...data.filter((_, at) => at % 4 === 3)]);
    const errorOf = (alphas) => alphas.reduce((sum, alpha, at) => sum + Math.abs(alpha - sampled[at]), 0);
    const jagged = sampled.map((alpha) => (alpha > 127 ? 255 : 0));
    expect(errorOf(ours)).to.be.below(0.8 * errorOf(jagged));
    expect(coverage(frames[0]).area / coverage(frames[1]).area).to.be.closeTo(1, 0.02);
  });

  it('shades small blocks as triangles do', async () => {
    const [fast, plain] = await smallAndPlain({ grid: 96, width: 192, effect: 'wave', shadow: null });
    expect(difference(fast, plain).mean).to.be.below(backend === 'webgpu' ? COMPUTE_TOLERANCE : 3);
  });

  it('draws tumbling small blocks as triangles do, those near the eye too', async () => {
    const attributes = { grid: 48, effect: 'assemble', 'assemble-spread': 1.2, progress: 0.45 };
    const [fast, plain] = await smallAndPlain({ ...attributes, width: backend === 'webgpu' ? 192 : 96 });
    expect(coverage(fast).area / coverage(plain).area).to.be.closeTo(1, backend === 'webgpu' ? 0.01 : 0.1);
    // A point is a square, where a cube has its own outline.
    expect(difference(fast, plain).mean).to.be.below(backend === 'webgpu' ? COMPUTE_TOLERANCE : 15);
  });

  it('does not pop as blocks grow past the size where paths switch', async () => {
    const width = 64 * (backend === 'webgpu' ? 4 : 2);
    const element = await mount({ src: gradient(64, 64), grid: 64, width, effect: 'wave' });
    const small = await frameOf(element);
    expect(await pathOf(element)).to.equal(smallPath);
    // The same canvas, with blocks a sixtieth larger.
    element.grid = 63;
    expect(difference(small, await frameOf(element)).mean).to.be.below(3);
    expect(await pathOf(element)).to.equal('triangles');
  });

  for (const effect of ['magnet', 'magnet flow']) {
    it(`keeps the order of ${effect} steps that have no frame between them`, async () => {
      const frames = [];
      for (const calls of [1, 16]) {
        const element = await mount({ src: gradient(96, 64), grid: 96, width: 192, effect });
        await sweep(element);
        element.pointers = [{ x: 0.8, y: 0.3 }];
        for (let call = 0; call < calls; call++) await element.advance(16 / 30 / calls);
        frames.push(await frameOf(element));
        element.remove();
      }
      expect(difference(frames[0], frames[1]).max).to.equal(0);
    });
  }

  if (backend === 'webgpu') {
    it('submits the field, the step and the frame at once, with no new bind group', async () => {
      const element = await mount({ src: gradient(96, 64), grid: 96, width: 192, effect: 'flow' });
      for (let frame = 0; frame < 2; frame++) await element.advance(1 / 60);
      const calls = [];
      watch(GPUQueue.prototype, 'submit', () => calls.push('submit'));
      watch(GPUDevice.prototype, 'createBindGroup', () => calls.push('createBindGroup'));
      for (let frame = 0; frame < 2; frame++) await element.advance(1 / 60);
      expect(calls).to.eql(['submit', 'submit']);
    });
  }

  it('averages blocks that are smaller than a pixel', async () => {
    const stripes = picture(256, 64, (x) => Array(3).fill(x % 2 ? 255 : 0));
    const element = await mount({ src: stripes, grid: 256, width: 64, effect: 'none' });
    element.setOffsets(new Float32Array(256 * 64 * 3).map((_, at) => (at % 3 ? 0 : 0.003)));
    const { data } = await frameOf(element);
    const row = [...data.subarray(64 * 4 * 8, 64 * 4 * 9)].filter((_, at) => at % 4 === 0).slice(2, -2);
    for (const grey of row) expect(grey).to.be.closeTo(128, 4);
    expect(await pathOf(element)).to.equal(smallPath);
  });

  it('keeps very many small blocks free of cracks and true in colour', async () => {
    const element = await mount({ src: solid(4, 4, '#c63'), grid: 528, width: 600, effect: 'none' });
    const rest = await frameOf(element);
    element.setOffsets(new Float32Array(528 * 528 * 3));
    expect(difference(await frameOf(element), rest).max).to.be.at.most(2);
    expect(await pathOf(element)).to.equal(smallPath);
  });
});
