// A shot is the complete description of one frame. This file has its types, and the facts that can be derived from it.
// A "length" is the picture's longer side, which is the unit of all distances.
import { FEATURE, MAX_EFFECTS } from 'virtual:shaders/layout';
import { type Framing, place, type SharpBox } from './camera.js';
import type { Mapping, Formation } from './formation.js';
import type { LinkedEffect, Program } from './link.js';
import type { Texture } from './texture.js';

/** A vector field. Each voxel has a direction (x, y, z) and a power; x runs fastest, then y, then z. */
export interface Field {
  /** Voxels a side. */
  size: number;
  data: Float32Array;
}

export interface RunningEffect {
  effect: LinkedEffect;
  /** A timed effect whose step has not begun, or is over, is skipped. */
  isRunning: boolean;
  /** The values for its shader's `Uniforms` struct, in order. For an array, the shader gets its place in `effectData`. */
  values: (number | ArrayLike<number>)[];
}

/** What the blocks are doing at one moment. */
export interface Action {
  mapping: Mapping;
  /** Indices of the formation that blocks are on, and of the one that they fly to. */
  here: number;
  next: number;
  /** The progress from the one to the other, from 0 to 1. */
  change: number;
  effects: RunningEffect[];
  /** For each pointer, its x and y now and its x and y one step ago, in lengths. */
  trails: number[][];
  /** Whether the simulation is moving any block, or holding it away from home. */
  hasState: boolean;
  /** Whether the only thing that can move blocks is a force near the pointers. */
  isLocal: boolean;
  returnSeconds: number;
  /** How much random rotation a simulated block gets, from 0 to 1. */
  chaos: number;
  hasOwnEasing: boolean;
  /** The view's turn about the x and y axes, and a model's about its own y axis, in radians. */
  pitch: number;
  yaw: number;
  spin: number;
  /** How many times larger the view makes everything. */
  magnification: number;
  /** How much thickness a flat picture gets, from 0 to 1. It needs some when the camera looks from the side. */
  slab: number;
  readsHeap: boolean;
  /** Each cell has a second block, for an effect to give off. */
  hasCopies?: boolean;
  /** The page's own vector field, or the size of the field that an effect computes. */
  field?: Field | number;
}

/** How blocks look, whatever they do. */
export interface Look {
  gap: number;
  depth: number;
  /** A block's thickness, as a share of its width. */
  thickness: number;
  seed: number;
  /** The triangles of a block that isn't a box. */
  shape?: Float32Array;
  isSphere: boolean;
  /** The blocks of pictures are bevelled solids at rest too. */
  isVoxel: boolean;
  hasStuds: boolean;
  /** Each face has one plain shade. */
  isMatte: boolean;
  /** The flat picture never blends the colours of cells. */
  isCrisp: boolean;
  isPixelated: boolean;
  bevel: number;
  gloss: number;
  /** The direction of the light, in radians anticlockwise from the right. */
  lightAngle: number;
  shadow: number;
  hasSoftShadows: boolean;
  /** Whether blocks at home cast shadows. If not, only those that have come loose do. */
  castsAtRest: boolean;
  /** The clear parts of a block's piece begin to fill once it has turned this far, in radians. */
  fillAngle: number;
  /** A dark copy of the picture lies under the blocks. */
  hasPictureBehind: boolean;
}

export interface Shot {
  action: Action;
  look: Look;
  framing: Framing;
  /** The size at which a photo's texture is kept, even when this frame is drawn at a lower resolution. */
  sharpBox: SharpBox;
  /** The offsets from `setOffsets()`: x, y and z for each cell of the current formation. */
  offsets?: Float32Array;
  offsetsVersion: number;
  simulated?: Texture;
  /** Blocks are drawn as if they had this size, so that a shot whose box grows keeps its drawing path. */
  blockPixels?: number;
}

export function formationsOf({ mapping, here, next }: Action): Formation[] {
  return [mapping.formations[here], mapping.formations[next]];
}

export function isSolid({ gap, depth, shape, isVoxel }: Look): boolean {
  return !!(gap || depth || shape || isVoxel);
}

/** Whether every block is at home. */
export function isHome({ action, offsets }: Shot): boolean {
  return action.isLocal && !action.hasState && !offsets;
}

/**
 * Whether blocks that no pointer has moved look exactly like the flat picture, so that it can be drawn in their place.
 */
export function isFlat({ action, look, offsets }: Shot): boolean {
  // When several sources share the blocks, a tile of blocks no longer matches a square of the picture.
  return action.isLocal && !offsets && !isSolid(look) && !(action.mapping.pairs && action.hasState);
}

/** The longest edge of a block at home, in canvas pixels. */
export function blockPixels({ action, framing }: Shot): number {
  const [here, next] = formationsOf(action).map((formation) => place(formation, framing).cell);
  return Math.max(here[0], here[1], next[0]) * framing.zoom * action.magnification;
}

export function programFor({ action, look, offsets }: Shot): Program {
  const effects = action.effects.slice(0, MAX_EFFECTS).map(({ effect }) => effect);
  let features = 0;
  const turnOn = (feature: number, isOn: unknown): number => (features |= isOn ? feature : 0);
  for (const { samples, detail, key } of action.mapping.formations) {
    turnOn(FEATURE.model, samples);
    turnOn(FEATURE.photo, detail);
    turnOn(FEATURE.cutout, detail?.isOpaque === false);
    turnOn(FEATURE.keyed, key);
  }
  for (const { kind, shader } of effects) {
    // A force turns this on before any block moves, so that the shader is already compiled at the first touch.
    turnOn(FEATURE.state, kind === 'force');
    turnOn(FEATURE.free, shader.hooks.includes('integrate'));
  }
  turnOn(FEATURE.state, action.hasState);
  turnOn(FEATURE.paired, action.mapping.pairs);
  turnOn(FEATURE.offsets, offsets);
  turnOn(FEATURE.sphere, look.isSphere);
  turnOn(FEATURE.matte, look.isMatte);
  turnOn(FEATURE.voxel, look.isVoxel);
  turnOn(FEATURE.brick, look.hasStuds);
  turnOn(FEATURE.relief, look.depth);
  turnOn(FEATURE.crisp, look.isCrisp);
  turnOn(FEATURE.shadow, look.shadow);
  return { features, effects };
}

/** Where the simulation acts in one step. */
export interface Disturbance {
  /** How far from the pointers' trails blocks are moved, in lengths. */
  radius: number;
  /** How long a block goes on moving. */
  calmSeconds: number;
}
