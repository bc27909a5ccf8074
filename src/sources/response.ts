// Making a request and reading its response. `name` is what messages call the file.
import { Failure } from '../util/failure.js';

function credentialsFor(crossOrigin: string): RequestCredentials {
  return crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
}

/** What every request for one source is made with. It can be passed to `fetch`. */
export interface RequestOptions {
  crossOrigin: string;
  credentials: RequestCredentials;
  referrerPolicy: ReferrerPolicy;
  signal: AbortSignal;
}

export function requestOptions(
  crossOrigin: string,
  signal: AbortSignal,
  referrerPolicy: ReferrerPolicy = '',
): RequestOptions {
  return { crossOrigin, credentials: credentialsFor(crossOrigin), referrerPolicy, signal };
}

export function brokenOff(name: string): Failure {
  return new Failure(
    'load',
    `${name} could not be loaded: the download broke off. Check the connection and the server.`,
  );
}

/** Ends the download of a body that won't be read. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {});
}

export function readAll(response: Response, name: string): Promise<Blob> {
  return response.blob().catch(() => Promise.reject(brokenOff(name)));
}

/** Gives the first `length` bytes, however the network splits them, or all of a shorter file. Drops the rest. */
export async function readStart(response: Response, length: number, name: string): Promise<Uint8Array> {
  const reader = (response.body ?? new Blob().stream()).getReader();
  const start = new Uint8Array(length);
  let filled = 0;
  while (filled < length) {
    const { done, value } = await reader.read().catch(() => Promise.reject(brokenOff(name)));
    if (done) break;
    const piece = value.subarray(0, length - filled);
    start.set(piece, filled);
    filled += piece.length;
  }
  // This is not awaited, because for a clone it settles only once the original has been read or cancelled too.
  reader.cancel().catch(() => {});
  return start.subarray(0, filled);
}
