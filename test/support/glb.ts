/** Small .glb files for tests, written without the library that reads them. */

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const padding = (length, byte) => new Uint8Array(-length & 3).fill(byte);

/** Collects data. Edit `json` freely, then call `toBlob`. By default one node shows mesh 0. */
export class Glb {
  json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [],
    materials: [],
    accessors: [],
    bufferViews: [],
  };
  #data = [];
  #length = 0;

  view(array, extra = {}) {
    const { byteLength } = array;
    const pad = padding(byteLength, 0);
    this.json.bufferViews.push({ buffer: 0, byteOffset: this.#length, byteLength, ...extra });
    this.#data.push(array, pad);
    this.#length += byteLength + pad.length;
    return this.json.bufferViews.length - 1;
  }

  /** A plain array is stored as floats. */
  accessor(values, size, extra = {}) {
    const array = Array.isArray(values) ? new Float32Array(values) : values;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const accessor = { bufferView: this.view(array), componentType, type: TYPES[size], ...extra };
    return this.json.accessors.push({ count: array.length / size, ...accessor }) - 1;
  }

  /** Adds a mesh of one primitive. `colors` are linear RGB. */
  mesh({ positions, indices, normals, uvs, colors, mode, material }) {
    const attributes = {
      POSITION: this.accessor(positions, 3),
      NORMAL: normals && this.accessor(normals, 3),
      TEXCOORD_0: uvs && this.accessor(uvs, 2),
      COLOR_0: colors && this.accessor(colors, 3),
    };
    const primitive = {
      attributes,
      mode,
      indices: indices && this.accessor(new Uint32Array(indices), 1),
      material: material && this.json.materials.push(material) - 1,
    };
    this.json.meshes.push({ primitives: [primitive] });
    return this;
  }

  /** Sets texture 0. */
  texture(bytes, sampler = {}) {
    this.json.images = [{ bufferView: this.view(bytes), mimeType: 'image/png' }];
    return this.with({ samplers: [sampler], textures: [{ source: 0, sampler: 0 }] });
  }

  with(json) {
    Object.assign(this.json, json);
    return this;
  }

  toBlob() {
    const json = { buffers: [{ byteLength: this.#length }], ...this.json };
    const text = new TextEncoder().encode(JSON.stringify(json));
    const pad = padding(text.length, 0x20);
    const textLength = text.length + pad.length;
    const words = (...numbers) => new Uint32Array(numbers);
    const header = ['glTF', words(2, 28 + textLength + this.#length)];
    return new Blob(
      [...header, words(textLength), 'JSON', text, pad, words(this.#length), 'BIN\0', ...this.#data],
      { type: 'model/gltf-binary' },
    );
  }
}

/** A material of one linear RGBA colour. */
export const plain = (baseColorFactor) => ({ pbrMetallicRoughness: { baseColorFactor } });

/** The corners of each face, anticlockwise from its bottom left. Bits 0, 1 and 2 of a corner are x, y and z. */
const BOX_FACES = [
  [4, 5, 7, 6],
  [1, 0, 2, 3],
  [5, 1, 3, 7],
  [0, 4, 6, 2],
  [6, 7, 3, 2],
  [0, 1, 5, 4],
];
const cornerOf = (corner, size) => size.map((length, axis) => (((corner >> axis) & 1) - 0.5) * length);
const twoTriangles = ([a, b, c, d]) => [a, b, c, a, c, d];

export function boxMesh(size = [1, 1, 1]) {
  const positions = [...Array(8).keys()].flatMap((corner) => cornerOf(corner, size));
  return { positions, indices: BOX_FACES.flatMap(twoTriangles) };
}

/** A square from -1 to 1 that faces +z, of exactly `triangles` triangles; with an odd count it lacks a piece. */
export function gridMesh(triangles) {
  const cells = Math.ceil(triangles / 2);
  let rows = Math.floor(Math.sqrt(cells));
  while (cells % rows) rows--;
  const columns = cells / rows;
  const [positions, uvs, indices] = [[], [], []];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      positions.push((2 * column) / columns - 1, (2 * row) / rows - 1, 0);
      uvs.push(column / columns, 1 - row / rows);
      const at = row * (columns + 1) + column;
      if (row && column) indices.push(...twoTriangles([at - columns - 2, at - columns - 1, at, at - 1]));
    }
  }
  return { positions, uvs, indices: indices.slice(0, 3 * triangles) };
}

/** The grid, wrapped round a ball of radius 1. */
function sphereMesh(triangles) {
  const { uvs, indices } = gridMesh(triangles);
  const positions = [];
  for (let index = 0; index < uvs.length; index += 2) {
    const [around, down] = [2 * Math.PI * uvs[index], Math.PI * uvs[index + 1]];
    positions.push(Math.sin(around) * Math.sin(down), Math.cos(down), Math.cos(around) * Math.sin(down));
  }
  return { positions, normals: positions, uvs, indices };
}

export const QUADRANTS = {
  topLeft: [255, 0, 0, 255],
  topRight: [0, 255, 0, 255],
  bottomLeft: [0, 0, 255, 255],
  bottomRight: [255, 255, 0, 255],
};

/** The bytes of a square PNG, given the RGBA of each pixel. */
export async function pngOf(size, colorAt) {
  const image = new ImageData(size, size);
  for (let at = 0; at < size * size; at++) image.data.set(colorAt(at % size, Math.floor(at / size)), 4 * at);
  const canvas = new OffscreenCanvas(size, size);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

export const quadrantsPng = () => pngOf(64, (x, y) => Object.values(QUADRANTS)[2 * (y >> 5) + (x >> 5)]);

/** A box of 8 vertices. */
export const boxGlb = ({ size, color = [1, 0, 0, 1] } = {}) =>
  new Glb().mesh({ ...boxMesh(size), material: plain(color) }).toBlob();

/** A cube whose four sides each show `QUADRANTS`, upright as seen from outside. */
export async function texturedBoxGlb() {
  const mesh = {
    positions: BOX_FACES.flat().flatMap((corner) => cornerOf(corner, [1, 1, 1])),
    uvs: BOX_FACES.flatMap(() => [0, 1, 1, 1, 1, 0, 0, 0]),
    indices: BOX_FACES.flatMap((_, face) => twoTriangles([0, 1, 2, 3].map((corner) => 4 * face + corner))),
    material: { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
  };
  const clamped = { wrapS: 33071, wrapT: 33071 };
  return new Glb()
    .mesh(mesh)
    .texture(await quadrantsPng(), clamped)
    .toBlob();
}

export const gridGlb = (triangles, color = [1, 0, 0, 1]) =>
  new Glb().mesh({ ...gridMesh(triangles), material: plain(color) }).toBlob();

export const sphereGlb = (triangles, color = [1, 0, 0, 1]) =>
  new Glb().mesh({ ...sphereMesh(triangles), material: plain(color) }).toBlob();

/** Six triangles on a square base, the tip up. */
export const pyramidGlb = () =>
  new Glb()
    .mesh({
      positions: [-1, 0, 1, 1, 0, 1, 1, 0, -1, -1, 0, -1, 0, 2, 0],
      indices: [0, 1, 4, 1, 2, 4, 2, 3, 4, 3, 0, 4, ...twoTriangles([3, 2, 1, 0])],
    })
    .toBlob();
