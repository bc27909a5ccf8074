import { expect } from '@open-wc/testing';
import { boxMesh, gridMesh, plain, pngOf, QUADRANTS, quadrantsPng } from '../support/glb.js';
import { expectColor } from './helpers.js';
import { moved, sceneOf, voxelize } from './voxel-helpers.js';

const RED = plain([1, 0, 0, 1]);
const BLUE = plain([0, 0, 1, 1]);
const TEXTURED = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
const square = (material) => ({ ...gridMesh(2), material });
const strip = (left, right, material) => ({
  positions: [left, 0, 0, right, 0, 0, right, 1, 0, left, 1, 0],
  indices: [0, 1, 2, 0, 2, 3],
  material,
});
const blocksOf = async (file, side) => (await voxelize(file, side)).blocks;

describe('the colour of a block on a lattice', () => {
  it('is the mean of the surface in its cell, by area', async () => {
    const blocks = await blocksOf(sceneOf(strip(0, 1.25, RED), strip(1.25, 3, BLUE)), 3);
    expect(blocks.map(({ color }) => color)).to.eql([
      [255, 0, 0, 255],
      [64, 0, 191, 255],
      [0, 0, 255, 255],
    ]);
  });

  it('shows a texture the right way up', async () => {
    const blocks = await blocksOf(sceneOf(square(TEXTURED)).texture(await quadrantsPng()), 16);
    Object.values(QUADRANTS).forEach((color, quarter) => {
      const inside = blocks.filter(({ x, y }) => (x > 0) + 2 * (y < 0) === quarter);
      expectColor(inside, color);
    });
  });

  it('averages detail finer than a cell', async () => {
    const checks = await pngOf(512, (x, y) => [0, 0, 255 * ((x + y) % 2), 255]);
    expectColor(await blocksOf(sceneOf(square(TEXTURED)).texture(checks), 21), [0, 0, 128, 255]);
  });

  it('blends between vertices', async () => {
    const colors = [0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0];
    const middle = (await blocksOf(sceneOf({ ...square(), colors }), 15)).filter(({ x }) => !x);
    expectColor(middle, [188, 0, 0, 255]);
  });

  it('is the outer side of a thin wall, not its lining', async () => {
    const lining = { ...boxMesh([0.999, 0.999, 0.999]), material: BLUE };
    lining.indices.reverse();
    expectColor(await blocksOf(sceneOf({ ...boxMesh(), material: RED }, lining), 8), [255, 0, 0, 255]);
  });

  it('is a coat, not what lies under it in the same cell', async () => {
    const core = { ...boxMesh([0.88, 0.88, 0.88]), material: BLUE };
    expectColor(await blocksOf(sceneOf({ ...boxMesh(), material: RED }, core), 8), [255, 0, 0, 255]);
  });

  it('is solid where it blends', async () => {
    const glass = square({ ...plain([1, 0, 0, 0.5]), alphaMode: 'BLEND' });
    expectColor(await blocksOf(sceneOf(glass), 6), [255, 0, 0, 255]);
  });

  it('is opaque where glass shares a cell with something opaque', async () => {
    const glass = moved(square({ ...plain([0, 0, 1, 0.2]), alphaMode: 'BLEND' }), [0, 0, 0.01]);
    expectColor(await blocksOf(sceneOf(glass, square(BLUE)), 6), [0, 0, 255, 255]);
  });

  it('is all or nothing under a mask', async () => {
    const image = await pngOf(64, (x) => (x < 24 ? [0, 255, 0, 100] : [255, 0, 0, x < 32 ? 100 : 150]));
    const masked = square({ ...TEXTURED, alphaMode: 'MASK' });
    const { blocks, counts } = await voxelize(sceneOf(masked).texture(image), 8);
    expect([blocks.length, ...counts]).to.eql([32, 4, 8, 1]);
    expectColor(blocks, [255, 0, 0, 255]);
  });

  it('leaves no blocks of a model that is wholly clear', async () => {
    const clear = square({ ...plain([1, 0, 0, 0]), alphaMode: 'BLEND' });
    const { blocks, blockSize } = await voxelize(sceneOf(clear), 6);
    expect(blocks).to.be.empty;
    expect(blockSize).to.be.within(0.1, 1);
  });
});
