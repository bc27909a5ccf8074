const [FLOAT, UNSIGNED_INT] = [5126, 5125];
const [GLB_MAGIC, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 0x4e4f534a, 0x004e4942];
const TUBE_RADIUS = 0.4;

/** Packed by hand: a glTF writer would be a larger download than the rest of the bench's own code. */
function packGlb(gltf: object, arrays: ArrayBufferView<ArrayBuffer>[]): Blob {
  let byteLength = 0;
  const bufferViews = arrays.map((array) => {
    const byteOffset = byteLength;
    byteLength += array.byteLength;
    return { buffer: 0, byteOffset, byteLength: array.byteLength };
  });
  const text = JSON.stringify({ asset: { version: '2.0' }, buffers: [{ byteLength }], bufferViews, ...gltf });
  const json = text.padEnd(Math.ceil(text.length / 4) * 4);
  const head = Uint32Array.of(GLB_MAGIC, 2, 28 + json.length + byteLength, json.length, JSON_CHUNK);
  return new Blob([head, json, Uint32Array.of(byteLength, BINARY_CHUNK), ...arrays], {
    type: 'model/gltf-binary',
  });
}

/** A `.glb` with vertex colours: a square of rings, each of about this many triangles. */
export function torusModel(triangles: number, rings = 1): Blob {
  const side = Math.round(Math.sqrt(triangles / 2));
  const positions = new Float32Array(side * side * 3);
  const colors = new Float32Array(side * side * 3);
  const indices = new Uint32Array(side * side * 6);
  const at = (u: number, v: number): number => (u % side) * side + (v % side);
  for (let u = 0; u < side; u++) {
    for (let v = 0; v < side; v++) {
      const [round, tube] = [(2 * Math.PI * u) / side, (2 * Math.PI * v) / side];
      const radius = 1 + TUBE_RADIUS * Math.cos(tube);
      positions.set(
        [radius * Math.cos(round), radius * Math.sin(round), TUBE_RADIUS * Math.sin(tube)],
        at(u, v) * 3,
      );
      colors.set([u / side, v / side, 0.5], at(u, v) * 3);
      const [corner, opposite] = [at(u, v), at(u + 1, v + 1)];
      indices.set([corner, at(u + 1, v), opposite, corner, opposite, at(u, v + 1)], corner * 6);
    }
  }

  const max = [1 + TUBE_RADIUS, 1 + TUBE_RADIUS, TUBE_RADIUS];
  const vectors = { componentType: FLOAT, type: 'VEC3', count: side * side };
  const across = Math.ceil(Math.sqrt(rings));
  const nodes = Array.from({ length: rings }, (_, ring) => ({
    mesh: 0,
    translation: [3 * (ring % across), 3 * Math.floor(ring / across), 0],
  }));
  const gltf = {
    scene: 0,
    scenes: [{ nodes: [...nodes.keys()] }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0, COLOR_0: 1 }, indices: 2 }] }],
    accessors: [
      { bufferView: 0, ...vectors, min: max.map((reach) => -reach), max },
      { bufferView: 1, ...vectors },
      { bufferView: 2, componentType: UNSIGNED_INT, type: 'SCALAR', count: indices.length },
    ],
  };
  return packGlb(gltf, [positions, colors, indices]);
}
