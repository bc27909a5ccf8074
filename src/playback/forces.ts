import type { Disturbance } from '../core/shot.js';
import type { EffectContext } from '../effects/effect.js';
import { DECAY_RETURNS } from '../effects/spring.js';
import { isSameList } from '../util/math.js';
import type { ActiveEffect } from './active-effect.js';

export const MAX_STEP_SECONDS = 1 / 30;
const DEFAULT_RETURN_SECONDS = 1.2;

/** Knows when and where the simulation has work. It goes by the forces' own decay times, and so never reads from the GPU. */
export class Forces {
  /** The picture's height, as a length. */
  height = 1;
  /** For each pointer: x and y now, then a step ago, in lengths. */
  trails: number[][] = [];
  #forces: ActiveEffect[] = [];
  /** It is kept after its force is removed, because the blocks have yet to come home then. */
  #returnSeconds = DEFAULT_RETURN_SECONDS;
  #awakeSeconds = 0;
  /** Seconds since a pointer came, moved or went. */
  #stillSeconds = 0;
  #lastPointers = new Map<unknown, number[]>();

  /** The simulation has work to do. */
  get needsSteps(): boolean {
    return this.#awakeSeconds > 0 || this.#forces.some(({ runsAlways }) => runsAlways);
  }

  /** A force keeps blocks from home even once they lie still. */
  get holdsBlocks(): boolean {
    return this.#forces.some(({ holdsBlocks }) => holdsBlocks);
  }

  /** Some blocks are moved or held by the simulation. */
  get hasState(): boolean {
    return this.needsSteps || this.holdsBlocks || (this.trails.length > 0 && this.#pointerForces.length > 0);
  }

  get returnSeconds(): number {
    return this.#returnSeconds;
  }

  get chaos(): number {
    return this.#forces.reduce(
      (chaos, { definition, weight }) => chaos * (1 + ((definition.chaos ?? 1) - 1) * weight),
      1,
    );
  }

  get context(): EffectContext {
    const reaches = this.#forces.map((force) => force.call((effect, values) => effect.reach?.(values)) ?? 0);
    return { height: this.height, reach: reaches.reduce((sum, reach) => sum + reach, 0), presses: [] };
  }

  /** Call this when the list of forces or their settings have changed. */
  configure(forces: ActiveEffect[]): void {
    const { hasState } = this;
    this.#forces = forces;
    const stated = forces.map((force) => force.call((effect, values) => effect.returnSeconds?.(values)));
    this.#returnSeconds = stated.find(Boolean) ?? this.#returnSeconds;
    if (hasState || this.hasState) this.#keepAwake();
  }

  /** Has the simulation run again, because something that it depends on has changed. */
  wake(): void {
    if (this.hasState) this.#keepAwake();
  }

  reset(): void {
    this.#awakeSeconds = 0;
    this.#lastPointers.clear();
    this.trails = [];
    this.wake();
  }

  /** `pointers` are x and y in lengths. Returns where the simulation acts, if it has work. */
  step(seconds: number, pointers: Map<unknown, number[]>): Disturbance | undefined {
    const [neededSteps, last] = [this.needsSteps, this.#lastPointers];
    if (this.#forces.some(({ runsAlways }) => runsAlways)) this.#keepAwake();
    this.#awakeSeconds -= Math.min(seconds, MAX_STEP_SECONDS, this.#awakeSeconds);

    this.#lastPointers = pointers;
    this.trails = [...pointers].map(([id, now]) => [...now, ...(last.get(id) ?? now)]);
    const hasMoved = !isSameList([...last.values()].flat(), [...pointers.values()].flat());
    this.#stillSeconds = hasMoved ? 0 : this.#stillSeconds + seconds;
    if (hasMoved && this.#pointerForces.length) this.#keepAwake();
    // A pointer that rests on a heap would keep throwing its blocks up, so it stops counting after a while.
    if (this.holdsBlocks && this.#stillSeconds > this.#returnSeconds) this.trails = [];

    if (!this.hasState || !(neededSteps || this.needsSteps)) return;
    const radii = this.#pointerForces.map(
      (force) => force.call((effect, values) => effect.radius?.(values)) ?? Infinity,
    );
    return { radius: Math.max(0, ...radii), calmSeconds: this.#calmSeconds };
  }

  get #pointerForces(): ActiveEffect[] {
    return this.#forces.filter(({ readsPointers }) => readsPointers);
  }

  /** How long a disturbance lasts. */
  get #calmSeconds(): number {
    const { context } = this;
    const stated = Math.max(
      0,
      ...this.#forces.map(
        (force) => force.call((effect, values) => effect.calmSeconds?.(values, context)) ?? 0,
      ),
    );
    // Blocks that a force holds have no spring to wait for, but a resting pointer pushes them for a while longer.
    if (this.holdsBlocks && stated) return stated + (this.#pointerForces.length ? this.#returnSeconds : 0);
    return Math.max(stated, DECAY_RETURNS * this.#returnSeconds);
  }

  #keepAwake(): void {
    this.#awakeSeconds = Math.max(this.#awakeSeconds, this.#calmSeconds);
  }
}
