// An effect may own a simulation, with its own state and passes. This is all that the rest of the code knows of one.
import type { Point } from '../util/geometry.js';
import type { Backend, Texture } from './backend.js';
import type { ShaderCode } from './link.js';
import type { Shot } from './shot.js';

export interface SimulationInputs {
  shot: Shot;
  /** The element's settings, by property. */
  settings: object;
  /** From 0 to 1 across and down the box. */
  pointers: Map<unknown, Point>;
}

export interface Simulation {
  /** The effect's shader reads it as `simulated`. It is set while the simulation has the blocks, which forces then leave alone. */
  readonly texture?: Texture;
  /** The GPU memory of its state. */
  readonly bytes?: number;
  /** It needs more steps. */
  readonly isMoving: boolean;
  /** Moves it on. With 0 seconds, it only takes up its inputs. */
  step(seconds: number, inputs: SimulationInputs): void;
  destroy(): void;
}

/** What the chunk of such an effect exports, besides the code of its shader. */
export interface SimulationModule extends ShaderCode {
  /** Compiles its passes. Resolves to the most cells that it takes, which with `mayMeasure` depends on the device's speed. */
  prepare(backend: Backend, mayMeasure: boolean): Promise<number>;
  /** `host` is the element, for a simulation that reads the page. `wake` asks for frames after it has come to rest. */
  create(backend: Backend, host: Element, wake: () => void): Simulation;
}
