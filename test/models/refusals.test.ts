import { expect } from '@open-wc/testing';
import { boxGlb, boxMesh, Glb, gridGlb } from '../support/glb.js';
import { openModel, openShape, responseOf, signal } from './helpers.js';

const box = (extra) => new Glb().mesh({ ...boxMesh(), ...extra });
const header = (version, length) => new Uint32Array([0x46546c67, version, length]);

/** A download that sends these bytes and then stalls. */
function stalled(bytes, init) {
  const start = (controller) => controller.enqueue(new Uint8Array(bytes.buffer));
  return new Response(new ReadableStream({ start }), init);
}

async function expectRefusal(file, code, cause, open = openModel) {
  const error = await open(responseOf(file), signal).catch((reason) => reason);
  expect(error.code, error.message).to.equal(code);
  expect(error.message).to.match(cause);
}

describe('a model is refused', () => {
  it('when missing', () => expectRefusal(new Response('', { status: 404 }), 'load', /404/));
  it('when empty', () => expectRefusal(new Response(null), 'load', /empty/));
  it('as a web page', () => expectRefusal('<!doctype html>', 'unsupported', /web page/));
  it('as other JSON', () => expectRefusal('{"error":404}', 'unsupported', /JSON, but not a glTF/));
  it('as a .gltf of version 1', () => expectRefusal('{"asset":{"version":"1.0"}}', 'unsupported', /glTF 1/));
  it('as a Git LFS pointer', () => expectRefusal('version https://', 'unsupported', /git lfs pull/));
  it('in another format', () => expectRefusal('solid cube', 'unsupported', /not a \.glb/));
  it('as glTF 1', () => expectRefusal(header(1, 12), 'unsupported', /glTF 1/));
  it('with broken JSON', () => expectRefusal(header(2, 12), 'load', /damaged/));
  it('with a bad index', () => expectRefusal(box({ indices: [0, 1, 8] }), 'load', /vertex 8 of 8/));
  it('without meshes', () => expectRefusal(box().with({ nodes: [{}] }), 'unsupported', /no triangles/));
  it('with only lines', () => expectRefusal(box({ mode: 1 }), 'unsupported', /no triangles/));
  it('with no area', () => expectRefusal(box({ indices: [0, 1, 1] }), 'unsupported', /no triangles/));

  it('when cut short anywhere', async () => {
    for (const end of [6, 16, 100, -1]) await expectRefusal(boxGlb().slice(0, end), 'load', /cut short/);
  });

  it('when its download breaks off', () => {
    const body = new ReadableStream({ pull: (controller) => controller.error(new TypeError()) });
    return expectRefusal(new Response(body), 'load', /broke off/);
  });

  it('when its data ends early', () => {
    const file = box();
    file.json.bufferViews[1].byteLength += 400;
    return expectRefusal(file, 'load', /data is missing/);
  });

  it('when it needs other files, and has no URL', async () => {
    await expectRefusal(box().with({ buffers: [{ uri: 'box.bin' }] }), 'unsupported', /"box\.bin"/);
    const material = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
    const wooden = box({ material }).with({ textures: [{ source: 0 }], images: [{ uri: 'wood.png' }] });
    await expectRefusal(wooden, 'unsupported', /"wood\.png"/);
  });

  it('when it requires an unknown extension', async () => {
    await expectRefusal(box().with({ extensionsRequired: ['ACME_fur'] }), 'unsupported', /ACME_fur/);
  });

  it('with a broken texture', () => {
    const material = { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } };
    return expectRefusal(box({ material }).texture(new Uint8Array(40)), 'load', /texture/);
  });

  it('over 100 MB, without waiting for the rest', async () => {
    const headers = { 'Content-Length': '100000001' };
    await expectRefusal(stalled(new Uint8Array(1), { headers }), 'limit', /101 MB.*100 MB/);
    await expectRefusal(stalled(header(2, 250e6)), 'limit', /250 MB.*100 MB/);
  });

  it('over 5 million triangles, from the JSON alone', () => {
    const file = box();
    file.json.accessors[1].count = 3 * 5_000_001;
    return expectRefusal(file, 'limit', /5,000,001 triangles.*5,000,000/);
  });

  it('when its instances add up to too much', async () => {
    for (const [count, cause] of [
      [500_000, /6,000,000 triangles/],
      [300_000, /300,000 separate parts/],
    ]) {
      const file = box();
      const attributes = { TRANSLATION: file.accessor([], 3, { count }) };
      file.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes } };
      await expectRefusal(file, 'limit', cause);
    }
  });

  it('when its poses add up to too much', () => {
    const file = box().with({ scenes: [], nodes: Array(16).fill({ mesh: 0, weights: [1] }) });
    file.json.accessors[0].count = 1_000_000;
    return expectRefusal(file, 'limit', /16,000,000 morphed or skinned vertices/);
  });

  it('when it would unpack to gigabytes', () => {
    const file = box();
    file.accessor([], 4, { count: 1e9, bufferView: undefined });
    return expectRefusal(file, 'limit', /unpacked/);
  });

  it('as a shape, over 500 triangles', async () => {
    expect(await openShape(responseOf(gridGlb(500)), signal)).to.have.length(500 * 18);
    await expectRefusal(gridGlb(501), 'limit', /shape has 501 triangles.*500/, openShape);
  });

  it('as a shape, with only points', () =>
    expectRefusal(box({ mode: 0 }), 'unsupported', /no triangles/, openShape));

  it("with the signal's own reason, when aborted in a stalled download", async () => {
    const controller = new AbortController();
    const result = openModel(stalled(header(2, 1000)), controller.signal).catch((error) => error);
    controller.abort();
    expect(await result).to.equal(controller.signal.reason);
  });
});
