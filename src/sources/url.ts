// What a URL holds is judged by its content. Its extension only decides what is tried first.
import { openByContent, openLoadedImage } from './image-element.js';
import { NO_IMAGE } from './input.js';
import { loadImage } from './load-image.js';
import { requestOptions } from './response.js';
import { quoted, type Source } from './source.js';

export async function openUrl(url: string, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  const request = requestOptions(crossOrigin, signal);
  if (NO_IMAGE.test(url)) return openByContent(url, request, 'nothing');
  const image = await loadImage(url, crossOrigin, request);
  const source = image && (await openLoadedImage(image, { name: quoted(url), request }));
  return source ?? openByContent(url, request, 'cors-image');
}
