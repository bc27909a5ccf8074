// Checks a model's KTX2 textures, and turns them into pixels.
import { ImageUtils, type Texture } from '@gltf-transform/core';
import { KHR_DF_MODEL_ETC1S, KHR_DF_MODEL_UASTC, type KTX2Container, read } from 'ktx-parse';
import { Failure } from '../util/failure.js';
import { excess } from '../util/limits.js';
import { importDecoder } from './decoders.js';
import type { DecoderUrls } from './job.js';
import { nameOf } from './texture.js';

/** A small file can claim any size. These count the one mipmap level of each texture that is transcoded. */
const MAX_KTX2_PIXELS = 16_777_216;
const MAX_KTX2_PIXELS_IN_ALL = 268_435_456;
/** UASTC has this many bytes for each square of 4 by 4 pixels, and ETC1S has no more. */
const BYTES_PER_SQUARE = 16;

interface ChosenLevel {
  level: number;
  width: number;
  height: number;
}

/**
 * Returns a function for each KTX2 texture that transcodes it. The transcoder is fetched only if there is such a
 * texture, and only once all of their headers have passed.
 */
export async function prepareKtx2(
  textures: Set<Texture>,
  maxPixels: number,
  urls: DecoderUrls,
): Promise<Map<Texture, () => ImageData>> {
  const chosen = [...textures]
    .filter(isKtx2)
    .map((texture) => ({ texture, ...chooseLevel(texture, maxPixels) }));
  if (!chosen.length) return new Map();
  const pixelCount = chosen.reduce((sum, { width, height }) => sum + width * height, 0);
  const over = excess(pixelCount, MAX_KTX2_PIXELS_IN_ALL, 'pixels');
  if (over) throw new Failure('limit', `The model's KTX2 textures have ${over}. Export them with mipmaps.`);

  const { createTranscoder } = await importDecoder('KTX2', urls, () => import('./basis.js'));
  const transcode = await createTranscoder();
  const pixelsOf = (texture: Texture, { level, width, height }: ChosenLevel): ImageData => {
    try {
      const pixels = transcode(texture.getImage()!, level);
      if (pixels) return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
    } catch {
      // Some damage stops the transcoder with an error that would tell an author nothing.
    }
    throw damaged(texture, "its pixels can't be decoded");
  };
  return new Map(chosen.map(({ texture, ...level }) => [texture, () => pixelsOf(texture, level)]));
}

/** A file that is only called KTX2 counts too, unless it is a picture in another format. */
function isKtx2(texture: Texture): boolean {
  const file = texture.getImage() ?? new Uint8Array();
  if (new TextDecoder().decode(file.subarray(1, 7)) === 'KTX 20') return true;
  return texture.getMimeType() === 'image/ktx2' && !ImageUtils.getMimeType(file);
}

/** Chooses the largest level that has at most `maxPixels`, or else the smallest. */
function chooseLevel(texture: Texture, maxPixels: number): ChosenLevel {
  const { pixelWidth, pixelHeight, levels } = readHeader(texture);
  const sizes = levels.map((_, level) => {
    const [width, height] = [pixelWidth, pixelHeight].map((side) => Math.max(side >>> level, 1));
    return { level, width, height };
  });
  const chosen = sizes.find(({ width, height }) => width * height <= maxPixels) ?? sizes.at(-1)!;
  const { level, width, height } = chosen;
  const over = excess(width * height, MAX_KTX2_PIXELS, 'pixels');
  if (over)
    throw new Failure('limit', `${titleOf(texture)} has ${over}. Shrink it, or export it with mipmaps.`);
  // The transcoder would reserve as much memory as the header states.
  if (levels[level].uncompressedByteLength > BYTES_PER_SQUARE * Math.ceil(width / 4) * Math.ceil(height / 4))
    throw damaged(texture, 'it claims more data than its size allows');
  return chosen;
}

function readHeader(texture: Texture): KTX2Container {
  let container;
  try {
    // The parser reads on to the end of the buffer, which may hold the rest of the model. So it gets a copy.
    container = read(texture.getImage()!.slice());
  } catch (error) {
    throw damaged(texture, error instanceof RangeError ? 'it is cut short' : 'it has no KTX2 header');
  }
  const { dataFormatDescriptor, pixelDepth, layerCount, faceCount } = container;
  const isBasis = [KHR_DF_MODEL_ETC1S, KHR_DF_MODEL_UASTC].includes(dataFormatDescriptor[0]?.colorModel);
  if (isBasis && !pixelDepth && layerCount <= 1 && faceCount === 1) return container;
  throw new Failure(
    'unsupported',
    `${titleOf(texture)} is not a single picture in ETC1S or UASTC, as glTF requires. Export it as one of those.`,
  );
}

function damaged(texture: Texture, cause: string): Failure {
  return new Failure('load', `${titleOf(texture)} is damaged: ${cause}. Export the model again.`);
}

function titleOf(texture: Texture): string {
  return `A KTX2 texture of the model (${nameOf(texture)})`;
}
