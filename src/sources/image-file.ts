// The file behind an <img>. Only its bytes tell whether a picture is animated, and only they can go to a worker.
import { discard, type RequestOptions } from './response.js';

/** What precedes a PNG's pixels, such as a colour profile, fits in this many bytes. */
const START_BYTES = 65_536;
/** Markup whose first element, after any declarations and comments, is `<svg>`. */
const SVG_START = /^[^<]*(<[?!][^<]*)*<svg[\s>]/;
/** The name may be in a query, as in `/_next/image?url=a.gif` or `?format=gif`. */
const ANIMATION_URL = /[.=](gif|apng)\b/i;
/** A GIF may have more frames. An animated WebP has the chunk `ANIM`, and an animated PNG has `acTL` before its pixels. */
const SIGNATURES: [type: string, signature: RegExp][] = [
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBPVP8X.*ANIM/s],
  ['image/png', /^.PNG((?!IDAT).)*acTL/s],
];

export interface ImageFile {
  blob: Blob;
  /** The first bytes of the file, one character each. For an SVG, all of them. */
  start: string;
  isSvg: boolean;
}

export async function imageFileOf(blob: Blob): Promise<ImageFile> {
  const read = async (part: Blob): Promise<string> =>
    new TextDecoder('latin1').decode(await part.arrayBuffer());
  const start = await read(blob.slice(0, START_BYTES));
  const isSvg = blob.type.startsWith('image/svg') || SVG_START.test(start);
  return { blob, isSvg, start: isSvg && blob.size > START_BYTES ? await read(blob) : start };
}

/** The media type of a file that may be animated. For any other file, it gives nothing. */
export function animationTypeOf({ start }: ImageFile): string | undefined {
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

/** The type of an image that has loaded, as `gif` or `svg`, from the browser's record of it or else from its URL. */
export function likelyFormat(url: string): string {
  if (url.startsWith('data:')) return /^data:image\/(\w+)/i.exec(url)?.[1].toLowerCase() ?? '';
  const entries = performance.getEntriesByName(url) as { contentType?: string }[];
  const [, format = ''] =
    /^image\/(\w+)/.exec(entries[0]?.contentType ?? '') ?? /^[^?#]*\.(\w+)($|[?#])/.exec(url) ?? [];
  return format.toLowerCase().replace('jpg', 'jpeg');
}

/** Gives nothing if the request fails, or the browser or the page's policy forbids it. */
export async function fetchFile(url: string, init: RequestInit): Promise<ImageFile | undefined> {
  try {
    const response = await fetch(url, init);
    if (response.ok) return await imageFileOf(await response.blob());
    discard(response);
  } catch {
    init.signal?.throwIfAborted();
  }
}

/** The file, if it can be had without the network. Browsers open their cache only for the page's own origin. */
export async function cachedFile(url: string, request: RequestOptions): Promise<ImageFile | undefined> {
  if (url.startsWith('data:')) return fileInDataUrl(url);
  if (url.startsWith('blob:')) return fetchFile(url, request);
  if (isSameOrigin(url)) return fetchFile(url, { ...request, cache: 'only-if-cached', mode: 'same-origin' });
}

/**
 * The file of an image whose pixels the page may read. One from the page's own origin is downloaded a second time
 * only if it is likely to be animated. For another origin, there is no way to ask the cache alone.
 */
export async function fileOfReadableImage(
  url: string,
  request: RequestOptions,
): Promise<ImageFile | undefined> {
  const cached = await cachedFile(url, request);
  if (cached || !/^https?:/.test(url)) return cached;
  if (!isSameOrigin(url) || ANIMATION_URL.test(url) || ['gif', 'apng'].includes(likelyFormat(url)))
    return fetchFile(url, { ...request, cache: 'force-cache' });
}

function isSameOrigin(url: string): boolean {
  return new URL(url).origin === window.origin;
}

/** It is decoded here, because a strict Content-Security-Policy forbids and reports a fetch of a `data:` URL. */
function fileInDataUrl(url: string): ImageFile {
  const [, type, body] = /^data:([^,]*),([^#]*)/.exec(url)!;
  const unescaped = body.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  const text = /;\s*base64\s*$/i.test(type) ? atob(unescaped) : unescaped;
  const isSvg = /^image\/svg/i.test(type);
  return {
    isSvg,
    start: isSvg ? text : text.slice(0, START_BYTES),
    // Most such pictures are small and still, and are never asked for this.
    get blob() {
      const bytes = new Uint8Array(text.length);
      for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
      return new Blob([bytes]);
    },
  };
}
