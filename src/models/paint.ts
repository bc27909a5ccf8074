import type { Material, Primitive, Texture, TextureInfo } from '@gltf-transform/core';
import type { PBRSpecularGlossiness, Transform } from '@gltf-transform/extensions';
import { clamp } from '../util/math.js';
import type { YieldIfDue } from './batches.js';
import { type Channel, channelOf, type Geometry } from './geometry.js';
import type { DecoderUrls } from './job.js';
import { prepareKtx2 } from './ktx2.js';
import type { Part } from './parts.js';
import { decodeTexture, type Level, lookUp, type Sampler } from './texture.js';
import type { Triangle } from './triangle.js';

const MAX_TEXTURE_PIXELS = 2048 ** 2;
const MAX_PIXELS_IN_ALL = 4096 ** 2;
const NEAREST = 9728;
const NEARLY_BLACK = 0.01;
/** A shadow is no brighter than this in linear light, which is about 48 of 255 in sRGB. */
const SHADOW_BRIGHTNESS = 0.03;
/**
 * Blocks aren't alpha blended, and a translucent one would be drawn smaller, which leaves holes. So a blended material
 * is drawn opaque, except where its alpha is under a cutoff. Black has a higher one, because it is usually a baked
 * shadow. The later cutoffs are for a model of which the earlier ones leave nothing, such as one that is all glass.
 */
export const BLEND_CUTOFFS = [
  { color: 0.3, black: 0.6 },
  { color: 0.02, black: 0.6 },
  { color: 0.02, black: 0.02 },
];
/** Rounding must not put holes in a surface whose alpha is exactly the cutoff. */
const ALPHA_TOLERANCE = 1e-6;
const LINEAR_STEPS = 8191;
const TO_LINEAR = Float64Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);
const TO_SRGB = new Uint8ClampedArray(LINEAR_STEPS + 1).map((_, step) => {
  const linear = step / LINEAR_STEPS;
  return 255 * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * linear ** (1 / 2.4) - 0.055);
});

interface ColorSource {
  factor: number[];
  texture: Texture | null;
  info: TextureInfo | null;
}

interface TextureMapping extends Sampler {
  levels: Level[];
  uv: Channel;
  /** The transform of the texture coordinates, as a matrix with two rows of three. */
  transform: number[];
}

/**
 * Computes the colour of one geometry, which is the product of its material's colour, its texture and its vertex
 * colours.
 */
export class Paint {
  blendCutoffs = BLEND_CUTOFFS[0];
  readonly isOpaque: boolean;
  readonly #factor: number[];
  readonly #maskCutoff?: number;
  readonly #mapping?: TextureMapping;
  readonly #texel = new Float64Array(4).fill(255);

  constructor(material: Material | null, factor: number[], mapping?: TextureMapping) {
    this.#factor = factor;
    this.isOpaque = !usesAlpha(material);
    if (material?.getAlphaMode() === 'MASK') this.#maskCutoff = material.getAlphaCutoff();
    this.#mapping = mapping;
  }

  /** Whether the triangle's corners share their vertex colour and their place in the texture. */
  isOneColor(triangle: Triangle): boolean {
    return triangle.isConstant(this.#mapping?.uv) && triangle.isConstant(triangle.part.geometry.color);
  }

  /**
   * Returns the mipmap level whose pixels are about `spacing` wide, so that each block gets the average colour of its
   * area.
   */
  levelFor({ vertices, area }: Triangle, spacing: number): number {
    if (!this.#mapping) return 0;
    const { levels, uv, transform } = this.#mapping;
    const edge = (corner: number, axis: number): number =>
      (uv.values[uv.size * vertices[corner] + axis] - uv.values[uv.size * vertices[0] + axis]) * uv.scale;
    const stretch = transform[0] * transform[4] - transform[1] * transform[3];
    const uvArea = Math.abs((edge(1, 0) * edge(2, 1) - edge(1, 1) * edge(2, 0)) * stretch) / 2;
    const pixelsPerBlock = (uvArea * levels[0].width * levels[0].height * spacing ** 2) / area;
    return pixelsPerBlock > 1 ? Math.min(Math.log2(pixelsPerBlock) / 2, levels.length - 1) | 0 : 0;
  }

  /** Writes the opaque sRGB colour at the triangle's current point, or zeros if the surface is transparent there. */
  writeColor(triangle: Triangle, level: number, target: Uint8Array, offset: number): void {
    const texel = this.#texel;
    if (this.#mapping) {
      const { levels, uv, transform } = this.#mapping;
      const storedU = triangle.blend(uv, 0);
      const storedV = triangle.blend(uv, 1);
      const u = transform[0] * storedU + transform[1] * storedV + transform[2];
      const v = transform[3] * storedU + transform[4] * storedV + transform[5];
      lookUp(levels[level], this.#mapping, u, v, texel);
    }
    const { color } = triangle.part.geometry;
    const alpha = this.#factor[3] * (texel[3] / 255) * (color?.size === 4 ? triangle.blend(color, 3) : 1);
    let brightness = 0;
    for (let channel = 0; channel < 3; channel++) {
      const tint = this.#factor[channel] * (color ? triangle.blend(color, channel) : 1);
      const linear = clamp(tint * TO_LINEAR[(texel[channel] + 0.5) | 0] || 0);
      target[offset + channel] = TO_SRGB[(linear * LINEAR_STEPS + 0.5) | 0];
      brightness = Math.max(brightness, linear);
    }
    const cutoff =
      this.#maskCutoff ??
      (brightness > SHADOW_BRIGHTNESS ? this.blendCutoffs.color : this.blendCutoffs.black);
    if (this.isOpaque || clamp(alpha || 0) + ALPHA_TOLERANCE >= cutoff) target[offset + 3] = 255;
    else target.fill(0, offset, offset + 4);
  }
}

export async function readPaints(
  parts: Part[],
  urls: DecoderUrls,
  yieldIfDue: YieldIfDue,
): Promise<Map<Geometry, Paint>> {
  const sources = new Map<Geometry, ColorSource>();
  for (const { geometry } of parts) {
    if (sources.has(geometry)) continue;
    await yieldIfDue();
    sources.set(geometry, colorSourceOf(geometry.primitive.getMaterial()));
  }
  const textures = new Set([...sources.values()].flatMap(({ texture }) => texture ?? []));
  const maxPixels = Math.min(MAX_TEXTURE_PIXELS, MAX_PIXELS_IN_ALL / textures.size);
  const transcoders = await prepareKtx2(textures, maxPixels, urls);
  // One texture may serve a material that ignores its alpha, and another that doesn't.
  const [opaque, clear] = [new Map<Texture, Level[]>(), new Map<Texture, Level[]>()];

  const paints = new Map<Geometry, Paint>();
  for (const [geometry, { factor, texture, info }] of sources) {
    await yieldIfDue();
    const material = geometry.primitive.getMaterial();
    const decoded = usesAlpha(material) ? clear : opaque;
    if (texture && !decoded.has(texture)) {
      const image = transcoders.get(texture)?.() ?? texture;
      decoded.set(texture, await decodeTexture(image, decoded === opaque, maxPixels, yieldIfDue));
    }
    const mapping = texture && info ? mappingOf(geometry.primitive, info, decoded.get(texture)!) : undefined;
    paints.set(geometry, new Paint(material, factor, mapping));
  }
  return paints;
}

function usesAlpha(material: Material | null): boolean {
  if (material?.getAlphaMode() === 'MASK') return material.getAlphaCutoff() > 0;
  return material?.getAlphaMode() === 'BLEND';
}

function colorSourceOf(material: Material | null): ColorSource {
  if (!material) return { factor: [1, 1, 1, 1], texture: null, info: null };
  const older = material.getExtension<PBRSpecularGlossiness>('KHR_materials_pbrSpecularGlossiness');
  const factor = older?.getDiffuseFactor() ?? material.getBaseColorFactor();
  const emissive = material.getEmissiveFactor();
  if (Math.max(...factor.slice(0, 3)) < NEARLY_BLACK && Math.max(...emissive) > NEARLY_BLACK) {
    const [texture, info] = [material.getEmissiveTexture(), material.getEmissiveTextureInfo()];
    return { factor: [...emissive, factor[3]], texture, info };
  }
  return older
    ? { factor, texture: older.getDiffuseTexture(), info: older.getDiffuseTextureInfo() }
    : { factor, texture: material.getBaseColorTexture(), info: material.getBaseColorTextureInfo() };
}

function mappingOf(primitive: Primitive, info: TextureInfo, levels: Level[]): TextureMapping | undefined {
  const moved = info.getExtension<Transform>('KHR_texture_transform');
  const uv = channelOf(primitive.getAttribute(`TEXCOORD_${moved?.getTexCoord() ?? info.getTexCoord()}`));
  if (!uv) return undefined;
  const [scaleU, scaleV] = moved?.getScale() ?? [1, 1];
  const [offsetU, offsetV] = moved?.getOffset() ?? [0, 0];
  const angle = moved?.getRotation() ?? 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return {
    levels,
    uv,
    transform: [cos * scaleU, sin * scaleV, offsetU, -sin * scaleU, cos * scaleV, offsetV],
    wrapS: info.getWrapS(),
    wrapT: info.getWrapT(),
    isSmooth: info.getMagFilter() !== NEAREST,
  };
}
