// An image doesn't tell whether it moves, so the start of its file is read again, from the cache as a rule.
import { discard, readStart } from './response.js';

/** What precedes a PNG's pixels, such as a colour profile, fits in this many bytes. */
const START_BYTES = 65_536;
const NEVER_ANIMATED = /^data:image\/(jpeg|svg|avif)|^[^?#]*\.(jpe?g|svg|avif)($|[?#])/i;
/** A GIF may have more frames. A WebP then has the chunk `ANIM`, and a PNG has `acTL` before its pixels. */
const SIGNS: [type: string, sign: RegExp][] = [
  ['image/gif', /^GIF8/],
  ['image/webp', /^RIFF.{4}WEBPVP8X.*ANIM/s],
  ['image/png', /^.PNG((?!IDAT).)*acTL/s],
];

function typeOf(start: string): string | undefined {
  return SIGNS.find(([, sign]) => sign.test(start))?.[0];
}

/** Gives the file of a picture that may be animated, with its true type; for any other, nothing. */
export async function fetchAnimation(
  url: string,
  credentials: RequestCredentials,
  signal: AbortSignal,
): Promise<ImageDecoderInit | undefined> {
  if (NEVER_ANIMATED.test(url)) return undefined;
  // A strict policy reports each fetch of a data URL, and most of them hold a still picture.
  const [, base64] = /^data:[^,]*;base64,(.*)/i.exec(url.slice(0, START_BYTES)) ?? [];
  if (base64 && !typeOf(atob(base64.slice(0, base64.length & ~3)))) return undefined;

  const response = await fetch(url, { cache: 'force-cache', credentials, signal });
  const start = await readStart(response.clone(), START_BYTES, url);
  const type = typeOf(new TextDecoder('latin1').decode(start));
  if (type) return { type, data: await response.arrayBuffer() };
  discard(response);
}
