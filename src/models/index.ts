// Model support for the ES modules. The worker has its own copy of the unpacking code, so the page loads its copy only
// if the worker can't be used.
import { importChunk } from '../util/import-chunk.js';
import type { Unpack } from './job.js';
import { modelSupportWith } from './open.js';
import { unpackInWorker } from './worker/client.js';

const unpackOnPage: Unpack = async (job) => {
  const chunk = await importChunk({
    name: 'unpack',
    title: 'Model support',
    load: () => import('./unpack.js'),
  });
  return chunk.unpack(job);
};

export const { openModel, openShape } = modelSupportWith(
  async (job) => (await unpackInWorker(job)) ?? unpackOnPage(job),
);
