import { Glb, gridMesh, plain, pngOf, QUADRANTS, quadrantsPng, texturedBoxGlb } from '../support/glb.js';
import { expectColor, expectNear, sample } from './helpers.js';

const { topLeft, topRight, bottomLeft, bottomRight } = QUADRANTS;
const UPRIGHT = [topLeft, topRight, bottomLeft, bottomRight];
const CLAMPED = { wrapS: 33071, wrapT: 33071 };
const textured = (info) => ({ pbrMetallicRoughness: { baseColorTexture: { index: 0, ...info } } });
const square = (material, extra) => new Glb().mesh({ ...gridMesh(2), material, ...extra });
const blocksOf = async (file) => (await sample(file)).blocks;

/** Checks the middle of each quarter, in reading order. */
function expectQuarters(blocks, colors, half = 0.5) {
  colors.forEach((color, quarter) => {
    const [across, up] = [(quarter & 1) - 0.5, 0.5 - (quarter >> 1)];
    const inside = blocks.filter(({ x, y }) => Math.hypot(x / half - across, y / half - up) < 0.3);
    expectColor(inside, color);
  });
}

async function transformed(transform, sampler) {
  const file = square(textured({ extensions: { KHR_texture_transform: transform } }));
  file.with({ extensionsUsed: ['KHR_texture_transform'] });
  return blocksOf(file.texture(await quadrantsPng(), sampler));
}

describe('the colour of a model', () => {
  it('is white without a material', async () => expectColor(await blocksOf(square()), [255, 255, 255, 255]));

  it('is its material times its vertex colour, as sRGB', async () => {
    const file = square(plain([0.5, 1, 0.002, 0.1]));
    const bytes = new Uint8Array(Array(4).fill([255, 51, 255, 255]).flat());
    file.json.meshes[0].primitives[0].attributes.COLOR_0 = file.accessor(bytes, 4, { normalized: true });
    expectColor(await blocksOf(file), [188, 124, 7, 255]);
  });

  it('blends between vertices', async () => {
    const colors = [0, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0];
    const middle = (await blocksOf(square(undefined, { colors }))).filter(({ x }) => Math.abs(x) < 0.01);
    expectColor(middle, [188, 0, 0, 255], 3);
  });

  it('shows a texture the right way up', async () => {
    const { blocks } = await sample(await texturedBoxGlb(), { count: 12_000 });
    const front = blocks.filter(({ normal }) => normal[2] > 0.9);
    expectQuarters(front, UPRIGHT, Math.SQRT2 / 4);
  });

  it('keeps the bytes of a texture', async () => {
    const color = [1, 77, 200, 255];
    expectColor(await blocksOf(square(textured()).texture(await pngOf(3, () => color))), color, 0);
  });

  it('averages detail finer than a block', async () => {
    const checks = await pngOf(512, (x, y) => [0, 0, 255 * ((x + y) % 2), 255]);
    expectColor(await blocksOf(square(textured()).texture(checks)), [0, 0, 128, 255]);
  });

  it('repeats, clamps or mirrors a texture that is moved', async () => {
    const offset = [1, -1];
    expectQuarters(await transformed({ offset }), UPRIGHT);
    expectQuarters(await transformed({ offset }, { wrapS: 33071, wrapT: 33071 }), Array(4).fill(topRight));
    expectQuarters(await transformed({ offset }, { wrapS: 33648, wrapT: 33648 }), UPRIGHT.toReversed());
  });

  it('scales and turns a texture', async () => {
    expectQuarters(await transformed({ scale: [0.5, 1] }), [topLeft, topLeft, bottomLeft, bottomLeft]);
    const clockwise = [bottomLeft, topLeft, bottomRight, topRight];
    expectQuarters(await transformed({ rotation: Math.PI / 2 }), clockwise);
  });

  it('uses the set of coordinates that the material names', async () => {
    const file = square(textured({ texCoord: 1 })).texture(await quadrantsPng());
    file.json.meshes[0].primitives[0].attributes.TEXCOORD_1 = file.accessor(Array(8).fill(0.75), 2);
    expectColor(await blocksOf(file), bottomRight);
  });

  it('is solid if it is all glass, unless that is next to clear', async () => {
    const glass = (alpha) => blocksOf(square({ ...plain([1, 0, 0, alpha]), alphaMode: 'BLEND' }));
    expectColor(await glass(0.2), [255, 0, 0, 255]);
    expectColor(await glass(0.05), [255, 0, 0, 255]);
    expectColor(await glass(0.01), [0, 0, 0, 0]);
  });

  it("ignores a texture's alpha where it is opaque, and heeds it elsewhere", async () => {
    // Its quarters are those of QUADRANTS, with alphas of 0, 1, 128 and 255.
    const image = await (await fetch('/test/models/files/clear-quadrants.png')).arrayBuffer();
    const quarters = (alphaMode) =>
      blocksOf(square({ ...textured(), alphaMode }).texture(new Uint8Array(image), CLAMPED));
    expectQuarters(await quarters('OPAQUE'), UPRIGHT);
    // Only the lower half is left, and so that is centred.
    const blended = (await quarters('BLEND')).filter(({ color }) => color[3]);
    expectNear([Math.max(...blended.map(({ y }) => Math.abs(y)))], [0.25], 0.02);
    expectColor(
      blended.filter(({ x, y }) => x < -0.05 && y < 0.2),
      bottomLeft,
    );
    expectColor(
      blended.filter(({ x, y }) => x > 0.05 && y < 0.2),
      bottomRight,
    );
  });

  it('is all or nothing under a mask', async () => {
    const image = await pngOf(64, (x) => (x < 24 ? [0, 255, 0, 100] : [255, 0, 0, x < 32 ? 100 : 150]));
    const blocks = await blocksOf(square({ ...textured(), alphaMode: 'MASK' }).texture(image, CLAMPED));
    const shown = blocks.filter(({ color }) => color[3]);
    expectColor(shown, topLeft);
    expectNear([Math.max(...shown.map(({ x }) => Math.abs(x)))], [0.25], 0.01);
  });

  it('is its glow only where it has no other', async () => {
    const glowing = (base) => blocksOf(square({ ...plain(base), emissiveFactor: [0, 1, 0] }));
    expectColor(await glowing([0, 0, 0, 1]), [0, 255, 0, 255]);
    expectColor(await glowing([1, 0, 0, 1]), [255, 0, 0, 255]);
  });

  it('is the diffuse colour of an older material', async () => {
    const name = 'KHR_materials_pbrSpecularGlossiness';
    const file = square({ extensions: { [name]: { diffuseFactor: [0, 0, 1, 1] } } });
    file.with({ extensionsUsed: [name], extensionsRequired: [name] });
    expectColor(await blocksOf(file), [0, 0, 255, 255]);
  });
});
