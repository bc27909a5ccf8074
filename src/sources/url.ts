// What a URL holds is judged by its content. Its extension only decides what is tried first.
import { animated } from './animation.js';
import { loadImage } from './image.js';
import { NO_IMAGE } from './input.js';
import { openOther } from './sniff.js';
import type { Source } from './source.js';

export async function openUrl(url: string, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  const image = NO_IMAGE.test(url) ? undefined : await loadImage(url, crossOrigin, signal);
  // It has come with CORS, so what keeps it from being read is in the file.
  if (image?.failure?.code === 'cors') return openOther(url, crossOrigin, true, signal).catch(() => image);
  if (image) return animated(image, url, crossOrigin, signal);
  return openOther(url, crossOrigin, NO_IMAGE.test(url), signal);
}
