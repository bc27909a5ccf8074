// Reading a response's body. `name` is what messages call the file.
import { Failure } from '../util/failure.js';

export function credentialsFor(crossOrigin: string): RequestCredentials {
  return crossOrigin === 'use-credentials' ? 'include' : 'same-origin';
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
  // This is not awaited: for a clone, it settles only when the original is done with too.
  reader.cancel().catch(() => {});
  return start.subarray(0, filled);
}
