// Decodes a glTF file into a model that can be turned into blocks. This runs in a worker, or in short tasks on the
// page's thread.
import { Failure } from '../util/failure.js';
import { timeSlices } from '../util/slices.js';
import type { YieldIfDue } from './batches.js';
import { addSideFiles, readFile } from './file.js';
import { checkLimits } from './inspect.js';
import type { DecoderUrls, Unpack } from './job.js';
import { readPaints } from './paint.js';
import { listParts, type Part } from './parts.js';
import { sampleSurface } from './sample.js';
import { checkExtensions, readScene } from './scene.js';
import { flattenShape } from './shape.js';
import { measureSurface } from './surface.js';
import type { Model } from './types.js';
import { findOwnLattice } from './voxels/own-lattice.js';
import { voxelize } from './voxels/voxelize.js';

export const unpack: Unpack = async ({ file, purpose, downloadSideFiles, signal, decoderUrls }) => {
  try {
    const yieldIfDue = timeSlices(signal);
    const contents = await readFile(file);
    await yieldIfDue();
    checkLimits(contents.json, purpose);
    checkExtensions(contents.json);
    await addSideFiles(contents, downloadSideFiles);
    await yieldIfDue();
    const parts = await listParts(await readScene(contents, decoderUrls), yieldIfDue, purpose === 'model');
    return await (purpose === 'model'
      ? modelOf(parts, yieldIfDue, decoderUrls)
      : flattenShape(parts, yieldIfDue));
  } catch (error) {
    if (error instanceof Failure) throw error;
    const cause = error instanceof Error ? error.message : error;
    throw new Failure('load', `The ${purpose}'s file is damaged (${cause}). Export it again.`);
  }
};

async function modelOf(parts: Part[], yieldIfDue: YieldIfDue, urls: DecoderUrls = {}): Promise<Model> {
  const paints = await readPaints(parts, urls, yieldIfDue);
  const surface = await measureSurface(parts, paints, yieldIfDue);
  return {
    ownLattice: await findOwnLattice(surface, paints, yieldIfDue),
    sample: (count, sampling, seed, signal) =>
      sampleSurface(surface, paints, { count, sampling, seed }, timeSlices(signal)),
    voxelize: (side, signal) => voxelize(surface, paints, side, timeSlices(signal)),
  };
}
