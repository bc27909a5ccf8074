import type { Formation, Samples } from '../core/formation.js';
import { asFailure, Failure } from '../util/failure.js';
import { convertFromSrgb } from '../util/convert-colors.js';
import { timeSlices } from '../util/slices.js';
import type { ModelSupport } from '../models/types.js';
import { discard } from './response.js';
import { MODELS } from './chunks.js';
import { countBlocks, type Source } from './source.js';

/** Rethrows an error with the file's name in front, as the code that reads models doesn't know that name. */
export function naming(name: string): (error: unknown) => never {
  return (error) => {
    const failure = asFailure(error, 'load');
    // The copy keeps the chunk whose failure this may be, so that it is tried again.
    throw Object.assign(new Failure(failure.code, `${name}: ${failure.message}`), failure);
  };
}

/** Loads the code that reads models. If that fails, the download of the model is ended too. */
export function modelSupportFor(response: Response): Promise<ModelSupport> {
  return MODELS.load().catch((error) => {
    discard(response);
    throw error;
  });
}

export async function modelSource(response: Response, name: string, signal: AbortSignal): Promise<Source> {
  const model = await (await modelSupportFor(response)).openModel(response, signal).catch(naming(name));
  return {
    width: 0,
    height: 0,
    isModel: true,
    autoSide: model.autoSide,
    async form({ look, columns, rows, sampling, seed }, signal) {
      const formation =
        look === 'pixel'
          ? inGrid(await model.sample(columns * rows, sampling, seed, signal), columns)
          : inGrid(await model.voxelize(columns, signal).catch(naming(name)));
      await convertFromSrgb(formation.colors!, timeSlices(signal));
      return { ...formation, blocks: await countBlocks(formation.colors!, timeSlices(signal)) };
    },
  };
}

/** A model's blocks are kept in a grid like a picture's, whose last row may end in empty cells. */
function inGrid(
  samples: Samples,
  columns = Math.ceil(Math.sqrt(samples.colors.length / 4)) || 1,
): Omit<Formation, 'blocks'> {
  const rows = Math.ceil(samples.colors.length / 4 / columns) || 1;
  let { colors, points } = samples;
  if (colors.length < columns * rows * 4) {
    [colors, points] = [new Uint8Array(columns * rows * 4), new Int32Array(columns * rows * 3)];
    colors.set(samples.colors);
    points.set(samples.points);
  }
  return { columns, rows, aspect: 0, samples: { ...samples, colors, points }, colors };
}
