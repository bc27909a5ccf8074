// Lets the blocks go when the timeline leaves home, and takes them back when it returns there.
import type { Backend, Texture } from '../core/backend.js';
import { formationsOf, type Shot } from '../core/shot.js';
import type { Simulation, SimulationInputs } from '../core/simulation.js';
import type { Definition } from '../effects/registry.js';
import { Fall, type ToppleSettings } from './fall.js';
import type { OpenPasses } from './passes.js';

/** Blocks that are called home and then let go again return to where they lay, unless they were this nearly home. */
const NEARLY_HOME = 0.1;

function progressOf({ action }: Shot): number {
  return Number(action.effects.find(({ effect }) => (effect as Definition).simulation)?.values[0] ?? 0);
}

export class Topple implements Simulation {
  readonly #start: (inputs: SimulationInputs) => Fall | undefined;
  #fall?: Fall;
  /** What the fall's bodies were made for. */
  #key = '';
  #progress = 0;
  #peak = 0;

  /** `passesOf` gives nothing while the passes are still being compiled. */
  constructor(backend: Backend, host: Element, wake: () => void, passesOf: () => OpenPasses | undefined) {
    this.#start = (inputs) => {
      const openPasses = passesOf();
      // The element of a marked image comes into the page only after the first frame that is away from home.
      return openPasses && host.isConnected ? new Fall(backend, openPasses, host, wake, inputs) : undefined;
    };
  }

  get texture(): Texture | undefined {
    return this.#fall?.poses;
  }

  get bytes(): number | undefined {
    return this.#fall?.bytes;
  }

  get isMoving(): boolean {
    return !!this.#fall?.isMoving;
  }

  step(seconds: number, inputs: SimulationInputs): void {
    const { action, look } = inputs.shot;
    const progress = progressOf(inputs.shot);
    const { columns, rows, blocks } = formationsOf(action)[0];
    const key = `${columns} ${rows} ${blocks} ${look.seed} ${(inputs.settings as ToppleSettings).toppleOnto}`;
    const startsAgain = progress > this.#progress && this.#progress < NEARLY_HOME * this.#peak;
    if (!progress || startsAgain || key !== this.#key) this.destroy();
    [this.#key, this.#progress, this.#peak] = [key, progress, Math.max(this.#peak, progress)];
    if (progress) (this.#fall ??= this.#start(inputs))?.step(seconds, inputs, this.#peak);
  }

  destroy(): void {
    this.#fall?.destroy();
    this.#fall = undefined;
    this.#peak = 0;
  }
}
