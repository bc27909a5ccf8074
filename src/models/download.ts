// Downloads a model's files. This runs on the page and not in the worker, so that the page's Content Security Policy
// applies.
import { Failure } from '../util/failure.js';
import { excess } from '../util/limits.js';
import { wrongFileHint } from '../util/wrong-file.js';
import { timeSlices } from '../util/slices.js';

const MAX_BYTES = 100_000_000;
const MAX_SIDE_FILES = 1000;
export const HEADER_BYTES = 12;

/** A separate buffer or image file that a model refers to. */
export interface SideFile {
  uri: string;
  /** The fewest bytes that it can have. */
  byteLength: number;
}

/** Reads a .glb or a .gltf. Stops at the first sign that it can't be used. */
export async function download(response: Response, signal: AbortSignal): Promise<Blob> {
  const header: number[] = [];
  let received = 0;
  let length: number | undefined;
  const file = await blobOf(piecesOf(response, 'the model', signal), (piece) => {
    checkSize((received += piece.length));
    header.push(...piece.subarray(0, HEADER_BYTES - header.length));
    if (header.length === HEADER_BYTES) length ??= statedLength(header);
    return !!length && received >= length;
  });
  length ??= statedLength(header);
  if (received < length) throw cutShort(`${received} of ${length} bytes`);
  return file.slice(0, length || undefined);
}

/**
 * Fetches all the side files at once, and aborts the rest if one fails. They count toward the limit on the model's
 * size.
 */
export async function downloadSideFiles(
  files: SideFile[],
  model: { url: string; size: number },
  signal: AbortSignal,
): Promise<Blob[]> {
  const over = excess(files.length, MAX_SIDE_FILES, 'side files');
  if (over) throw new Failure('limit', `The model has ${over}. Export it as one .glb.`);
  signal.throwIfAborted();
  const downloads = new AbortController();
  signal.addEventListener('abort', () => downloads.abort(), { signal: downloads.signal });
  let received = model.size;
  const count = (bytes: number): void => checkSize((received += bytes));
  try {
    return await Promise.all(files.map((file) => downloadSideFile(file, model.url, count, downloads.signal)));
  } finally {
    downloads.abort();
  }
}

async function downloadSideFile(
  { uri, byteLength }: SideFile,
  base: string,
  count: (bytes: number) => void,
  signal: AbortSignal,
): Promise<Blob> {
  const name = `the side file "${uri}"`;
  const response = await fetch(sideFileUrl(uri, base), { signal }).catch(() => {
    throw new Failure(
      'load',
      `There was no answer for ${name}. Check that it is there, its CORS headers and the page's connect-src.`,
    );
  });
  // Many servers answer for a missing file with the site's own page.
  if (response.ok && response.headers.get('Content-Type')?.startsWith('text/html'))
    throw new Failure('load', `The server sent a web page for ${name}. Upload it with the model.`);
  const file = await blobOf(piecesOf(response, name, signal), (piece) => count(piece.length));
  if (file.size >= byteLength) return file;
  const hint = wrongFileHint(await file.slice(0, HEADER_BYTES).text()) ?? 'upload it again.';
  throw new Failure('load', `There are only ${file.size} of ${byteLength} bytes in ${name}: ${hint}`);
}

function sideFileUrl(uri: string, base: string): URL {
  try {
    return new URL(uri, base || undefined);
  } catch {
    throw new Failure(
      'unsupported',
      `The model refers to another file, "${uri}", but has no folder to find it in. ` +
        'Serve both from one folder, or export it as one .glb.',
    );
  }
}

/**
 * Collects the chunks of a download into a blob. `inspect` sees each chunk, and may throw, or return true to stop after
 * it. The chunks go through a stream, which the browser gathers in the background. `new Blob` would block the page
 * while it copied them.
 */
async function blobOf(
  pieces: AsyncIterable<Uint8Array<ArrayBuffer>>,
  inspect: (piece: Uint8Array) => boolean | void,
): Promise<Blob> {
  const { readable, writable } = new TransformStream();
  const writer = writable.getWriter();
  const feed = async (): Promise<void> => {
    for await (const piece of pieces) {
      const isLast = inspect(piece);
      await writer.write(piece);
      if (isLast) break;
    }
  };
  // A stream that ended in an error would lose its cause, so it is closed in any case.
  const [blob] = await Promise.all([new Response(readable).blob(), feed().finally(() => writer.close())]);
  return blob;
}

/** Yields the chunks of a response's body. Leaving the loop over them cancels the download. */
async function* piecesOf(
  response: Response,
  name: string,
  signal: AbortSignal,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const reader = (response.body ?? new Blob().stream()).getReader();
  const yieldIfDue = timeSlices(signal);
  const stop = (): void => void reader.cancel().catch(() => {});
  signal.addEventListener('abort', stop);
  try {
    if (!response.ok)
      throw new Failure('load', `The server answered ${response.status} for ${name}. Check its address.`);
    checkSize(Number(response.headers.get('Content-Length')));
    for (;;) {
      await yieldIfDue();
      const { done, value } = await reader.read().catch(() => {
        throw new Failure('load', `The download of ${name} broke off. Check the connection and the server.`);
      });
      if (done) return;
      yield value;
    }
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
  }
}

/** Returns the file length that a .glb header states, or 0 for a .gltf file, which states none. */
function statedLength(header: number[]): number {
  if (!header.length) throw new Failure('load', "The model's file is empty. Upload it again.");
  const bytes = new Uint8Array(header);
  const text = new TextDecoder().decode(bytes);
  if (/^\s*\{/.test(text)) return 0;
  if (!text.startsWith('glTF')) {
    const hint = wrongFileHint(text) ?? 'export it as glTF.';
    throw new Failure('unsupported', `The model is not a .glb or .gltf file: ${hint}`);
  }
  if (header.length < HEADER_BYTES) throw cutShort(`${header.length} bytes`);
  const [, version, length] = new Uint32Array(bytes.buffer);
  checkVersion(version);
  checkSize(length);
  return length;
}

export function checkVersion(version: number): void {
  if (version !== 2) throw new Failure('unsupported', `The model is glTF ${version}. Export it as glTF 2.0.`);
}

function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) {
    throw new Failure(
      'limit',
      `The model is ${Math.ceil(bytes / 1e6)} MB or more, over the limit of ${MAX_BYTES / 1e6} MB. ` +
        'Simplify its meshes or shrink its textures.',
    );
  }
}

export function cutShort(received: string): Failure {
  return new Failure('load', `The model's file is cut short (${received}). Upload it again.`);
}
