// The jobs and messages that pass between the page and the code that unpacks a model, which usually runs in a worker.
import { Failure, type FailureCode } from '../util/failure.js';
import type { Samples } from '../core/formation.js';
import type { SideFile } from './download.js';
import type { Model, OwnLattice, Sampling } from './types.js';

export type Purpose = 'model' | 'shape';

/** The URLs of the decoders. The worker needs them when a bundler has moved or renamed the files. */
export type DecoderUrls = Partial<Record<'meshopt' | 'Draco' | 'KTX2', string>>;

export interface Job {
  file: Blob;
  purpose: Purpose;
  downloadSideFiles(files: SideFile[]): Promise<Blob[]>;
  /** Aborting this cancels the job, and later also frees the model that it made. */
  signal: AbortSignal;
  decoderUrls?: DecoderUrls;
}

/** Gives the triangles of a shape, or a model. */
export type Unpack = (job: Job) => Promise<Float32Array | Model>;

/** A decoder could not be loaded or run. If that happens in the worker, the page tries again on its own thread. */
export class DecoderFailure extends Failure {}

export type Task =
  | { type: 'unpack'; file: Blob; purpose: Purpose; decoderUrls?: DecoderUrls }
  | { type: 'sample'; model: number; count: number; sampling: Sampling; seed: number }
  | { type: 'voxelize'; model: number; side: number };

/** `drop` ends a task, and frees the model that it made. */
export type ToWorker = { id: number } & (Task | { type: 'side-files'; files: Blob[] } | { type: 'drop' });

export type FromWorker = { id: number } & (
  | { type: 'done'; result?: Float32Array | Samples | OwnLattice }
  | { type: 'needs'; files: SideFile[] }
  | { type: 'failed'; code: FailureCode; message: string; isDecoderFailure: boolean }
);
