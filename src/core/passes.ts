// Describes the geometry, blending and depth test of each pass. Both back ends read this table.
import { CUBE_INDICES, FEATURE, PATCH, PICTURE_PATCHES, TILE } from 'virtual:shaders/layout';
import type { ShadowMap } from './lighting.js';
import type { Program } from './link.js';

/** Each tile of blocks is one instance or workgroup. */
export const TILE_BLOCKS = TILE * TILE;

/** These draw into the shadow map. */
export type ShadowPass = 'caster' | 'blur';
export type FillPass = 'field' | 'simulate' | ShadowPass;
/**
 * `backdrop` draws the flat picture where nothing disturbs it, and `disturbed` draws the parts with holes or shadows.
 * `small` draws cubes of a few pixels in whatever way is fastest on the back end.
 */
export type DrawPass =
  'backdrop' | 'disturbed' | 'matte' | 'glossy' | 'outline' | 'shape' | 'small' | 'ground' | 'behind';

/** The amounts that decide how many vertices and instances a pass draws. */
export interface DrawCounts {
  tileCount: number;
  shapeVertices: number;
  shadowSize: ShadowMap;
}

export interface Pass {
  /** The prefix of its entry points' names, as `matte` is for `matteVertex` and `matteFragment`. */
  shader: string;
  /** `cubes` are triangles that use the index buffer from `cubeIndices`. */
  primitives: 'cubes' | 'triangles' | 'strip' | 'points';
  /** Returns the number of vertices in one instance, and the number of instances. */
  counts(amounts: DrawCounts): number[];
  /**
   * A pass that runs no effects lists the features that it reads here. It is then not compiled again when any other
   * feature or an effect changes.
   */
  reads?: number;
  /** Features that are always on in this pass. */
  adds?: number;
}

const { photo, keyed, crisp, shadow, outlined, still, cutout } = FEATURE;
/** The features that `backdropColor` in shaders/picture.wgsl reads. */
export const BACKDROP_FEATURES = photo | keyed | crisp | shadow | outlined | still | cutout;

const quad = { primitives: 'strip', counts: () => [4, 1] } as const;
const cubes = {
  primitives: 'cubes',
  counts: ({ tileCount }: DrawCounts) => [TILE_BLOCKS * CUBE_INDICES, tileCount],
} as const;
const patches: Pass = {
  shader: 'backdrop',
  primitives: 'triangles',
  counts: () => [6 * PICTURE_PATCHES ** 2, 1],
  reads: BACKDROP_FEATURES,
};

export const PASSES: Record<FillPass | DrawPass, Pass> = {
  field: { ...quad, shader: 'field' },
  simulate: { ...quad, shader: 'simulate', counts: ({ tileCount }) => [4, tileCount] },
  caster: {
    ...cubes,
    shader: 'caster',
    counts: ({ tileCount, shadowSize }) => [
      TILE_BLOCKS * CUBE_INDICES,
      Math.ceil(tileCount / shadowSize.casterCells ** 2),
    ],
  },
  blur: { ...quad, shader: 'blur', reads: 0 },
  backdrop: { ...patches, adds: FEATURE.plain },
  disturbed: patches,
  matte: { ...cubes, shader: 'matte' },
  glossy: { ...cubes, shader: 'glossy' },
  outline: { ...cubes, shader: 'glossy', adds: FEATURE.outline },
  shape: {
    shader: 'shape',
    primitives: 'triangles',
    counts: ({ tileCount, shapeVertices }) => [TILE_BLOCKS * shapeVertices, tileCount],
  },
  small: { shader: 'small', primitives: 'points', counts: ({ tileCount }) => [TILE_BLOCKS, tileCount] },
  ground: {
    shader: 'ground',
    primitives: 'triangles',
    counts: ({ shadowSize }) => [(6 * shadowSize.width * shadowSize.height) / PATCH ** 2, 1],
    reads: BACKDROP_FEATURES | FEATURE.matte,
  },
  behind: { ...quad, shader: 'behind', reads: BACKDROP_FEATURES | FEATURE.voxel },
};

export function programOf(pass: string, { features, effects }: Program): Program {
  const { reads, adds = 0 } = PASSES[pass as DrawPass] ?? {};
  return { features: (features & (reads ?? features)) | adds, effects: reads === undefined ? effects : [] };
}

export function isShadowPass(pass: string): pass is ShadowPass {
  return pass === 'caster' || pass === 'blur';
}

/** These draw what lies under the blocks. They come last, and need no multisampling. */
export function isUnderPass(pass: string): boolean {
  return pass === 'ground' || pass === 'behind';
}

/** How a pass blends with the pixels that are already drawn, and how it uses the depth buffer. */
export interface BlendState {
  blend?: 'over' | 'under' | 'max';
  depth?: 'test' | 'write';
}

export function blendStateOf(pass: string, features: number): BlendState {
  const isOutlined = features & outlined;
  if (pass === 'caster') return { blend: 'max' };
  if (pass === 'outline') return { blend: 'over', depth: 'test' };
  // Shadows on the page are blended under the blocks, so that they show through translucent ones.
  if (pass === 'ground')
    return { blend: 'under', depth: isOutlined && !(features & cutout) ? 'test' : undefined };
  if (pass === 'behind') return { blend: 'under' };
  if (isShadowPass(pass) || features & still) return {};
  return { blend: isOutlined && features & cutout ? 'over' : undefined, depth: 'write' };
}

/**
 * Returns the indices of the faces at +x, +y and +z of each cube in a tile. The low three bits of an index are the
 * corner's x, y and z.
 */
export function cubeIndices(): Uint16Array<ArrayBuffer> {
  // Software drivers shade four indices in a row at once. In this order, two such runs have all seven corners.
  const corners = [7, 4, 5, 6, 4, 7, 7, 5, 1, 3, 2, 7, 7, 1, 3, 7, 2, 6];
  return new Uint16Array(TILE_BLOCKS * CUBE_INDICES).map(
    (_, at) => Math.floor(at / CUBE_INDICES) * 8 + corners[at % CUBE_INDICES],
  );
}
