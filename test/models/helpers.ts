import { expect } from '@open-wc/testing';
import { modelSupportWith } from '../../src/models/open.js';
import { unpack } from '../../src/models/unpack.js';
import { Glb } from '../support/glb.js';

/** These run on the page's thread. ../sources/model-worker.test.ts has the worker. */
export const { openModel, openShape } = modelSupportWith(unpack);
export const { signal } = new AbortController();

export function responseOf(file) {
  if (file instanceof Response) return file;
  return new Response(file instanceof Glb ? file.toBlob() : file);
}

/** The samples of a file, with each block also as an object. */
export async function sample(file, { count = 2000, sampling = 'surface', seed = 0 } = {}) {
  const model = await openModel(responseOf(file), signal);
  const samples = await model.sample(count, sampling, seed, signal);
  const blocks = Array.from({ length: count }, (_, index) => {
    const words = [...samples.points.subarray(3 * index, 3 * index + 3)];
    const [x, y, z] = words.map((word) => (word >> 16) / 32768);
    const normal = words.map((word) => ((word << 16) >> 16) / 32767);
    return { x, y, z, normal, color: [...samples.colors.subarray(4 * index, 4 * index + 4)] };
  });
  return { ...samples, blocks };
}

export function expectNear(actual, expected, tolerance = 1e-4) {
  expect(actual.length).to.equal(expected.length);
  const error = expected.reduce((most, value, at) => Math.max(most, Math.abs(value - actual[at])), 0);
  expect(error, `${actual.slice(0, 6)} against ${expected.slice(0, 6)}`).to.be.at.most(tolerance);
}

/** There are blocks, and each has this colour. */
export function expectColor(blocks, color, tolerance = 1) {
  expect(blocks).not.to.be.empty;
  for (const block of blocks) expectNear(block.color, color, tolerance);
}
