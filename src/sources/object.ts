// Sources other than URLs and images.
import { Failure } from '../util/failure.js';
import { MOVING, TEXT } from './chunks.js';
import { kindOf, type SourceInput, type StyledText } from './input.js';
import { pictureSource } from './picture.js';
import { snapshot } from './snapshot.js';
import type { Source } from './source.js';
import { openUrl } from './url.js';

export async function openObject(
  input: SourceInput,
  crossOrigin: string,
  signal: AbortSignal,
): Promise<Source> {
  const kind = kindOf(input);
  if (kind === 'Video')
    return (await MOVING.load()).videoSource(input as HTMLVideoElement, 'The <video>', false, signal);
  if (kind === 'Canvas') return (await MOVING.load()).canvasSource(input as HTMLCanvasElement);
  if (kind === 'ImageBitmap') return bitmapSource(input as ImageBitmap);
  if (kind === 'Object' && (input as StyledText).onOutdated)
    return (await TEXT.load()).textSource(input as StyledText, signal);
  if (kind !== 'Blob' && kind !== 'File') {
    throw new Failure('unsupported', '"source" takes an <img>, <video>, <canvas>, ImageBitmap or Blob.');
  }
  const url = URL.createObjectURL(input as Blob);
  signal.addEventListener('abort', () => URL.revokeObjectURL(url));
  return openUrl(url, crossOrigin, signal);
}

async function bitmapSource(given: ImageBitmap): Promise<Source> {
  if (!given.width) throw new Failure('load', 'The ImageBitmap is closed. Keep it open.');
  // It is drawn again at each resize, when the page may have closed its own.
  const bitmap = await createImageBitmap(given);
  const size = { width: bitmap.width, height: bitmap.height };
  return pictureSource(bitmap, size, 'The ImageBitmap', () => snapshot(bitmap, size));
}
