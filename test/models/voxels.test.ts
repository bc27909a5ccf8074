import { expect } from '@open-wc/testing';
import { boxGlb, boxMesh, Glb, gridGlb, gridMesh, plain, pyramidGlb, sphereGlb } from '../support/glb.js';
import { expectNear, openModel, responseOf, sample, signal } from './helpers.js';
import { floodOutside, moved, neighborsOf, sceneOf, voxelize } from './voxel-helpers.js';

const tilted = (mesh) => new Glb().mesh(mesh).with({ nodes: [{ mesh: 0, rotation: [0.1, 0.3, 0.3, 0.9] }] });
const reversed = (mesh) => ({ ...mesh, indices: mesh.indices.toReversed() });
const shellOf = (x, y, z) => x * y * z - (x - 2) * (y - 2) * (z - 2);

describe('a model on a lattice', () => {
  it('says that it is one, unlike sampled blocks', async () => {
    expect((await voxelize(boxGlb(), 4)).isLattice).to.equal(true);
    expect((await sample(boxGlb())).isLattice).to.equal(false);
  });

  it('is centred, and just fits its radius and height', async () => {
    const { blocks, counts, blockSize, radius, halfHeight } = await voxelize(
      boxGlb({ size: [3, 10, 4] }),
      30,
    );
    expect(counts).to.eql([9, 30, 12]);
    const reach = Math.max(...blocks.map(({ x, z }) => Math.hypot(x + blockSize / 2, z + blockSize / 2)));
    const heights = blocks.map(({ y }) => y);
    expectNear([Math.min(...heights), Math.max(...heights)], [-14.5 * blockSize, 14.5 * blockSize], 0);
    expectNear([radius, halfHeight], [reach, 15 * blockSize], 1e-12);
    expect(halfHeight).to.be.within(0.499, 0.5);
  });

  for (const [name, file] of [
    ['a ball of few triangles', sphereGlb(72)],
    ['a ball of triangles far smaller than a cell', sphereGlb(80_000)],
    ['a pyramid', pyramidGlb()],
    ['a tilted box', tilted(boxMesh([1, 2, 3]))],
    ['a box that is inside out', tilted(reversed(boxMesh()))],
  ]) {
    it(`closes ${name}, with one block in a cell`, async () => {
      for (const side of [15, 24]) {
        const { blocks, counts } = await voxelize(file, side);
        expect(Math.max(...counts)).to.equal(side);
        expect(blocks.every(({ cell }) => cell.every(Number.isInteger))).to.equal(true);
        expect(new Set(blocks.map(({ cell }) => `${cell}`)).size).to.equal(blocks.length);
        const outside = floodOutside(blocks, counts);
        const middle = `${counts.map((count) => count >> 1)}`;
        expect(outside.has(middle), 'the flood reaches the middle').to.equal(false);
        expect(blocks.map(({ cell }) => `${cell}`)).not.to.include(middle);
      }
    });
  }

  it('takes only cells that the surface passes through', async () => {
    const { blocks } = await voxelize(sphereGlb(20_000), 20);
    for (const { cell } of blocks) {
      const distance = (grow) => Math.hypot(...cell.map((place) => Math.abs(place - 9.5) + grow));
      expect(10).to.be.within(distance(-0.5), distance(0.5) + 0.02);
    }
  });

  it('has a single shell where faces lie on the walls between cells', async () => {
    for (const mesh of [boxMesh([0.7, 0.3, 0.5]), reversed(boxMesh([0.7, 0.3, 0.5]))]) {
      expect((await voxelize(sceneOf(mesh), 14)).blocks).to.have.length(shellOf(14, 6, 10));
    }
    const apart = sceneOf(boxMesh([0.4, 0.4, 0.4]), moved(boxMesh([0.4, 0.4, 0.4]), [0.7, 0.2, 0.1]));
    expect((await voxelize(apart, 11)).blocks).to.have.length(2 * shellOf(4, 4, 4));
  });

  it('gives a sheet one layer, even with two sides on a wall', async () => {
    expect((await voxelize(gridGlb(2), 10)).counts).to.eql([10, 10, 1]);
    const [sheet, front, back] = [0, 1, -1].map((z) => moved(gridMesh(8), [0, 0, z]));
    const { blocks } = await voxelize(sceneOf(sheet, reversed(sheet), front, back), 10);
    expect(blocks).to.have.length(300);
    expect(new Set(blocks.map(({ z }) => z)).size).to.equal(3);
  });

  it('joins the steps of a slope that runs through the edges of cells', async () => {
    const ramp = { positions: [0, 0, 1, 1, 0, 1, 1, 1, 0, 0, 1, 0], indices: [0, 1, 2, 0, 2, 3] };
    const { blocks } = await voxelize(sceneOf(ramp), 8);
    const diagonals = blocks.map(({ cell: [, y, z] }) => y + z).sort();
    expect(diagonals).to.eql([...Array(8 * 7).fill(6), ...Array(8 * 8).fill(7)]);
  });

  it('keeps a wire far thinner than a cell in one piece', async () => {
    const { blocks } = await voxelize(tilted(boxMesh([1, 1e-4, 1e-4])), 40);
    const left = new Set(blocks.map(({ cell }) => `${cell}`));
    const joined = [blocks[0].cell];
    for (const cell of joined) joined.push(...neighborsOf(cell).filter((next) => left.delete(`${next}`)));
    expect(blocks.length).to.be.within(40, 160);
    expect([...left]).to.eql([]);
  });

  it('gives each point of a cloud its cell', async () => {
    const { blocks } = await voxelize(sceneOf({ positions: boxMesh().positions, mode: 0 }), 5);
    expect(blocks.map(({ color }) => color)).to.eql(Array(8).fill([255, 255, 255, 255]));
  });

  it('drops what is walled in, but not what is behind clear glass', async () => {
    const inner = boxMesh([0.5, 0.5, 0.5]);
    expect((await voxelize(sceneOf(boxMesh(), inner), 12)).blocks).to.have.length(shellOf(12, 12, 12));
    const glass = { ...boxMesh(), material: { ...plain([1, 1, 1, 0.05]), alphaMode: 'BLEND' } };
    const { blocks } = await voxelize(sceneOf(glass, { ...inner, material: plain([1, 0, 0, 1]) }), 6);
    expect(blocks.map(({ color }) => color)).to.eql(Array(shellOf(6, 6, 6)).fill([255, 0, 0, 255]));
  });

  it('tells which neighbours are blocks or inside the model', async () => {
    const { blocks, counts } = await voxelize(tilted(boxMesh([1, 2, 3])), 16);
    const outside = floodOutside(blocks, counts);
    for (const { cell, bits } of blocks) {
      const expected = [0, 0, 0];
      for (const next of neighborsOf(cell)) {
        const [dx, dy, dz] = next.map((place, axis) => place - cell[axis]);
        if (!outside.has(`${next}`)) expected[dx + 1] |= 1 << ((dy + 1) * 3 + dz + 1);
      }
      expect(bits, `${cell}`).to.eql(expected);
    }
  });

  it('works at 1 and at 512 cells, and gives the page turns meanwhile', async () => {
    expect((await voxelize(boxGlb(), 1)).blocks).to.have.length(1);
    const model = await openModel(responseOf(boxGlb({ size: [512, 512, 4] })), signal);
    let turns = 0;
    const timer = setInterval(() => turns++);
    const { points, blockSize } = await model.voxelize(512, signal).finally(() => clearInterval(timer));
    expect(points.length / 3).to.equal(shellOf(512, 512, 4));
    expect(points.every((word) => Math.abs(((word >> 16) / 32768 / blockSize) % 1) === 0.5)).to.equal(true);
    expect(turns).to.be.above(3);
  });

  it('refuses over 512 cells, or too much surface', async () => {
    const sheets = Array.from({ length: 20 }, (_, at) => moved(gridMesh(2), [0, 0, at / 10]));
    for (const [file, side, message] of [
      [boxGlb(), 513, /513 blocks.*limit is 512/],
      [sceneOf(...sheets), 500, /5,000,000 blocks.*4,000,000.*447 or fewer/],
    ]) {
      const error = await voxelize(file, side).catch((error) => error);
      expect(error.code).to.equal('limit');
      expect(error.message).to.match(message);
    }
  });

  it('stops when aborted midway', async () => {
    const model = await openModel(responseOf(boxGlb()), signal);
    const error = await model.voxelize(400, AbortSignal.timeout(20)).catch((error) => error);
    expect(error.name).to.equal('TimeoutError');
  });
});
