// Sends model jobs from the page to the worker.
import { Failure } from '../../util/failure.js';
import type { Samples } from '../../core/formation.js';
import { DecoderFailure, type FromWorker, type Job, type Task, type ToWorker } from '../job.js';
import type { Model, OwnLattice } from '../types.js';
import { keepWorkerAfter, holdWorker } from './thread.js';
import { decoderUrls } from './urls.js';

let lastId = 0;

/** Resolves to `undefined` if the worker can't be used, in which case the page must do the job itself. */
export async function unpackInWorker(job: Job): Promise<Float32Array | Model | undefined> {
  const { file, purpose } = job;
  const lifetime = abortedByAny(job.signal);
  let isKept = false;
  try {
    const worker = await holdWorker(lifetime.signal);
    if (!worker) return undefined;
    const id = ++lastId;
    const task: Task = { type: 'unpack', file, purpose, decoderUrls };
    const result = await run(worker, id, task, lifetime.signal, job.downloadSideFiles);
    if (purpose === 'shape') return result as Float32Array;
    isKept = true;
    keepWorkerAfter(lifetime.signal);
    return { ...remoteModel(worker, id, lifetime.signal), ownLattice: result as OwnLattice | undefined };
  } catch (error) {
    if (error instanceof DecoderFailure) return undefined;
    throw error;
  } finally {
    if (!isKept) lifetime.abort();
  }
}

function remoteModel(worker: Worker, model: number, lifetime: AbortSignal): Model {
  const ask = (task: Task, signal: AbortSignal): Promise<Samples> => {
    const asking = abortedByAny(lifetime, signal);
    return run(worker, ++lastId, task, asking.signal).finally(() => asking.abort()) as Promise<Samples>;
  };
  return {
    sample: (count, sampling, seed, signal) => ask({ type: 'sample', model, count, sampling, seed }, signal),
    voxelize: (side, signal) => ask({ type: 'voxelize', model, side }, signal),
  };
}

/** The worker keeps what the task has made until the signal aborts. */
function run(
  worker: Worker,
  id: number,
  task: Task,
  signal: AbortSignal,
  downloadSideFiles?: Job['downloadSideFiles'],
): Promise<unknown> {
  const send = (message: ToWorker): void => worker.postMessage(message);
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const onMessage = ({ data }: MessageEvent<FromWorker>): void => {
      if (data.id !== id) return;
      if (data.type === 'done') resolve(data.result);
      else if (data.type === 'failed')
        reject(new (data.isDecoderFailure ? DecoderFailure : Failure)(data.code, data.message));
      else downloadSideFiles!(data.files).then((files) => send({ id, type: 'side-files', files }), reject);
    };
    worker.addEventListener('message', onMessage, { signal });
    signal.addEventListener('abort', () => {
      send({ id, type: 'drop' });
      reject(signal.reason);
    });
    send({ id, ...task });
  });
}

/** `AbortSignal.any` is too new for the oldest browsers that we support. */
function abortedByAny(...signals: AbortSignal[]): AbortController {
  const controller = new AbortController();
  for (const signal of signals) {
    const abort = (): void => controller.abort(signal.reason);
    if (signal.aborted) abort();
    else signal.addEventListener('abort', abort, { signal: controller.signal });
  }
  return controller;
}
