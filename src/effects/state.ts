// An effect of ours may remember something for each element, as `erase` does. This is all that the playback knows of that.
import type { Formation } from '../core/formation.js';

export interface StateInputs {
  /** Each pointer's x and y, and half the picture's width and height, in lengths. */
  pointers: Map<unknown, number[]>;
  reach: number[];
  /** The element's settings, by property. */
  settings: object;
  formation?: Formation;
}

export interface EffectState {
  /** It needs more steps. */
  readonly isMoving: boolean;
  /** The blocks differ from the picture, even once they lie still. */
  readonly holdsBlocks: boolean;
  /** Numbers and arrays for the members of the shader's `Uniforms`. */
  readonly uniforms: Record<string, number | ArrayLike<number>>;
  step(seconds: number, inputs: StateInputs): void;
}
