import { expect } from '@open-wc/testing';
import { mount } from '../support/element.js';
import { boxGlb, boxMesh, Glb, pngOf, sphereGlb, texturedBoxGlb } from '../support/glb.js';
import { colorAt, coverage, frameOf } from '../support/pixels.js';
import { openModel, responseOf, signal } from './helpers.js';

const PALETTE = [
  [0, 80, 255, 255],
  [255, 80, 0, 255],
];

/** A comb as voxel editors export it: a tenth of a unit to a voxel, and colours from single pixels of a palette. */
async function comb(teeth, node = {}, hasPlainFaces = true) {
  const [positions, indices, uvs] = [[], [], []];
  const addBox = (start, size, color) => {
    const box = boxMesh(size);
    indices.push(...box.indices.map((index) => index + positions.length / 3));
    positions.push(...box.positions.map((value, at) => 0.1 * (value + size[at % 3] / 2 + start[at % 3])));
    for (let corner = 0; corner < 8; corner++) uvs.push((color + 0.5) / 2, hasPlainFaces ? 0.5 : corner / 8);
  };
  addBox([0, 0, 0], [2 * teeth - 1, 1, 1], 0);
  for (let tooth = 0; tooth < teeth; tooth++) addBox([2 * tooth, 1, 0], [1, 6, 1], 1);
  const material = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
  return new Glb()
    .mesh({ positions, indices, uvs, material })
    .texture(await pngOf(2, (x) => PALETTE[x]))
    .with({ nodes: [{ mesh: 0, ...node }] });
}

const sideOf = async (file, suggested = 32) =>
  (await openModel(responseOf(file), signal)).autoSide(suggested);
const STILL = { width: 300, spin: 0, effect: 'none' };

describe('the automatic grid of a model', () => {
  it('keeps ten even teeth, with a block for each voxel', async () => {
    const element = await mount(STILL, { source: (await comb(10)).toBlob() });
    expect(element.stats.blocks).to.equal(19 + 10 * 6);
    const frame = await frameOf(element);
    const { top, bottom } = coverage(frame);
    const row = Array.from(
      { length: frame.width },
      (_, x) => +(colorAt(frame, x, (top + bottom) / 2)[3] > 200),
    );
    const widths = row
      .join('')
      .match(/1+/g)
      .map(({ length }) => length);
    expect(widths).to.have.length(10);
    // The teeth that are nearer to the camera look wider.
    expect(Math.max(...widths) / Math.min(...widths)).to.be.below(1.4);
  });

  it('gives way to a number in grid', async () => {
    const element = await mount({ ...STILL, look: 'voxel', grid: 38 }, { source: (await comb(10)).toBlob() });
    expect(element.stats.blocks).to.equal(8 * (19 + 10 * 6));
  });

  it('is that of voxel art that is finer than the element would choose', async () => {
    expect(await sideOf(await comb(128))).to.equal(255);
  });

  it('is that of voxel art that is turned upright, scaled and moved', async () => {
    const half = Math.fround(Math.SQRT1_2);
    const node = {
      rotation: [half, 0, 0, half],
      scale: [0.37, 0.37, 0.37],
      translation: [5.123, -0.77, 100],
    };
    expect(await sideOf(await comb(10, node))).to.equal(19);
  });

  it('has several blocks to a cell where faces have a texture, or the model is a few boxes', async () => {
    expect(await sideOf(await comb(10, {}, false))).to.equal(38);
    expect(await sideOf(boxGlb({ size: [10, 5, 1] }))).to.equal(30);
    expect([await sideOf(boxGlb()), await sideOf(await texturedBoxGlb())]).to.eql([32, 32]);
  });

  it('is as suggested for a model that is round, askew, or on a fine lattice only by chance', async () => {
    const askew = await comb(10, { rotation: [0, Math.sin(0.2), 0, Math.cos(0.2)] });
    for (const file of [sphereGlb(200), askew, boxGlb({ size: [2, 0.73, 1] }), await comb(150)])
      expect(await sideOf(file)).to.equal(32);
  });
});
