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
import { importDecoder } from './decoders.js';
import type { DecoderUrls } from './job.js';

const EXTENSIONS = [
  EXTMeshoptCompression,
  EXTTextureAVIF,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureTransform,
];
/** parts.ts and file.ts read these. */
const OWN_EXTENSIONS = ['EXT_mesh_gpu_instancing', 'KHR_node_visibility', 'KHR_texture_basisu'];
/** These change neither shape nor base colour, so a file that requires one can do without it here. */
const IGNORABLE = /^(KHR|EXT)_(materials|lights|animation|xmp)/;

/** A decoded glTF file. The meshes and accessors have the same indices as in `json`. */
export interface Scene {
  json: GLTF.IGLTF;
  meshes: Mesh[];
  accessors: Accessor[];
}

export function checkExtensions({ extensionsRequired = [] }: GLTF.IGLTF): void {
  for (const name of extensionsRequired) {
    if (IGNORABLE.test(name) || OWN_EXTENSIONS.includes(name)) continue;
    if (EXTENSIONS.some(({ EXTENSION_NAME }) => EXTENSION_NAME === name)) continue;
    throw new Failure('unsupported', `The model needs the glTF extension ${name}. Export it without it.`);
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
