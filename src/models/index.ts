// Model support for the ES modules. The worker has its own copy of the unpacking code, so the page loads its copy only
// if the worker can't be used.
import { Chunk } from '../util/chunk.js';
import { modelSupportWith } from './open.js';
import { unpackInWorker } from './worker/client.js';

const UNPACK = new Chunk('Model support', () => import('./unpack.js'));

export const { openModel, openShape } = modelSupportWith(
  async (job) => (await unpackInWorker(job)) ?? (await UNPACK.load()).unpack(job),
);
