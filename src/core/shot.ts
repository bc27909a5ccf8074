// What the scene is asked to draw, and what follows from that alone.
import { FEATURE } from 'virtual:shaders/layout';
import { type Framing, place, type SharpBox } from './camera.js';
import type { Mapping, Formation } from './formation.js';
import { type LinkedEffect, MAX_EFFECTS, type Program } from './link.js';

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
  /** The members of its `Uniforms`. */
  values: number[];
}

/** What the blocks are doing at one moment. */
export interface Action {
  mapping: Mapping;
  /** Indices of the formation that blocks are on, and of the one that they fly to. */
  here: number;
  next: number;
  /** How far they are on that way, from 0 to 1. */
  change: number;
  effects: RunningEffect[];
  /** For each pointer: x and y now, then a step ago, in lengths. */
  trails: number[][];
  /** Some blocks are held or moved by the simulation. */
  hasState: boolean;
  /** Nothing moves blocks but forces near the pointers. */
  isLocal: boolean;
  returnSeconds: number;
  chaos: number;
  hasOwnEasing: boolean;
  /** The view's turn about the x and y axes, and a model's about its own y axis, in radians. */
  pitch: number;
  yaw: number;
  spin: number;
  /** How many times larger the view makes everything. */
  magnification: number;
  /** From 0 to 1: a camera that looks from the side makes the flat picture a slab. */
  slab: number;
  readsHeap: boolean;
  /** The caller's field, or the size of one to fill. */
  field?: Field | number;
}

/** How blocks look, whatever they do. */
export interface Look {
  gap: number;
  depth: number;
  /** As a share of a block's width. */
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
  /** In radians, anticlockwise from rightward. */
  lightAngle: number;
  shadow: number;
  hasSoftShadows: boolean;
  /** If not, only loose blocks mapping shadows. */
  castsAtRest: boolean;
}

export interface Shot {
  action: Action;
  look: Look;
  framing: Framing;
  /** The pixels of the box that a photo is kept at, whatever the resolution of this frame. */
  sharpBox: SharpBox;
  /** Three numbers for each cell of the formation that blocks are on. */
  offsets?: Float32Array;
  offsetsVersion: number;
}

export function formationsOf({ mapping, here, next }: Action): Formation[] {
  return [mapping.formations[here], mapping.formations[next]];
}

export function isSolid({ gap, depth, shape, isVoxel }: Look): boolean {
  return !!(gap || depth || shape || isVoxel);
}

/** The frame is just the picture. */
export function isHome({ action, offsets }: Shot): boolean {
  return action.isLocal && !action.hasState && !offsets;
}

/** A block that no pointer disturbs looks just like its cell of the flat picture. */
export function isFlat({ action, look, offsets }: Shot): boolean {
  // Slots that several sources share don't lie in tiles of the picture.
  return action.isLocal && !offsets && !isSolid(look) && !(action.mapping.pairs && action.hasState);
}

/** The longest edge of a block at home. */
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
    // With a force it is on from the start, so that the first touch finds its pipeline ready.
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
