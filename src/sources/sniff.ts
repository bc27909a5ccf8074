// A URL that didn't load as a picture: a model, a video, a picture whose cached copy lacks CORS headers,
// or something wrong, which deserves its true cause.
import { Failure } from '../util/failure.js';
import { wrongFileHint } from '../util/wrong-file.js';
import { animated } from './animation.js';
import { loadImage } from './image.js';
import { loadVideo, videoSource } from './live.js';
import { modelSource } from './model.js';
import { brokenOff, credentialsFor, discard, readAll, readStart } from './response.js';
import { FILE_PAGE_HINT, quoted, type Source } from './source.js';

/** A .glb, or any JSON object: only the whole of it tells whether it is a .gltf. */
const MODEL_START = /^(glTF|(\xef\xbb\xbf)?\s*\{\s*("|$))/;
/** WebM, Ogg, and MP4 or QuickTime but for AVIF and HEIF. */
const VIDEO_START = /^(.E\xdf\xa3|OggS|.{4}(ftyp(?!avi|hei|mif)|moov|mdat|wide))/s;
/** Markup whose first element, after any declarations and comments, is `<svg>`. */
const SVG_START = /^[^<]*(<[?!][^<]*)*<svg[\s>]/;
/** Enough to tell a model or a video. */
const SIGNATURE_BYTES = 12;
/** Enough to get past the comments at the start of a text file. */
const TEXT_START_BYTES = 4096;
/** A video's first frame is usually within this many bytes. */
const FIRST_FRAME_BYTES = 1_000_000;

export async function openOther(
  url: string,
  crossOrigin: string,
  isUntried: boolean,
  signal: AbortSignal,
): Promise<Source> {
  const name = quoted(url);
  const credentials = credentialsFor(crossOrigin);
  // A plain <img> of this URL may have left a copy without CORS headers in the cache.
  const get = (cache: RequestCache): Promise<Response> => fetch(url, { cache, credentials, signal });
  const response = await (isUntried ? get('default').catch(() => get('reload')) : get('reload')).catch(
    () => {},
  );
  if (!response) return openUnfetched(url, crossOrigin, signal);
  if (!response.ok) {
    discard(response);
    throw new Failure('load', `${name} could not be loaded: HTTP ${response.status}. Check the URL.`);
  }

  const start = String.fromCharCode(...(await readStart(response.clone(), SIGNATURE_BYTES, name)));
  if (!start) throw new Failure('load', `${name} is an empty file. Upload it again.`);
  if (MODEL_START.test(start)) return modelSource(response, name, signal);
  if (!VIDEO_START.test(start)) return openPictureFile(await readAll(response, name), url, signal);

  discard(response);
  const video = await loadVideo(url, crossOrigin, signal);
  if (video) return videoSource(video, name, true, signal);
  // A video element gives the same error for a cut connection as for a bad file. A fetch tells them apart.
  const again = await get('reload').catch(() => Promise.reject(brokenOff(name)));
  await readStart(again, FIRST_FRAME_BYTES, name);
  throw new Failure(
    'unsupported',
    `${name} is a video that is damaged, or that this browser can't play. Use H.264 or VP9.`,
  );
}

async function openPictureFile(file: Blob, url: string, signal: AbortSignal): Promise<Source> {
  const start = await file.slice(0, TEXT_START_BYTES).text();
  const isSvg = SVG_START.test(start);
  // Browsers know every other picture by its bytes, but an SVG only by its type.
  const copy = URL.createObjectURL(isSvg ? new Blob([file], { type: 'image/svg+xml' }) : file);
  const image = await loadImage(copy, null, signal, url)
    .then((still) => still && animated(still, copy, 'anonymous', signal, url))
    .finally(() => URL.revokeObjectURL(copy));
  // Chromium lets a page read an SVG that has a <foreignObject> only from a data: URL.
  if (isSvg && image?.failure?.code === 'cors') {
    const inline = await loadImage(
      `data:image/svg+xml,${encodeURIComponent(await file.text())}`,
      null,
      signal,
      url,
    );
    const hint = "Remove it, or allow data: in the img-src of the page's Content-Security-Policy.";
    const failure = new Failure(
      'unsupported',
      `${quoted(url)} has a <foreignObject>, so it may not be read. ${hint}`,
    );
    return inline && !inline.failure ? inline : { ...image, failure };
  }
  if (image) return image;

  const name = `${quoted(url)} (${file.type || 'no type'})`;
  const hint = isSvg ? undefined : wrongFileHint(start);
  throw new Failure(
    'unsupported',
    hint
      ? `${name} is not a picture, video or glTF model: ${hint}`
      : `${name} is damaged, or is not a picture, video or glTF model that this browser can show. Export it again.`,
  );
}

/** CORS or the page's policy forbids fetching it, or it isn't there. An element may still show it. */
async function openUnfetched(url: string, crossOrigin: string, signal: AbortSignal): Promise<Source> {
  const image = await loadImage(url, null, signal);
  if (image) return image;
  const video = (await loadVideo(url, crossOrigin, signal)) ?? (await loadVideo(url, null, signal));
  if (video) return videoSource(video, quoted(url), true, signal);
  if (location.protocol === 'file:' && !/^(https?|data|blob):/i.test(url))
    throw new Failure('load', `${quoted(url)} could not be loaded. Check the URL. ${FILE_PAGE_HINT}`);
  throw new Failure(
    'load',
    `${quoted(url)} could not be loaded. Check the URL and the page's Content-Security-Policy; ` +
      'a model on another origin needs an Access-Control-Allow-Origin header.',
  );
}
