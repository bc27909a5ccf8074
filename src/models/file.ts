import { GLB_BUFFER, type GLTF, type JSONDocument } from '@gltf-transform/core';
import { Failure } from '../util/failure.js';
import { checkVersion, cutShort, HEADER_BYTES, type SideFile } from './download.js';

const CHUNK_HEADER_BYTES = 8;

/** Splits a .glb into its JSON and its data. A .gltf is JSON alone. */
export async function readFile(file: Blob): Promise<JSONDocument> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isBinary = new TextDecoder().decode(bytes.subarray(0, 4)) === 'glTF';
  const [description, data] = isBinary ? chunksOf(bytes) : [bytes];
  const text = new TextDecoder()
    .decode(description)
    // The reader knows this extension by its older name only; one decoder serves both.
    .replaceAll('"KHR_meshopt_compression"', '"EXT_meshopt_compression"')
    // Some exporters pad with zeros in place of spaces.
    .replaceAll('\0', '');
  const json: GLTF.IGLTF = JSON.parse(text);
  if (!json.asset?.version)
    throw new Failure('unsupported', 'The file is JSON, but not a glTF model. Check the address.');
  checkVersion(parseInt(json.asset.version));
  // A KTX2 image is used only where there is no other, because the browser decodes the others without a download.
  for (const texture of json.textures ?? [])
    texture.source ??= (texture.extensions?.KHR_texture_basisu as GLTF.ITexture | undefined)?.source;
  return { json, resources: data ? { [GLB_BUFFER]: data } : {} };
}

function chunksOf(file: Uint8Array<ArrayBuffer>): Uint8Array<ArrayBuffer>[] {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let end = HEADER_BYTES;
  while (chunks.length < 2 && end + CHUNK_HEADER_BYTES <= file.length) {
    const start = end + CHUNK_HEADER_BYTES;
    end = start + new DataView(file.buffer).getUint32(end, true);
    if (end > file.length) throw cutShort(`${file.length} of ${end} bytes`);
    chunks.push(file.subarray(start, end));
  }
  return chunks;
}

/**
 * Downloads the files that a model refers to, and adds them to its resources. Files that don't affect the blocks are
 * not fetched, and get empty data.
 */
export async function addSideFiles(
  { json, resources }: JSONDocument,
  download: (files: SideFile[]) => Promise<Blob[]>,
): Promise<void> {
  const { buffers = [], bufferViews = [], images = [] } = json;
  const isSeparateFile = (uri?: string): uri is string => !!uri && !uri.startsWith('data:');
  for (const { uri } of [...buffers, ...images]) if (isSeparateFile(uri)) resources[uri] = new Uint8Array();

  const lengths = new Map<string, number>();
  for (const view of bufferViews) {
    // A view that meshopt has compressed may name a placeholder buffer. Its real data is where the extension says.
    const stored = (view.extensions?.EXT_meshopt_compression ?? view) as GLTF.IBufferView;
    const { uri } = buffers[stored.buffer];
    const end = (stored.byteOffset ?? 0) + stored.byteLength;
    if (isSeparateFile(uri)) lengths.set(uri, Math.max(lengths.get(uri) ?? 0, end));
    else if (!uri && end > (resources[GLB_BUFFER]?.length ?? 0))
      throw new RangeError('part of its data is missing');
  }
  for (const { uri } of colorImages(json)) if (isSeparateFile(uri)) lengths.set(uri, 1);
  if (!lengths.size) return;

  const wanted = [...lengths].map(([uri, byteLength]) => ({ uri, byteLength }));
  for (const [index, file] of (await download(wanted)).entries())
    resources[wanted[index].uri] = new Uint8Array(await file.arrayBuffer());
}

/**
 * Returns only the images that give colour. Normal maps and other such textures are often most of a model's bytes, and
 * are not needed.
 */
function colorImages({ materials = [], textures = [], images = [] }: GLTF.IGLTF): GLTF.IImage[] {
  return materials
    .flatMap(({ pbrMetallicRoughness, emissiveTexture, extensions }) => {
      const older = extensions?.KHR_materials_pbrSpecularGlossiness as { diffuseTexture?: GLTF.ITextureInfo };
      return [pbrMetallicRoughness?.baseColorTexture, emissiveTexture, older?.diffuseTexture];
    })
    .flatMap((info) => (info && textures[info.index]) ?? [])
    .flatMap((texture) => {
      const { EXT_texture_webp, EXT_texture_avif } = texture.extensions ?? {};
      const choices = [EXT_texture_webp, EXT_texture_avif].filter(Boolean) as GLTF.ITexture[];
      return (choices.length ? choices : [texture]).flatMap(({ source }) => images[source!] ?? []);
    });
}
