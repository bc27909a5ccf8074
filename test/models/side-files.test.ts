import { expect } from '@open-wc/testing';
import { until } from '../support/browser.js';
import { requestsFor, served, servedFile } from '../support/served.js';
import { gltfOf } from './gltf.js';
import { QUADRANTS, quadrantsPng, texturedBoxGlb } from '../support/glb.js';
import { sample } from './helpers.js';

const picture = new Blob([await quadrantsPng()], { type: 'image/png' });
const whole = await texturedBoxGlb();
const { json, data } = await gltfOf(whole);
const dataUri = async (blob) =>
  `data:application/octet-stream;base64,${btoa(String.fromCharCode(...new Uint8Array(await blob.arrayBuffer())))}`;
/** As a path from the folder of another served file. */
const relative = (url) => `../${url.split('/served/')[1]}`;

function open(buffer, image, extra = {}) {
  const file = {
    ...json,
    buffers: [{ uri: buffer, byteLength: data.size }],
    images: [{ uri: image }],
    ...extra,
  };
  return fetch(served(`\ufeff\n${JSON.stringify(file)}`, { extension: '.gltf' })).then(sample);
}

async function expectSameAsGlb(opening) {
  const [{ points, colors, blocks }, expected] = [await opening, await sample(whole)];
  expect([points, colors]).to.eql([expected.points, expected.colors]);
  expect(blocks.map(({ color }) => color)).to.deep.include(QUADRANTS.bottomRight);
}

// The model's own URL holds those of its side files, and so they are short paths.
const [BUFFER, IMAGE] = [relative(await servedFile(data)), '/test/models/files/clear-quadrants.png'];

describe('a .gltf', () => {
  it('opens with its side files', () => expectSameAsGlb(open(BUFFER, IMAGE)));

  it('opens with data URIs', async () => expectSameAsGlb(open(await dataUri(data), await dataUri(picture))));

  it('does without the images that colour no block', async () => {
    const uri = served('', { status: 404 });
    await expectSameAsGlb(
      open(BUFFER, IMAGE, {
        images: [{ uri: IMAGE }, { uri }],
        textures: [...json.textures, { source: 1 }],
        materials: [{ ...json.materials[0], normalTexture: { index: 1 } }],
      }),
    );
    expect(await requestsFor(uri)).to.be.empty;
  });

  for (const [title, uri, cause] of [
    ['is missing', 'scene%20data.bin', /404/],
    ['is a web page', served('<!doctype html>', { type: 'text/html' }), /web page/],
    ['is a Git LFS pointer', served('version https://git-lfs'), /git lfs pull|can't be decoded/],
    ['lacks CORS headers', served('data', { isCrossOrigin: true }), /CORS/],
  ]) {
    it(`names a buffer or an image that ${title}`, async () => {
      for (const files of [
        [uri, IMAGE],
        [BUFFER, uri],
      ]) {
        const { code, message } = await open(...files).catch((error) => error);
        expect(message).to.include(uri).and.match(cause);
        expect(code).to.equal('load');
      }
    });
  }

  it('waits for no other file once one is missing', async () => {
    const slow = served('data', { isGated: true });
    expect((await open(slow, 'wood.png').catch((error) => error)).message).to.include('"wood.png"');
    await until(async () => (await requestsFor(slow)).every(({ isOpen }) => !isOpen));
  });
});
