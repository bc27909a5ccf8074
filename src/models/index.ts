import { Failure } from '../util/failure.js';
import { timeSlices } from '../util/slices.js';
import type { Slice } from './batches.js';
import { download } from './download.js';
import { checkLimits, type Purpose } from './inspect.js';
import { readPaints } from './paint.js';
import { listParts, type Part } from './parts.js';
import { sampleSurface } from './sample.js';
import { readScene } from './scene.js';
import { flattenShape } from './shape.js';
import { measureSurface } from './surface.js';
import type { Model, ModelSupport } from './types.js';
import { voxelize } from './voxels/voxelize.js';

export const openModel: ModelSupport['openModel'] = (response, signal) =>
  open(response, signal, 'model', async (parts, slice): Promise<Model> => {
    const surface = await measureSurface(parts, slice);
    const paints = await readPaints(parts, slice);
    return {
      sample: (count, sampling, seed, sampleSignal) =>
        sampleSurface(surface, paints, { count, sampling, seed }, timeSlices(sampleSignal)),
      voxelize: (side, voxelSignal) => voxelize(surface, paints, side, timeSlices(voxelSignal)),
    };
  });

export const openShape: ModelSupport['openShape'] = (response, signal) =>
  open(response, signal, 'shape', flattenShape);

async function open<Result>(
  response: Response,
  signal: AbortSignal,
  purpose: Purpose,
  build: (parts: Part[], slice: Slice) => Promise<Result>,
): Promise<Result> {
  try {
    const slice = timeSlices(signal);
    const file = await download(response, signal);
    checkLimits(file.json, purpose);
    await slice();
    const scene = await readScene(file);
    return await build(await listParts(scene, slice, purpose === 'model'), slice);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Failure) throw error;
    const cause = error instanceof Error ? error.message : error;
    throw new Failure('load', `The ${purpose}'s file is damaged (${cause}). Export it again.`);
  }
}
