// What the scene is asked to draw, and what follows from that alone.
import { mat4 } from 'gl-matrix';
import { EFFECT_FLOATS, FEATURE, MAX_POINTERS } from 'virtual:shaders/layout';
import { wrap } from '../util/math.js';
import { type Framing, place } from './camera.js';
import type { Cast, Formation } from './formation.js';
import { type LinkedEffect, MAX_EFFECTS, type Program } from './link.js';
import type { Uniforms } from './uniforms.js';

const NO_KEY = [0, 0, 0, -1];
/** The shaders have room for this many seeds. */
const SEEDS = 2 ** 22;
/** Six time constants bring a block on a spring within 2% of home. */
const RETURN_TIME_CONSTANTS = 6;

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
  cast: Cast;
  /** Indices of the formation that blocks are on, and of the one that they fly to. */
  here: number;
  next: number;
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
}

export interface Shot {
  action: Action;
  look: Look;
  framing: Framing;
  usesFastPaths: boolean;
  /** Three numbers for each cell of the formation that blocks are on. */
  offsets?: Float32Array;
  offsetsVersion: number;
}

export function formationsOf({ cast, here, next }: Action): Formation[] {
  return [cast.formations[here], cast.formations[next]];
}

function isSolid({ gap, depth, shape }: Look): boolean {
  return !!(gap || depth || shape);
}

/** The frame is just the picture. */
export function isHome({ action, offsets }: Shot): boolean {
  return action.isLocal && !action.hasState && !offsets;
}

/** A block that no pointer disturbs looks just like its cell of the flat picture. */
export function isFlat({ action, look, offsets }: Shot): boolean {
  // Slots that several sources share don't lie in tiles of the picture.
  return action.isLocal && !offsets && !isSolid(look) && !(action.cast.pairs && action.hasState);
}

/** The longest edge of a block at home. */
export function blockPixels({ action, framing }: Shot): number {
  const [here, next] = formationsOf(action).map((formation) => place(formation, framing).cell);
  return Math.max(here[0], here[1], next[0]) * framing.zoom;
}

export function programFor({ action, look, offsets }: Shot): Program {
  const effects = action.effects.slice(0, MAX_EFFECTS).map(({ effect }) => effect);
  const switches = {
    paired: action.cast.pairs,
    model: action.cast.formations.some(({ samples }) => samples),
    // With a force it is on from the start, so that the first touch finds its pipeline ready.
    state: action.hasState || effects.some(({ kind }) => kind === 'force'),
    free: effects.some(({ shader }) => shader.hooks.includes('integrate')),
    offsets,
    sphere: look.isSphere,
  };
  const features = Object.entries(switches).reduce(
    (bits, [name, isOn]) => bits | (isOn ? FEATURE[name] : 0),
    0,
  );
  return { features, effects };
}

/** The members of `Source` in frame.wgsl, in their order. */
function sourceStruct(formation: Formation, framing: Framing): number[] {
  const { reach, cell, modelScale } = place(formation, framing);
  const key = formation.live?.key ?? NO_KEY;
  return [formation.columns, formation.rows, ...reach, ...cell, modelScale, ...key];
}

export function writeShot(uniforms: Uniforms, { action, look, framing }: Shot): void {
  const { width, height, bleed, zoom } = framing;
  const [hereGrid, nextGrid] = formationsOf(action).map((formation) => sourceStruct(formation, framing));
  const view = mat4.fromXRotation(mat4.create(), action.pitch);
  const trails = action.trails.slice(0, MAX_POINTERS);
  const running = action.effects.slice(0, MAX_EFFECTS);
  const effects = new Float32Array(running.length * EFFECT_FLOATS);
  running.forEach(({ isRunning, values }, index) =>
    effects.set([+isRunning, ...values], index * EFFECT_FLOATS),
  );
  uniforms.set({
    view: mat4.rotateY(view, view, action.yaw) as Float32Array,
    pointers: trails.flat(),
    pointerCount: trails.length,
    hereGrid,
    nextGrid,
    slots: [action.cast.columns, action.cast.rows],
    canvas: [width + 2 * bleed, height + 2 * bleed],
    box: [width, height],
    zoom,
    seed: wrap(Math.trunc(look.seed) + Math.round((look.seed % 1) * SEEDS), SEEDS),
    spin: action.spin,
    gap: look.gap,
    depth: look.depth,
    solidity: isSolid(look),
    thickness: look.thickness,
    ownEasing: action.hasOwnEasing,
    returnRate: RETURN_TIME_CONSTANTS / action.returnSeconds,
    chaos: action.chaos,
    fieldSize: typeof action.field === 'number' ? action.field : 0,
    effects,
  });
}

/** Where the simulation acts in one step. */
export interface Disturbance {
  /** How far from the pointers' trails blocks are moved, in lengths. */
  radius: number;
  /** How long a block goes on moving. */
  calmSeconds: number;
}
