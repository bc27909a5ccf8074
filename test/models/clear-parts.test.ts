import { expect } from '@open-wc/testing';
import { mount } from '../support/element.js';
import { boxMesh, gridMesh, plain, pngOf } from '../support/glb.js';
import { coverage, difference, frameOf } from '../support/pixels.js';
import { sample } from './helpers.js';
import { sceneOf, voxelize } from './voxel-helpers.js';

const CUBE = { ...boxMesh([2, 2, 2]), material: plain([1, 0.3, 0, 1]) };
const blended = (color, baseColorTexture?) => ({
  pbrMetallicRoughness: { baseColorFactor: color, baseColorTexture },
  alphaMode: 'BLEND',
});
/** A square of 12 by 12 that the cube stands on. */
const floor = (material) => ({
  ...gridMesh(2),
  positions: [-6, -1, 6, 6, -1, 6, -6, -1, -6, 6, -1, -6],
  material,
});
const textured = async (colorAt, model = CUBE) =>
  sceneOf(model, floor(blended([1, 1, 1, 1], { index: 0 }))).texture(await pngOf(96, colorAt));
/** The floor is opaque in a square of 4 by 4, and faint round that. */
const withRug = () =>
  textured((x, y) => [0, 0, 255, Math.max(Math.abs(x - 47.5), Math.abs(y - 47.5)) < 16 ? 255 : 20]);

const SHADOWS = {
  'a factor': () => sceneOf(CUBE, floor(blended([0, 0, 0, 0.2]))),
  'a factor of a half': () => sceneOf(CUBE, floor(blended([0, 0, 0, 0.5]))),
  'a factor, in grey': () => sceneOf(CUBE, floor(blended([0.2, 0.2, 0.2, 0.2]))),
  'a texture': () => textured((x, y) => [0, 0, 0, 130 - 3 * Math.hypot(x - 48, y - 48)]),
  'vertex colours': () => {
    const file = sceneOf(CUBE, floor(blended([1, 1, 1, 1])));
    const colors = [0, 0.1, 0.2, 0.4].flatMap((alpha) => [0, 0, 0, alpha]);
    file.json.meshes[1].primitives[0].attributes.COLOR_0 = file.accessor(colors, 4);
    return file;
  },
};
const frameWith = async (file, look = 'voxel') =>
  frameOf(await mount({ look, grid: 12, width: 120, spin: 0, effect: 'none' }, { source: file.toBlob() }));

describe('what is nearly clear in a model', () => {
  let alone;
  before(async () => (alone = await frameWith(sceneOf(CUBE))));

  for (const [name, make] of Object.entries(SHADOWS)) {
    it(`leaves the model as it is without it: a shadow by ${name}`, async () => {
      expect(coverage(alone).area).to.be.above(2000);
      expect(difference(await frameWith(await make()), alone).max).to.equal(0);
    });
  }

  it('takes no blocks in the pixel look', async () => {
    const frame = await frameWith(SHADOWS['a factor'](), 'pixel');
    expect(difference(frame, await frameWith(sceneOf(CUBE), 'pixel')).max).to.equal(0);
  });

  it('shows if the model is all glass, and still without its shadow', async () => {
    const glass = { ...CUBE, material: blended([1, 0.3, 0, 0.1]) };
    const frame = await frameWith(sceneOf(glass, floor(blended([0, 0, 0, 0.2]))));
    expect(difference(frame, alone).max).to.equal(0);
  });

  it('shows if the model is all black glass', async () => {
    const { counts } = await voxelize(sceneOf({ ...CUBE, material: blended([0, 0, 0, 0.2]) }), 4);
    expect(counts).to.eql([4, 4, 4]);
  });

  it('is cut from a triangle whose other part is solid', async () => {
    const { blocks, counts } = await voxelize(await withRug(), 16);
    expect(counts).to.eql([16, 8, 16]);
    const lowest = Math.min(...blocks.map(({ y }) => y));
    expect(blocks.filter(({ y }) => y === lowest)).to.have.length(16 * 16);
  });

  it('leaves its blocks to the solid part of a triangle', async () => {
    const { blocks, radius } = await sample(await withRug());
    const shown = blocks.filter(({ color }) => color[3]);
    expect(shown.length / blocks.length).to.be.above(0.95);
    // The rug has an area of 16, and the cube of 24.
    expect(shown.filter(({ color }) => color[2] > 200).length / shown.length).to.be.closeTo(0.4, 0.04);
    expect(Math.max(...shown.map(({ x, z }) => Math.hypot(x, z)))).to.be.closeTo(radius, 0.03);
  });
});
