import { type Accessor, type GLTF, type JSONDocument, Logger, type Mesh, WebIO } from '@gltf-transform/core';
import {
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { Failure } from '../util/failure.js';
import { Chunk } from '../util/chunk.js';
import { DecoderFailure, type DecoderUrls } from './job.js';

const EXTENSIONS = [
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
];
/** parts.ts reads these. */
const NODE_EXTENSIONS = ['EXT_mesh_gpu_instancing', 'KHR_node_visibility'];
/** These change neither shape nor base colour, so a file that requires one can do without it here. */
const IGNORABLE = /^(KHR|EXT)_(materials|lights|animation|xmp)/;
const EMPTY_WASM_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];
const decoderChunks: Partial<Record<keyof DecoderUrls, Chunk<unknown>>> = {};

/** A decoded glTF file. The meshes and accessors have the same indices as in `json`. */
export interface Scene {
  json: GLTF.IGLTF;
  meshes: Mesh[];
  accessors: Accessor[];
}

export function checkExtensions({ extensionsRequired = [] }: GLTF.IGLTF): void {
  for (const name of extensionsRequired) {
    if (IGNORABLE.test(name) || NODE_EXTENSIONS.includes(name)) continue;
    if (EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name)) continue;
    const advice = name === 'KHR_texture_basisu' ? 'with PNG, JPEG or WebP textures, not KTX2' : 'without it';
    throw new Failure('unsupported', `The model needs the glTF extension ${name}. Export it ${advice}.`);
  }
}

/** Decodes a file, with the decoders that it needs. */
export async function readScene({ json, resources }: JSONDocument, urls: DecoderUrls = {}): Promise<Scene> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  if (json.extensionsUsed?.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await importDecoder('meshopt', urls, () => import('./meshopt_decoder.js'));
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  if (json.extensionsUsed?.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const { createDracoDecoder } = await importDecoder('Draco', urls, () => import('./draco.js'));
    io.registerDependencies({ 'draco3d.decoder': await createDracoDecoder() });
  }
  // The nodes are hidden from the library, which would build them all in one task. That takes seconds for a large
  // model.
  const unused = {
    extensionsRequired: [],
    nodes: [],
    scenes: [],
    scene: undefined,
    skins: [],
    animations: [],
  };
  const root = (await io.readJSON({ json: { ...json, ...unused }, resources })).getRoot();
  return { json, meshes: root.listMeshes(), accessors: root.listAccessors() };
}

async function importDecoder<Module>(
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
