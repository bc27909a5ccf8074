// Opens a URL that didn't load as a picture. It may be a model, a video, or a picture whose cached copy lacks CORS
// headers. If it is none of these, the error names the true cause.
import { Failure } from '../util/failure.js';
import { wrongFileHint } from '../util/wrong-file.js';
import { MOVING } from './chunks.js';
import type { imageSource } from './image.js';
import { imageFileOf } from './image-file.js';
import { loadImage, loadImageFromFile } from './load-image.js';
import { modelSource } from './model.js';
import { brokenOff, discard, readAll, readStart, type RequestOptions } from './response.js';
import { FILE_PAGE_HINT, quoted, type Source } from './source.js';
import { foreignObjectFailure } from './svg.js';

/** A .glb, or any JSON object: only the whole of it tells whether it is a .gltf. */
const MODEL_START = /^(glTF|(\xef\xbb\xbf)?\s*\{\s*("|$))/;
/** WebM, Ogg, and MP4 or QuickTime but for AVIF and HEIF. */
const VIDEO_START = /^(.E\xdf\xa3|OggS|.{4}(ftyp(?!avi|hei|mif)|moov|mdat|wide))/s;
/** Enough to tell a model or a video. */
const SIGNATURE_BYTES = 12;
/** Enough to get past the comments at the start of a text file. */
const TEXT_START_BYTES = 4096;
/** A video's first frame is usually within this many bytes. */
const FIRST_FRAME_BYTES = 1_000_000;

/** How the URL has failed to load so far: in an `<img>` with or without `crossorigin`, or not at all. */
export type Tried = 'plain-image' | 'cors-image' | 'nothing';
/** The caller hands this in, because a second copy of it in this chunk would start a second worker. */
type OpenImage = typeof imageSource;

export async function openByContent(
  url: string,
  request: RequestOptions,
  tried: Tried,
  openImage: OpenImage,
): Promise<Source> {
  const name = quoted(url);
  const { crossOrigin, signal } = request;
  // A plain <img> of this URL may have left a copy without CORS headers in the cache.
  const get = (cache: RequestCache): Promise<Response> => fetch(url, { ...request, cache });
  const fetching = tried === 'nothing' ? get('default').catch(() => get('reload')) : get('reload');
  const response = await fetching.catch(() => {});
  if (!response) return openWithoutFetch(url, request, tried, openImage);
  if (!response.ok) {
    discard(response);
    throw new Failure('load', `${name} could not be loaded: HTTP ${response.status}. Check the URL.`);
  }

  const start = String.fromCharCode(...(await readStart(response.clone(), SIGNATURE_BYTES, name)));
  if (!start) throw new Failure('load', `${name} is an empty file. Upload it again.`);
  if (MODEL_START.test(start)) return modelSource(response, name, signal);
  if (!VIDEO_START.test(start))
    return openPictureFile(await readAll(response, name), url, request, openImage);

  discard(response);
  const { loadVideo, videoSource } = await MOVING.load();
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

async function openPictureFile(
  blob: Blob,
  url: string,
  request: RequestOptions,
  openImage: OpenImage,
): Promise<Source> {
  const file = await imageFileOf(blob);
  const image = await loadImageFromFile(file, request);
  const source = image && (await openImage(image, { name: quoted(url), request, file }));
  if (source?.failure?.code === 'cors') return { ...source, failure: foreignObjectFailure(quoted(url)) };
  if (source) return source;

  const name = `${quoted(url)} (${blob.type || 'no type'})`;
  const hint = file.isSvg ? undefined : wrongFileHint(await blob.slice(0, TEXT_START_BYTES).text());
  throw new Failure(
    'unsupported',
    hint
      ? `${name} is not a picture, video or glTF model: ${hint}`
      : `${name} is damaged, or is not a picture, video or glTF model that this browser can show. Export it again.`,
  );
}

/** CORS or the page's policy forbids fetching it, or it isn't there. An element may still show it. */
async function openWithoutFetch(
  url: string,
  request: RequestOptions,
  tried: Tried,
  openImage: OpenImage,
): Promise<Source> {
  const { crossOrigin, referrerPolicy, signal } = request;
  const image = tried === 'plain-image' ? undefined : await loadImage(url, null, request);
  const source = image && (await openImage(image, { name: quoted(url), request }));
  if (source) return source;
  const { loadVideo, videoSource } = await MOVING.load();
  // A <video> can't follow a referrer policy, so it is not tried for an image that has one.
  const video =
    !referrerPolicy && ((await loadVideo(url, crossOrigin, signal)) ?? (await loadVideo(url, null, signal)));
  if (video) return videoSource(video, quoted(url), true, signal);
  if (location.protocol === 'file:' && !/^(https?|data|blob):/i.test(url))
    throw new Failure('load', `${quoted(url)} could not be loaded. Check the URL. ${FILE_PAGE_HINT}`);
  throw new Failure(
    'load',
    `${quoted(url)} could not be loaded. Check the URL and the page's Content-Security-Policy; ` +
      'a model on another origin needs an Access-Control-Allow-Origin header.',
  );
}
