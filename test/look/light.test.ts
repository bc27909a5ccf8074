import { expect } from '@open-wc/testing';
import { mount, onBothBackends } from '../support/element.js';
import { gradient, picture, solid } from '../support/pictures.js';
import { colorAt, coverage, difference, frameOf } from '../support/pixels.js';

const BOX = { width: 192, grid: 12, look: 'photo', effect: 'none', trigger: 'manual', shadow: null };
const WIDE = { src: gradient(48, 32), width: 192, trigger: 'manual', shadow: null };

/** The block at column 6, row 6 floats in front of the rest. Its middle is seen at about (104, 104). */
async function withOneLifted(src, attributes) {
  const element = await mount({ ...BOX, src, ...attributes });
  element.setOffsets(new Float32Array(12 * 12 * 3).map((_, at) => (at === (6 * 12 + 6) * 3 + 2 ? 0.3 : 0)));
  return frameOf(element);
}

/** Where one frame differs from another. */
function middleOfChange(a, b) {
  const { changed } = difference(a, b);
  return ['x', 'y'].map((axis) => changed.reduce((sum, place) => sum + place[axis], 0) / changed.length);
}

onBothBackends('light', () => {
  const LONE = picture(12, 12, (x, y) => [255, 0, 0, x === 6 && y === 6 ? 255 : 0]);
  for (const [ground, src, look] of [
    ['the picture', solid(12, 12, '#c96'), 'photo'],
    ['the picture', solid(12, 12, '#c96'), 'pixel'],
    ['the page', LONE, 'photo'],
  ]) {
    it(`casts a shadow on ${ground} away from light-angle, in the ${look} look`, async () => {
      for (const [angle, way] of [
        [0, [-1, 0]],
        [90, [0, 1]],
        [225, [Math.SQRT1_2, -Math.SQRT1_2]],
      ]) {
        const lit = { look, 'light-angle': angle };
        const [x, y] = middleOfChange(
          await withOneLifted(src, lit),
          await withOneLifted(src, { ...lit, shadow: 0 }),
        );
        expect(Math.hypot(x - 104 - 28 * way[0], y - 104 - 28 * way[1]), `${angle}°`).to.be.below(8);
      }
    });
  }

  it('makes shadows as dark as asked, and spends nothing on none', async () => {
    const alphas = [];
    for (const shadow of [0, 0.4, 0.8])
      alphas.push(colorAt(await withOneLifted(LONE, { shadow, 'light-angle': 0 }), 75, 104)[3]);
    expect(alphas[0]).to.equal(0);
    expect(alphas[1]).to.be.above(40);
    expect(alphas[2]).to.be.closeTo(2 * alphas[1], 3);
    const [shaded, plain] = [
      await mount({ ...WIDE, effect: 'wave' }),
      await mount({ ...WIDE, effect: 'wave', shadow: 0 }),
    ];
    expect([shaded, plain].map(({ stats }) => stats.drawCalls)).to.eql([6, 2]);
  });

  it('lets nothing reach the edge of the canvas', async () => {
    const element = await mount({
      ...WIDE,
      effect: 'assemble',
      'assemble-spread': 1,
      progress: 0.3,
      shadow: 1,
    });
    const canvas = element.shadowRoot.querySelector('canvas');
    const context = Object.assign(document.createElement('canvas'), { width: 400, height: 400 }).getContext(
      '2d',
    );
    const drawing = element.advance(0);
    context.drawImage(element.shadowRoot.querySelector('canvas'), 0, 0);
    await drawing;
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const isEdge = (at) =>
      [0, canvas.width - 1].includes(at % canvas.width) ||
      [0, canvas.height - 1].includes(Math.floor(at / canvas.width));
    const alphas = data.filter((_, at) => at % 4 === 3);
    expect(alphas.filter(Boolean).length).to.be.above(5000);
    expect(Math.max(...alphas.filter((_, at) => isEdge(at)))).to.be.at.most(2);
  });

  for (const [color, spread] of [
    ['black', 25],
    ['white', 60],
  ]) {
    it(`shows the faces of ${color} blocks`, async () => {
      const { data } = await frameOf(
        await mount({ ...BOX, src: solid(12, 12, color), effect: 'assemble', progress: 0.2, shadow: 0 }),
      );
      const greys = data.filter((_, at) => at % 4 === 1 && data[at + 2] === 255).sort();
      expect(greys[Math.floor(greys.length * 0.9)] - greys[Math.floor(greys.length * 0.1)]).to.be.above(
        spread,
      );
    });
  }

  it('keeps the pixel look free of shadows at rest, unless the page asks', async () => {
    const relief = { ...WIDE, grid: 24, depth: 0.2, gap: 0.2 };
    const [usual, none, asked] = await Promise.all(
      [{}, { shadow: 0 }, { shadow: 0.45 }].map(async (more) => frameOf(await mount({ ...relief, ...more }))),
    );
    expect(difference(usual, none).max).to.equal(0);
    expect(coverage(asked).area).to.be.above(coverage(none).area + 100);
  });
});

describe('the back ends', () => {
  const SCENES = {
    photo: { effect: 'dissolve', progress: 0.4 },
    fine: { effect: 'dissolve', progress: 0.3, grid: 44, look: 'photo' },
    voxel: { look: 'voxel', grid: 24, depth: 0.15, 'camera-yaw': 25, 'camera-pitch': -20 },
    brick: { look: 'brick', grid: 16 },
    model: { src: '/demo/public/art/model.glb', height: 192 },
  };
  for (const [name, attributes] of Object.entries(SCENES)) {
    it(`agree on the ${name} scene`, async () => {
      const frames = [];
      for (const backend of ['webgpu', 'webgl2'])
        frames.push(await frameOf(await mount({ ...WIDE, ...attributes, backend })));
      expect(coverage(frames[0]).area).to.be.above(2000);
      expect(difference(...frames).mean).to.be.below(0.5);
    });
  }
});
