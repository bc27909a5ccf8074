import { asFailure, Failure } from '../util/failure.js';
import { nextTask } from '../util/slices.js';
import type { ModelSupport } from '../models/types.js';
import { discard } from './response.js';
import { loadModelSupport } from './model-support.js';
import { countBlocks, type Source } from './source.js';

/** Model support knows a file only as a response, so its name is added here. */
export function naming(name: string): (error: unknown) => never {
  return (error) => {
    const { code, message } = asFailure(error, 'load');
    throw new Failure(code, `${name}: ${message}`);
  };
}

/** The code that reads this response. Without that code, the rest of the file is of no use. */
export function modelSupportFor(response: Response): Promise<ModelSupport> {
  return loadModelSupport().catch((error) => {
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
    async form({ columns, rows, sampling, seed }, signal) {
      const samples = await model.sample(columns * rows, sampling, seed, signal);
      const blocks = countBlocks(samples.colors);
      // The upload that follows is long enough for a task of its own.
      await nextTask();
      return { columns, rows, aspect: 0, samples, colors: samples.colors, blocks };
    },
  };
}
