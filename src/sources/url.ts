// What a URL holds is judged by its content. Its extension only decides what is tried first.
import { Failure } from '../core/failure.js';
import { imageSource, loadImage } from './image.js';
import { quoted, type Source } from './source.js';

const NO_IMAGE = /\.(glb|mp4|m4v|mov|webm|ogv)($|[?#])/i;

export async function openUrl(url: string, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  const image = NO_IMAGE.test(url) ? undefined : await loadImage(url, crossOrigin, signal);
  if (image) return imageSource(image, url);
  const { openOther } = await import('./sniff.js').catch(() => {
    throw new Failure('load', `${quoted(url)} could not be loaded. Check the network.`);
  });
  return openOther(url, crossOrigin, NO_IMAGE.test(url), signal);
}
