// The build puts both files inside this chunk, so a page's bundler has no asset to find and no request is made.
import wasmDataUrl from 'draco3dgltf/draco_decoder_gltf.wasm?url&inline';
// @ts-expect-error The package has no typings.
import createModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

/** Creates a new decoder each time, because a decoder's WebAssembly memory never shrinks. */
export function createDracoDecoder(): Promise<unknown> {
  // `fetch` would do this, but a strict Content Security Policy refuses it a data URL.
  const text = atob(wasmDataUrl.slice(wasmDataUrl.indexOf(',') + 1));
  const wasmBinary = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return createModule({ wasmBinary });
}

// Parcel drops the exports of a file that it copies for the worker, so the worker finds them here. See decoders.ts.
if ('WorkerGlobalScope' in globalThis) Object.assign(globalThis, { DracoExports: { createDracoDecoder } });
