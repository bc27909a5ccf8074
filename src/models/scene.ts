import { GLB_BUFFER, type JSONDocument, Logger, type Scene, WebIO } from '@gltf-transform/core';
import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { Failure } from '../util/failure.js';
import { importChunk } from '../util/import-chunk.js';
import { rootNodes } from './inspect.js';

const EXTENSIONS = [
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRNodeVisibility,
  KHRTextureTransform,
];
/** These change neither shape nor base colour, so a file that requires one can do without it here. */
const IGNORABLE = /^(KHR|EXT)_(materials|lights|animation|xmp)/;
const EMPTY_WASM_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

/** Decodes the scene that a file shows, with the decoders that it needs. */
export async function readScene({ json, resources }: JSONDocument): Promise<Scene> {
  const extensionsRequired = json.extensionsRequired?.filter((name) => !IGNORABLE.test(name));
  extensionsRequired?.forEach(checkExtension);
  checkSelfContained({ json, resources });

  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(EXTENSIONS);
  if (json.extensionsUsed?.includes(EXTMeshoptCompression.EXTENSION_NAME)) {
    const { MeshoptDecoder } = await importDecoder('meshopt', () => import('meshoptimizer/decoder'));
    await MeshoptDecoder.ready;
    io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
  }
  if (json.extensionsUsed?.includes(KHRDracoMeshCompression.EXTENSION_NAME)) {
    const { createDracoDecoder } = await importDecoder('Draco', () => import('./draco.js'));
    io.registerDependencies({ 'draco3d.decoder': await createDracoDecoder() });
  }
  const scenes = [{ nodes: rootNodes(json) }];
  const still = { ...json, extensionsRequired, scenes, scene: 0, animations: [] };
  return (await io.readJSON({ json: still, resources })).getRoot().listScenes()[0];
}

function checkExtension(name: string): void {
  if (EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name)) return;
  const mend = name === 'KHR_texture_basisu' ? 'with PNG, JPEG or WebP textures, not KTX2' : 'without it';
  throw new Failure('unsupported', `The model needs the glTF extension ${name}. Export it ${mend}.`);
}

function checkSelfContained({ json, resources }: JSONDocument): void {
  const { buffers = [], bufferViews = [], images = [] } = json;
  // What meshopt unpacks may name a buffer that exists nowhere.
  const storedViews = bufferViews.filter(({ extensions }) => !extensions?.EXT_meshopt_compression);
  for (const { uri } of [...storedViews.map(({ buffer }) => buffers[buffer]), ...images]) {
    if (uri && !uri.startsWith('data:')) {
      throw new Failure(
        'unsupported',
        `The model refers to another file, "${uri}". Export it as one .glb with everything embedded.`,
      );
    }
  }
  for (const { buffer, byteOffset = 0, byteLength } of storedViews) {
    if (!buffers[buffer].uri && byteOffset + byteLength > (resources[GLB_BUFFER]?.length ?? 0)) {
      throw new RangeError('part of its data is missing');
    }
  }
}

async function importDecoder<Module>(name: string, load: () => Promise<Module>): Promise<Module> {
  // Asked first, as each decoder fails in its own obscure way.
  try {
    await WebAssembly.compile(new Uint8Array(EMPTY_WASM_MODULE));
  } catch {
    throw new Failure(
      'unsupported',
      `The model's ${name} compression needs WebAssembly, which this page refuses. Add 'wasm-unsafe-eval' ` +
        'to script-src in the Content Security Policy, or export the model uncompressed.',
    );
  }
  return importChunk({ name: name.toLowerCase(), title: `The ${name} decoder`, load });
}
