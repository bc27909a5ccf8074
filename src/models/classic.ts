// The entry of pixel-blocks-models.js. The classic script imports that file, and the same file also runs as the worker.
import { modelSupportWith } from './open.js';
import { unpack } from './unpack.js';
import { unpackInWorker } from './worker/client.js';
import './worker/serve.js';

export const { openModel, openShape } = modelSupportWith(
  async (job) => (await unpackInWorker(job)) ?? unpack(job),
);
