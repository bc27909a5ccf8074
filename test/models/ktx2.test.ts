import { expect } from '@open-wc/testing';
import { warnings } from '../support/browser.js';
import { record, showsBlocks, showsPicture } from '../support/element.js';
import { Glb, gridMesh, QUADRANTS, quadrantsPng } from '../support/glb.js';
import { solid } from '../support/pictures.js';
import { colorAt, coverage, frameOf } from '../support/pixels.js';
import { openPage, SCRIPT, servedFile } from '../support/served.js';
import { gltfOf } from './gltf.js';
import { expectColor, sample } from './helpers.js';

// scripts/make-ktx2-files.mjs makes these files. Each shows `QUADRANTS`, and those with alpha have a clear upper half.
const bytesOf = async (name) =>
  new Uint8Array(await (await fetch(`/test/models/files/${name}.ktx2`)).arrayBuffer());
const BALL = '/test/models/files/ball-ktx2.glb';
const TAG = '<pixel-blocks grid="24" width="120" effect="none" spin="0" paused></pixel-blocks>';
/** These are where a KTX2 header keeps some of its numbers. */
const [WIDTH, HEIGHT, FACES, DESCRIPTOR, FIRST_LEVEL, FIRST_LEVEL_UNPACKED] = [20, 24, 36, 48, 80, 96];

/** A model of `count` squares, each with a texture of its own. */
function square(bytes, { alphaMode = 'OPAQUE', count = 1 } = {}) {
  const file = new Glb();
  const indices = [...Array(count).keys()];
  for (const index of indices)
    file.mesh({
      ...gridMesh(2),
      material: { pbrMetallicRoughness: { baseColorTexture: { index } }, alphaMode },
    });
  return file.with({
    extensionsUsed: ['KHR_texture_basisu'],
    extensionsRequired: ['KHR_texture_basisu'],
    scenes: [{ nodes: indices }],
    nodes: indices.map((mesh) => ({ mesh })),
    images: indices.map(() => ({ name: 'wood', bufferView: file.view(bytes), mimeType: 'image/ktx2' })),
    samplers: [{ wrapS: 33071, wrapT: 33071 }],
    textures: indices.map((source) => ({ sampler: 0, extensions: { KHR_texture_basisu: { source } } })),
  });
}

async function edited(name, numbers) {
  const bytes = await bytesOf(name);
  for (const [at, value] of Object.entries<number>(numbers))
    new DataView(bytes.buffer).setUint32(+at, value, true);
  return bytes;
}

async function expectQuadrants(file) {
  const { blocks } = await sample(file);
  Object.values(QUADRANTS).forEach((color, quarter) => {
    const [across, up] = [(quarter & 1) / 2 - 0.25, 0.25 - (quarter >> 1) / 2];
    expectColor(
      blocks.filter(({ x, y }) => Math.hypot(x - across, y - up) < 0.15),
      color,
      12,
    );
  });
}

async function expectRefusal(file, code, cause) {
  const error = await sample(file).catch((reason) => reason);
  expect(error.code, error.message).to.equal(code);
  expect(error.message).to.match(cause);
}

const hasFetchedTranscoder = () =>
  performance.getEntriesByType('resource').some(({ name }) => /basis/.test(name));

describe('a KTX2 texture', () => {
  // These come first, while this page has not fetched the transcoder.
  it('is refused by its header, without the transcoder', async () => {
    const huge = await edited('uastc-alpha', { [WIDTH]: 8192, [HEIGHT]: 4096 });
    await expectRefusal(
      square(huge),
      'limit',
      /\(wood\) has 33,554,432 pixels, over the limit of 16,777,216/,
    );
    const large = await edited('uastc-alpha', { [WIDTH]: 4096, [HEIGHT]: 4096 });
    await expectRefusal(square(large, { count: 17 }), 'limit', /over the limit of 268,435,456/);
    const greedy = await edited('uastc-zstd', { [FIRST_LEVEL_UNPACKED]: 2e9 });
    await expectRefusal(square(greedy), 'load', /damaged: it claims more data/);
    const whole = await bytesOf('etc1s');
    for (const end of [30, 200, -1])
      await expectRefusal(square(whole.slice(0, end)), 'load', /KTX2.*cut short/);
    await expectRefusal(square(new Uint8Array(200)), 'load', /no KTX2 header/);
    await expectRefusal(square(await edited('etc1s', { [FACES]: 6 })), 'unsupported', /single picture/);
    const colorModelAt = new DataView(whole.buffer).getUint32(DESCRIPTOR, true) + 12;
    await expectRefusal(
      square(await edited('etc1s', { [colorModelAt]: 1 })),
      'unsupported',
      /ETC1S or UASTC/,
    );
    expect(hasFetchedTranscoder()).to.be.false;
  });

  it('needs no transcoder if it has a fallback, or gives no colour', async () => {
    const file = square(await bytesOf('etc1s'));
    file.json.images.push({ bufferView: file.view(await quadrantsPng()), mimeType: 'image/png' });
    file.json.textures.push(structuredClone(file.json.textures[0]));
    file.json.textures[0].source = 1;
    file.json.materials[0].normalTexture = { index: 1 };
    await expectQuadrants(file);
    expect(hasFetchedTranscoder()).to.be.false;
  });

  for (const name of ['etc1s', 'etc1s-alpha', 'etc1s-large', 'uastc-zstd', 'uastc-alpha']) {
    it(`colours an opaque model: ${name}`, async () => {
      await expectQuadrants(square(await bytesOf(name)));
      expect(hasFetchedTranscoder()).to.be.true;
    });
  }

  it('cuts a mask by its alpha', async () => {
    for (const name of ['etc1s-alpha', 'uastc-alpha']) {
      const { blocks, halfHeight } = await sample(square(await bytesOf(name), { alphaMode: 'MASK' }));
      expect(halfHeight).to.be.closeTo(0.25, 0.01);
      expectColor(
        blocks.filter(({ x, y, color }) => color[3] && x < -0.1 && y < 0.15),
        QUADRANTS.bottomLeft,
        12,
      );
    }
  });

  it('may be a side file', async () => {
    const { json, data } = await gltfOf(square(new Uint8Array(4)).toBlob());
    json.buffers[0].uri = new URL(await servedFile(data), location.href).href;
    json.images = [{ uri: `${location.origin}/test/models/files/uastc-zstd.ktx2` }];
    await expectQuadrants(JSON.stringify(json));
  });

  for (const [title, script, headers] of [
    ['the module for pages', '<script type="module" src="/dist/web/pixel-blocks.js"></script>', {}],
    ['the ES modules', '<script type="module" src="/dist/esm/index.js"></script>', {}],
    [
      'the classic script, where workers and eval are forbidden',
      SCRIPT,
      { 'content-security-policy': "script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'" },
    ],
  ]) {
    it(`is drawn through ${title}`, async () => {
      const { element } = await openPage(script + TAG, { headers });
      expect(await Object.assign(element, { src: BALL }).ready, `${warnings}`).to.be.true;
      const frame = await frameOf(element);
      const { x, y } = coverage(frame);
      const litChannels = (color) => color.map((channel) => channel > 90);
      Object.values(QUADRANTS).forEach((color, quarter) => {
        const seen = colorAt(frame, x + (quarter & 1 ? 12 : -12), y + (quarter >> 1 ? 12 : -12));
        expect(litChannels(seen), `${seen}`).to.eql(litChannels(color));
      });
    });
  }

  it('leaves the picture and names the cause when its pixels are damaged', async () => {
    const bytes = await bytesOf('uastc-zstd');
    bytes.fill(7, new DataView(bytes.buffer).getUint32(FIRST_LEVEL, true));
    const { element } = await openPage(SCRIPT + TAG);
    element.innerHTML = `<img src="${solid(2, 2, 'red')}" alt="">`;
    const events = record(element, 'fallback');
    expect(await Object.assign(element, { src: await servedFile(square(bytes).toBlob()) }).ready).to.be.false;
    expect(events[0].detail.message).to.include(
      "KTX2 texture of the model (wood) is damaged: its pixels can't be decoded",
    );
    expect([showsPicture(element), showsBlocks(element)]).to.eql([true, false]);
  });
});
