// A URL that didn't load as a picture: a model, a video, a picture whose cached copy lacks CORS headers,
// or something wrong, which deserves its true cause.
import { Failure } from '../util/failure.js';
import { loadImage } from './image.js';
import { loadVideo, videoSource } from './live.js';
import { modelSource } from './model.js';
import { quoted, type Source } from './source.js';

/** WebM, Ogg, and MP4 or QuickTime but for AVIF and HEIF. */
const VIDEO_START = /^(.E\xdf\xa3|OggS|.{4}(ftyp(?!avi|hei|mif)|moov|mdat|wide))/s;

/** The first bytes, as Latin-1. */
async function peek(response: Response): Promise<string> {
  const reader = response.clone().body?.getReader();
  const chunk = await reader?.read();
  // This settles only when the original is done with too.
  reader?.cancel().catch(() => {});
  return String.fromCharCode(...(chunk?.value?.subarray(0, 12) ?? []));
}

export async function openOther(
  url: string,
  crossOrigin: string,
  isUntried: boolean,
  signal: AbortSignal,
): Promise<Source> {
  const name = quoted(url);
  const credentials = crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
  // A plain <img> of this URL may have left a copy without CORS headers in the cache.
  const get = (cache: RequestCache): Promise<Response> => fetch(url, { cache, credentials, signal });
  const response = await (isUntried ? get('default').catch(() => get('reload')) : get('reload')).catch(
    () => {},
  );
  if (!response) return openUnfetched(url, crossOrigin, signal);
  if (!response.ok)
    throw new Failure('load', `${name} could not be loaded: HTTP ${response.status}. Check the URL.`);

  const start = await peek(response);
  if (!start) throw new Failure('load', `${name} is an empty file. Upload it again.`);
  if (start.startsWith('glTF')) return modelSource(response, name, signal);
  if (VIDEO_START.test(start)) {
    response.body?.cancel().catch(() => {});
    const video = await loadVideo(url, crossOrigin, signal);
    if (video) return videoSource(video, name, true, signal);
    throw new Failure(
      'unsupported',
      `${name} is a video that is damaged, or that this browser can't play. Use H.264 or VP9.`,
    );
  }

  const copy = URL.createObjectURL(await response.blob());
  const image = await loadImage(copy, null, signal, url).finally(() => URL.revokeObjectURL(copy));
  if (image) return image;
  const type = response.headers.get('content-type') ?? 'no type';
  throw new Failure(
    'unsupported',
    `${name} (${type}) is damaged, or is not a picture, video or .glb model that this browser can show. Export it again.`,
  );
}

/** CORS or the page's policy forbids fetching it, or it isn't there. An element may still show it. */
async function openUnfetched(url: string, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  const image = await loadImage(url, null, signal);
  if (image) return image;
  const video = (await loadVideo(url, crossOrigin, signal)) ?? (await loadVideo(url, null, signal));
  if (video) return videoSource(video, quoted(url), true, signal);
  throw new Failure(
    'load',
    `${quoted(url)} could not be loaded. Check the URL and the page's Content-Security-Policy; ` +
      'a model on another origin needs an Access-Control-Allow-Origin header.',
  );
}
