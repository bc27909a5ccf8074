// Loads the decoders of compressed meshes and textures, each on first use.
import { Chunk } from '../util/chunk.js';
import { DecoderFailure, type DecoderUrls } from './job.js';

const EMPTY_WASM_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
const decoderChunks: Partial<Record<keyof DecoderUrls, Chunk<unknown>>> = {};

export async function importDecoder<Module>(
  name: keyof DecoderUrls,
  urls: DecoderUrls,
  loadBundled: () => Promise<Module>,
): Promise<Module> {
  // WebAssembly is tested first, because each decoder fails with its own obscure error when a page forbids it.
  try {
    await WebAssembly.compile(new Uint8Array(EMPTY_WASM_MODULE));
  } catch {
    throw new DecoderFailure(
      'unsupported',
      `The model's ${name} compression needs WebAssembly, which this page refuses. Add 'wasm-unsafe-eval' ` +
        'to script-src in the Content Security Policy, or export the model uncompressed.',
    );
  }
  const url = urls[name];
  // Only the worker is given URLs. There, a decoder's file also leaves its exports in a global.
  const loadFrom = async (file: string): Promise<Module> => {
    await import(/* @vite-ignore */ /* webpackIgnore: true */ file);
    return Reflect.get(globalThis, `${name}Exports`);
  };
  const load = url ? () => loadFrom(url) : loadBundled;
  const chunk = (decoderChunks[name] ??= new Chunk(`The ${name} decoder`, load)) as Chunk<Module>;
  return chunk
    .load()
    .catch(({ code, message }) =>
      Promise.reject(Object.assign(new DecoderFailure(code, message), { chunk })),
    );
}
