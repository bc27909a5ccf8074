// Receives model jobs in the worker. When this file is imported on a page, it does nothing.
import { asFailure } from '../../util/failure.js';
import type { Samples } from '../../core/formation.js';
import type { SideFile } from '../download.js';
import { DecoderFailure, type FromWorker, type Task, type ToWorker } from '../job.js';
import type { Model, OwnLattice } from '../types.js';
import { unpack } from '../unpack.js';

interface Entry {
  abort: AbortController;
  model?: Model;
  takeSideFiles?(files: Blob[]): void;
}

const entries = new Map<number, Entry>();

function reply(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

async function perform(id: number, task: Task): Promise<Float32Array | Samples | OwnLattice | undefined> {
  const entry: Entry = { abort: new AbortController() };
  const { signal } = entry.abort;
  entries.set(id, entry);
  if (task.type !== 'unpack') {
    const model = entries.get(task.model)!.model!;
    return task.type === 'sample'
      ? model.sample(task.count, task.sampling, task.seed, signal)
      : model.voxelize(task.side, signal);
  }
  const downloadSideFiles = (files: SideFile[]): Promise<Blob[]> =>
    new Promise((resolve) => {
      entry.takeSideFiles = resolve;
      reply({ id, type: 'needs', files });
    });
  const result = await unpack({ ...task, downloadSideFiles, signal });
  entry.takeSideFiles = undefined;
  if (result instanceof Float32Array) return result;
  entry.model = result;
  return result.ownLattice;
}

async function onMessage({ data }: MessageEvent<ToWorker>): Promise<void> {
  const { id } = data;
  if (data.type === 'side-files') return entries.get(id)?.takeSideFiles?.(data.files);
  if (data.type === 'drop') {
    entries.get(id)?.abort.abort();
    entries.delete(id);
    return;
  }
  try {
    const result = await perform(id, data);
    const buffers = result && 'points' in result ? [result.points.buffer, result.colors.buffer] : [];
    reply({ id, type: 'done', result }, buffers);
  } catch (error) {
    const { code, message } = asFailure(error, 'load');
    reply({ id, type: 'failed', code, message, isDecoderFailure: error instanceof DecoderFailure });
  }
}

if ('WorkerGlobalScope' in globalThis) {
  addEventListener('message', onMessage);
  // This tells the page that the worker has started. A browser that refuses a worker may report that only later, with
  // an event.
  reply({ id: 0, type: 'done' });
}
