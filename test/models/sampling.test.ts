import { expect } from '@open-wc/testing';
import { boxGlb, Glb, gridGlb, pyramidGlb, sphereGlb } from '../support/glb.js';
import { expectNear, openModel, openShape, responseOf, sample, signal } from './helpers.js';

describe('sampling a model', () => {
  it('puts blocks on the surface, facing outward, centred and scaled', async () => {
    const { blocks, radius, halfHeight } = await sample(boxGlb({ size: [2, 10, 4] }));
    expectNear([radius, halfHeight], [Math.hypot(0.1, 0.2), 0.5]);
    for (const { x, y, z, normal } of blocks) {
      const scaled = [x / 0.1, y / 0.5, z / 0.2];
      expectNear([Math.max(...scaled.map(Math.abs)), Math.hypot(...normal)], [1, 1]);
      expectNear([scaled.reduce((dot, value, axis) => dot + value * normal[axis], 0)], [1]);
    }
  });

  it('gives each face its share by area', async () => {
    const { blocks } = await sample(boxGlb({ size: [1, 2, 4] }), { count: 2800 });
    const counts = [0, 1, 2].map((axis) => blocks.filter(({ normal }) => normal[axis] > 0.9).length);
    expectNear(counts, [800, 400, 200], 2);
  });

  it('does not crowd the poles of a ball, where its triangles are small', async () => {
    const { blocks } = await sample(sphereGlb(20_000), { count: 5000 });
    // Slices of a ball that are equally thick have equal areas.
    const slices = Array(10).fill(0);
    for (const { y } of blocks) slices[Math.floor((y + 0.5) * 10)]++;
    expectNear(slices, Array(10).fill(500), 25);
    for (const { x, y, z, normal } of blocks) expectNear(normal, [2 * x, 2 * y, 2 * z], 0.002);
  });

  for (const triangles of [2, 200, 5000, 9800, 180_000, 2 * 331]) {
    it(`closes a square of ${triangles} triangles, with blocks at most twice their spacing`, async () => {
      const { blocks, blockSize } = await sample(gridGlb(triangles), { count: 10_000 });
      const side = 500;
      const covered = new Uint8Array(side * side);
      const edge = (at) => Math.min(Math.max(Math.round((at + 0.5) * side), 0), side);
      for (const { x, y } of blocks) {
        for (let row = edge(y - blockSize / 2); row < edge(y + blockSize / 2); row++) {
          covered.fill(1, row * side + edge(x - blockSize / 2), row * side + edge(x + blockSize / 2));
        }
      }
      expect(covered.filter(Boolean).length / covered.length).to.be.above(0.998);
      expect(blockSize).to.be.at.most(0.0201);
    });
  }

  it('keeps consecutive blocks close together', async () => {
    const { blocks } = await sample(sphereGlb(20_000), { count: 5000 });
    const steps = blocks.slice(1).map(({ x, y, z }, at) => {
      const before = blocks[at];
      return Math.hypot(x - before.x, y - before.y, z - before.z);
    });
    expect(steps.reduce((sum, step) => sum + step) / steps.length).to.be.below(0.06);
  });

  it('fills every block, however few', async () => {
    for (const count of [1, 2, 7]) {
      const { blocks } = await sample(sphereGlb(800), { count });
      expect(blocks.map(({ color }) => color[3])).to.eql(Array(count).fill(255));
    }
  });

  for (const sampling of ['surface', 'vertices']) {
    it(`follows the seed on the ${sampling}`, async () => {
      const pointsFor = async (seed) => (await sample(sphereGlb(800), { count: 99, sampling, seed })).points;
      expect(await pointsFor(1)).to.eql(await pointsFor(1));
      expect(await pointsFor(1)).not.to.eql(await pointsFor(2));
    });
  }

  it('shares blocks equally between vertices', async () => {
    const { blocks } = await sample(boxGlb({ size: [1, 2, 1] }), { count: 800, sampling: 'vertices' });
    for (const { x, y, z } of blocks) expectNear([x, y, z].map(Math.abs), [0.25, 0.5, 0.25]);
    const counts = Array(8).fill(0);
    for (const { x, y, z } of blocks) counts[(x > 0) + 2 * (y > 0) + 4 * (z > 0)]++;
    expectNear(counts, Array(8).fill(100), 1);
  });

  it('stops when aborted', async () => {
    const model = await openModel(responseOf(boxGlb()), signal);
    const controller = new AbortController();
    const result = model.sample(1e6, 'surface', 0, controller.signal).catch((error) => error);
    controller.abort();
    expect((await result).name).to.equal('AbortError');
  });
});

describe('a block shape', () => {
  const wedge = { positions: [0, 0, 0, 4, 0, 0, 0, 2, 0] };

  it('is unindexed triangles that fill the unit cube', async () => {
    const vertices = await openShape(responseOf(pyramidGlb()), signal);
    expect(vertices.length).to.equal(6 * 3 * 6);
    const front = [0, 1 / Math.sqrt(5), 2 / Math.sqrt(5)];
    expectNear(vertices.slice(0, 18), [
      -0.5,
      -0.5,
      0.5,
      ...front,
      0.5,
      -0.5,
      0.5,
      ...front,
      0,
      0.5,
      0,
      ...front,
    ]);
  });

  it('keeps its proportions, and its winding when mirrored', async () => {
    const file = new Glb().mesh(wedge).with({ nodes: [{ mesh: 0, scale: [-1, 1, 1] }] });
    const anticlockwise = [
      [0.5, 0.25],
      [-0.5, -0.25],
      [0.5, -0.25],
    ];
    const expected = anticlockwise.flatMap((corner) => [...corner, 0, 0, 0, 1]);
    expectNear(await openShape(responseOf(file), signal), expected);
  });

  it("opens the demo's gem", async () => {
    const vertices = await openShape(await fetch('/demo/public/art/gem.glb'), signal);
    expect(vertices.length).to.equal(30 * 18);
  });
});
