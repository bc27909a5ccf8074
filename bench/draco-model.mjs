import { NodeIO } from '@gltf-transform/core';
import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { torusModel } from './torus.ts';

/** A compressed `.glb`. The page can't make one, as the encoder is built for Node. @param {number} triangles */
export async function dracoTorus(triangles) {
  const io = new NodeIO()
    .registerExtensions([KHRDracoMeshCompression])
    .registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
  const model = await io.readBinary(new Uint8Array(await torusModel(triangles).arrayBuffer()));
  model.createExtension(KHRDracoMeshCompression).setRequired(true);
  return io.writeBinary(model);
}
