// pixel-blocks-models.js: the script imports it, and it starts itself again as the worker.
import { modelSupportWith } from './open.js';
import { unpack } from './unpack.js';
import { unpackInWorker } from './worker/client.js';
import './worker/serve.js';

export const { openModel, openShape } = modelSupportWith(
  async (job) => (await unpackInWorker(job)) ?? unpack(job),
);
