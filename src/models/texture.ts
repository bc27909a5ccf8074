import { ImageUtils, type Texture } from '@gltf-transform/core';
import { Failure } from '../util/failure.js';
import { inBatches, type YieldIfDue } from './batches.js';
import { withoutAlpha } from './opaque.js';

const MAX_UNCONVERTED_PIXELS = 2048 ** 2;
const STRIP_ROWS = 32;
const CLAMP = 33071;
const MIRROR = 33648;

export interface Level {
  width: number;
  height: number;
  /** sRGB and alpha, not premultiplied, from the top row down: the way glTF's v runs. */
  data: Uint8ClampedArray;
}

export interface Sampler {
  wrapS: number;
  wrapT: number;
  isSmooth: boolean;
}

/**
 * Makes mipmap levels of a texture, or of its transcoded pixels. The first has at most `maxPixels`, and each next one is
 * half as wide and high.
 */
export async function decodeTexture(
  texture: Texture | ImageData,
  ignoresAlpha: boolean,
  maxPixels: number,
  yieldIfDue: YieldIfDue,
): Promise<Level[]> {
  const read = (bitmap: ImageBitmap): Promise<Level> =>
    readPixels(bitmap, maxPixels, yieldIfDue).finally(() => bitmap.close());
  const isPixels = texture instanceof ImageData;
  if (isPixels && ignoresAlpha) {
    const { data } = texture;
    await inBatches(data.length / 4, yieldIfDue, (pixel) => (data[4 * pixel + 3] = 255));
  }
  const levels = [await read(await (isPixels ? createImageBitmap(texture) : bitmapOf(texture)))];
  if (!isPixels && ignoresAlpha && (await hasAlpha(levels[0], yieldIfDue))) {
    const opaque = await withoutAlpha(new Blob([texture.getImage()!]));
    if (opaque) levels[0] = await read(opaque);
  }
  for (let level = levels[0]; level.width * level.height > 1; levels.push(level)) {
    level = await halve(level, yieldIfDue);
  }
  return levels;
}

async function hasAlpha({ data }: Level, yieldIfDue: YieldIfDue): Promise<boolean> {
  let least = 255;
  await inBatches(data.length / 4, yieldIfDue, (pixel) => (least = Math.min(least, data[4 * pixel + 3])));
  return least < 255;
}

async function bitmapOf(texture: Texture): Promise<ImageBitmap> {
  try {
    const file = texture.getImage()!;
    const [width, height] = ImageUtils.getSize(file, ImageUtils.getMimeType(file) ?? '') ?? [0, 0];
    // glTF ignores colour profiles, but asking for that blocks Chromium's main thread: 45 ms at 4096 a side.
    const colorSpaceConversion = width * height > MAX_UNCONVERTED_PIXELS ? 'default' : 'none';
    return await createImageBitmap(new Blob([file]), { colorSpaceConversion });
  } catch {
    throw new Failure(
      'load',
      `A texture of the model (${nameOf(texture)}) can't be decoded. ` +
        'Export the model with PNG, JPEG or WebP textures.',
    );
  }
}

/** Returns what a message calls a texture. */
export function nameOf(texture: Texture): string {
  return texture.getURI() || texture.getName() || texture.getMimeType() || 'unnamed';
}

async function readPixels(bitmap: ImageBitmap, maxPixels: number, yieldIfDue: YieldIfDue): Promise<Level> {
  const shrink = Math.min(Math.sqrt(maxPixels / (bitmap.width * bitmap.height)), 1);
  const width = Math.ceil(bitmap.width * shrink);
  const height = Math.ceil(bitmap.height * shrink);
  const data = new Uint8ClampedArray(4 * width * height);
  const context = new OffscreenCanvas(width, STRIP_ROWS).getContext('2d', { willReadFrequently: true })!;
  context.globalCompositeOperation = 'copy';
  for (let top = 0; top < height; top += STRIP_ROWS) {
    await yieldIfDue();
    context.drawImage(bitmap, 0, -top, width, height);
    data.set(context.getImageData(0, 0, width, Math.min(STRIP_ROWS, height - top)).data, 4 * width * top);
  }
  return { width, height, data };
}

async function halve(level: Level, yieldIfDue: YieldIfDue): Promise<Level> {
  const width = Math.ceil(level.width / 2);
  const height = Math.ceil(level.height / 2);
  const data = new Uint8ClampedArray(4 * width * height);
  const sampler = { wrapS: CLAMP, wrapT: CLAMP, isSmooth: true };
  const color = new Float64Array(4);
  await inBatches(width * height, yieldIfDue, (pixel) => {
    lookUp(
      level,
      sampler,
      ((pixel % width) + 0.5) / width,
      (Math.floor(pixel / width) + 0.5) / height,
      color,
    );
    for (let channel = 0; channel < 4; channel++) data[4 * pixel + channel] = color[channel];
  });
  return { width, height, data };
}

/** Writes the colour at (u, v), 0 to 255. Weighted by alpha, so that clear pixels don't darken their edge. */
export function lookUp(level: Level, sampler: Sampler, u: number, v: number, color: Float64Array): void {
  const { width, height, data } = level;
  const x = sampler.isSmooth ? u * width - 0.5 : Math.floor(u * width);
  const y = sampler.isSmooth ? v * height - 0.5 : Math.floor(v * height);
  const left = Math.floor(x);
  const top = Math.floor(y);
  let red = 0;
  let green = 0;
  let blue = 0;
  let alpha = 0;
  for (let row = 0; row < 2; row++) {
    const rowStart = wrap(top + row, height, sampler.wrapT) * width;
    const rowWeight = row ? y - top : 1 - y + top;
    for (let column = 0; column < 2; column++) {
      const at = 4 * (rowStart + wrap(left + column, width, sampler.wrapS));
      const weight = rowWeight * (column ? x - left : 1 - x + left) * data[at + 3];
      red += weight * data[at];
      green += weight * data[at + 1];
      blue += weight * data[at + 2];
      alpha += weight;
    }
  }
  color[0] = red / alpha || 0;
  color[1] = green / alpha || 0;
  color[2] = blue / alpha || 0;
  color[3] = alpha || 0;
}

function wrap(index: number, size: number, mode: number): number {
  if (index >= 0 && index < size) return index | 0;
  if (mode === CLAMP) return index < 0 ? 0 : size - 1;
  const tile = Math.floor(index / size);
  const within = index - tile * size;
  return (mode === MIRROR && tile % 2 ? size - 1 - within : within) | 0;
}
