// The Basis Universal transcoder, for KTX2 textures. As with Draco, the build puts both of its files inside this chunk.
// @ts-expect-error The script has no typings. scripts/basis-transcoder.mjs gives it this export.
import createModule from 'three/examples/jsm/libs/basis/basis_transcoder.js';
import wasmDataUrl from 'three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline';

/** Gives the RGBA pixels of one mipmap level of a KTX2 file, or `undefined` if its data is damaged. */
export type Transcode = (file: Uint8Array, level: number) => Uint8Array<ArrayBuffer> | undefined;

/** This is the transcoder's number for uncompressed RGBA. */
const RGBA32 = 13;

/** Creates a new transcoder each time, because its WebAssembly memory never shrinks. */
export async function createTranscoder(): Promise<Transcode> {
  // Draco's chunk does the same. A shared function would be a file of its own, and a chunk must stand alone.
  const text = atob(wasmDataUrl.slice(wasmDataUrl.indexOf(',') + 1));
  const wasmBinary = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const basis = await createModule({ wasmBinary });
  basis.initializeBasis();
  return (file, level) => {
    const texture = new basis.KTX2File(file);
    try {
      if (!texture.isValid() || !texture.startTranscoding()) return undefined;
      const pixels = new Uint8Array(texture.getImageTranscodedSizeInBytes(level, 0, 0, RGBA32));
      return texture.transcodeImage(pixels, level, 0, 0, RGBA32, 0, -1, -1) ? pixels : undefined;
    } finally {
      texture.close();
      texture.delete();
    }
  };
}

// Parcel drops the exports of a file that it copies for the worker, so the worker finds them here. See decoders.ts.
if ('WorkerGlobalScope' in globalThis) Object.assign(globalThis, { KTX2Exports: { createTranscoder } });
