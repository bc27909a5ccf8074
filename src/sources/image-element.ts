// An <img> that the browser loads for the page. Its pixels are read from the element itself wherever that is allowed.
import { asFailure, Failure } from '../util/failure.js';
import { nextTask } from '../util/slices.js';
import { BY_CONTENT } from './chunks.js';
import { imageSource, type ImageOptions, naturalSize } from './image.js';
import { cachedFile, fetchFile } from './image-file.js';
import { loadImage, loadImageFromFile } from './load-image.js';
import { isReadable } from './picture.js';
import { type RequestOptions, requestOptions } from './response.js';
import type { Tried } from './sniff.js';
import { corsFailure, failedSource, nextEvent, once, quoted, type Source } from './source.js';
import { foreignObjectFailure } from './svg.js';

/** The event that reports a request as forbidden by the page's policy can come just after the request has failed. */
const VIOLATION_WAIT_MS = 50;

export async function openImageElement(
  image: HTMLImageElement,
  crossOrigin: string,
  signal: AbortSignal,
): Promise<Source> {
  // An empty `src` fires `error` too, but is only a lazy loader's placeholder.
  while (!image.complete || !(image.currentSrc || image.getAttribute('src')?.trim()))
    await nextEvent(image, ['load', 'error'], signal);
  const url = image.currentSrc || image.src;
  const { crossOrigin: ownCrossOrigin, referrerPolicy } = image;
  const request = requestOptions(ownCrossOrigin ?? crossOrigin, signal, referrerPolicy as ReferrerPolicy);
  const makePoster = once(() =>
    Object.assign(new Image(), { crossOrigin: ownCrossOrigin, referrerPolicy, src: url }),
  );
  // What follows may decode the picture, which is too much for the task of the update that asked for it.
  await nextTask();
  signal.throwIfAborted();
  const source =
    (await hasLoaded(image)) && (await openLoadedImage(image, { name: quoted(url), request, makePoster }));
  return source || openByContent(url, request, ownCrossOrigin === null ? 'plain-image' : 'cors-image');
}

/** For a URL that is no picture, or has failed to load as one. */
export async function openByContent(url: string, request: RequestOptions, tried: Tried): Promise<Source> {
  return (await BY_CONTENT.load()).openByContent(url, request, tried, imageSource);
}

/** An SVG with no size of its own may have no natural width, like an image that is broken. */
async function hasLoaded(image: HTMLImageElement): Promise<boolean> {
  return (
    image.naturalWidth > 0 ||
    image.decode().then(
      () => true,
      () => false,
    )
  );
}

/** Gives nothing for a file that is cut short. After any other failure, the source still has its poster. */
export async function openLoadedImage(
  image: HTMLImageElement,
  options: ImageOptions,
): Promise<Source | undefined> {
  const { makePoster = () => image } = options;
  const size = naturalSize(image);
  try {
    const source = await (isReadable(image) ? imageSource(image, options) : openReadableCopy(image, options));
    return source && { ...source, ...size, poster: makePoster };
  } catch (error) {
    return failedSource(asFailure(error, 'load'), makePoster, size);
  }
}

/** For an image that came from another origin without CORS, or an SVG that has a `<foreignObject>`. */
async function openReadableCopy(
  image: HTMLImageElement,
  { name, request }: ImageOptions,
): Promise<Source | undefined> {
  const url = image.currentSrc || image.src;
  const finished = new AbortController();
  const violation = fetchViolation(url, finished.signal);
  try {
    // The cache may hold the image's own response, which lacks CORS headers. `no-cache` asks the server again.
    const file =
      (await cachedFile(url, request)) ?? (await fetchFile(url, { ...request, cache: 'no-cache' }));
    let copy = file && (await loadImageFromFile(file, request));
    // A page's policy may allow the origin only in `img-src`, or may forbid blob: URLs.
    if (!copy && (file || (await Promise.race([violation, delay(VIOLATION_WAIT_MS)]))))
      copy = await loadImage(url, request.crossOrigin, request);
    if (!copy || !isReadable(copy))
      throw file?.start.includes('foreignObject') ? foreignObjectFailure(name) : corsFailure(name);
    const source = await imageSource(copy, { name, request, file });
    // Browsers run an SVG's animation only in an image that is rendered, which the copy is not.
    if (file?.isSvg && source?.live) throw animatedSvgFailure(name, file.start);
    return source;
  } finally {
    finished.abort();
  }
}

function animatedSvgFailure(name: string, markup: string): Failure {
  return markup.includes('foreignObject')
    ? new Failure(
        'unsupported',
        `${name} is animated and has a <foreignObject>, so it may not be read. Remove that element.`,
      )
    : new Failure(
        'cors',
        `${name} is an animated SVG from another origin. Use an <img> with the crossorigin attribute, or serve it from this origin.`,
      );
}

/** Resolves if the page's Content-Security-Policy forbids a fetch from this URL's origin. The error doesn't say so. */
function fetchViolation(url: string, signal: AbortSignal): Promise<true> {
  return new Promise((resolve) => {
    const listener = ({
      effectiveDirective,
      blockedURI,
      disposition,
    }: SecurityPolicyViolationEvent): void => {
      const isThisFetch = effectiveDirective === 'connect-src' && blockedURI.startsWith(new URL(url).origin);
      if (isThisFetch && disposition === 'enforce') resolve(true);
    };
    document.addEventListener('securitypolicyviolation', listener, { signal });
  });
}

function delay(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
