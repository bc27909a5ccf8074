// Generates the KTX2 textures that the tests read, and a model that has one.
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMeshQuantization, KHRTextureBasisu } from '@gltf-transform/extensions';
import { encodeToKTX2 } from 'ktx2-encoder';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';

const TEST_FILES = new URL('../test/models/files/', import.meta.url);
/** These are red, green, blue and yellow, in reading order. */
const QUARTERS = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00];

/** @param {number} side @param {object} options @param {number} topAlpha The alpha of the upper half. */
function quarters(side, options, topAlpha = 255) {
  const data = Buffer.alloc(4 * side * side);
  for (let pixel = 0; pixel < side * side; pixel++) {
    const [isRight, isLower] = [pixel % side >= side / 2, pixel >= (side * side) / 2];
    data.writeUInt32BE(QUARTERS[2 * isLower + isRight] * 256 + (isLower ? 255 : topAlpha), 4 * pixel);
  }
  return encodeToKTX2(data, { ...options, imageDecoder: async () => ({ data, width: side, height: side }) });
}

const files = {
  etc1s: await quarters(64, { isUASTC: false }),
  'etc1s-alpha': await quarters(64, { isUASTC: false }, 0),
  'etc1s-large': await quarters(2560, { isUASTC: false, compressionLevel: 0 }),
  'uastc-zstd': await quarters(64, { isUASTC: true }),
  'uastc-alpha': await quarters(60, { isUASTC: true, needSupercompression: false, generateMipmap: false }, 0),
};
for (const [name, bytes] of Object.entries(files))
  await writeFile(new URL(`${name}.ktx2`, TEST_FILES), bytes);

// Optimisers compress the meshes too, so the model is the ball that has meshopt.
await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);
const io = new NodeIO()
  .registerExtensions([EXTMeshoptCompression, KHRMeshQuantization, KHRTextureBasisu])
  .registerDependencies({ 'meshopt.decoder': MeshoptDecoder, 'meshopt.encoder': MeshoptEncoder });
const ball = await io.read(fileURLToPath(new URL('ball-meshopt.glb', TEST_FILES)));
ball.createExtension(KHRTextureBasisu).setRequired(true);
const texture = ball.createTexture('quarters').setMimeType('image/ktx2').setImage(files.etc1s);
for (const primitive of ball.getRoot().listMeshes()[0].listPrimitives()) {
  const position = primitive.getAttribute('POSITION');
  const uvs = Array.from({ length: position.getCount() }, (_, vertex) => {
    const [x, y] = position.getElement(vertex, []);
    return [0.5 + 0.45 * x, 0.5 - 0.45 * y];
  });
  primitive
    .setAttribute('COLOR_0', null)
    .setAttribute(
      'TEXCOORD_0',
      position.clone().setType('VEC2').setNormalized(false).setArray(new Float32Array(uvs.flat())),
    )
    .setMaterial(ball.createMaterial().setBaseColorTexture(texture));
}
await writeFile(new URL('ball-ktx2.glb', TEST_FILES), await io.writeBinary(ball));
