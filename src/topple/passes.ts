// What the solver needs of a back end.
import type { Texture } from '../core/texture.js';

/** The textures that the solver reads, in the order of their bindings in solver.wgsl. */
export const INPUTS = [
  'scene',
  'places',
  'turns',
  'velocities',
  'spins',
  'nearest',
  'nearer',
  'near',
  'distances',
];
export const PASS_NAMES = ['scatter', 'gather', 'advance', 'pose', 'summarize'] as const;

export type PassName = (typeof PASS_NAMES)[number];

/** One simulation's passes. `inputs` are in the order of `INPUTS`. A list that is given again must be the same array. */
export interface Passes {
  /** Writes each body into the grid. */
  scatter(inputs: Texture[]): void;
  /** Runs once for each texel of the outputs. */
  run(name: 'gather' | 'advance' | 'pose', inputs: Texture[], outputs: Texture[]): void;
  /** Resolves with four numbers for each column of bodies, or with nothing if the GPU is gone. */
  summarize(inputs: Texture[]): Promise<Float32Array | undefined>;
  clearGrid(): void;
  destroy(): void;
}

/** The compiled passes of one device. `gridSize` is a multiple of `WIDE_ROW`. */
export type OpenPasses = (gridSize: number, onOutOfMemory: () => void) => Passes;
