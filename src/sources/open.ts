import { asFailure } from '../util/failure.js';
import { openImageElement } from './image-element.js';
import { openObject } from './object.js';
import { kindOf, type SourceInput } from './input.js';
import { failedSource, type Source } from './source.js';
import { openUrl } from './url.js';

/** A source that can't be opened comes back with its `failure`. */
export async function openSource(
  input: SourceInput,
  crossOrigin: string,
  signal: AbortSignal,
): Promise<Source> {
  try {
    signal.throwIfAborted();
    if (typeof input === 'string') return await openUrl(input, crossOrigin, signal);
    if (kindOf(input) === 'Image')
      return await openImageElement(input as HTMLImageElement, crossOrigin, signal);
    return await openObject(input, crossOrigin, signal);
  } catch (error) {
    return failedSource(asFailure(error, 'load'));
  }
}
