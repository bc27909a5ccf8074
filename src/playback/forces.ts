import type { Disturbance } from '../core/shot.js';
import type { EffectContext } from '../effects/effect.js';
import { DECAY_RETURNS } from '../effects/spring.js';
import { isSameList } from '../util/math.js';
import type { ActiveEffect } from './active-effect.js';

export const MAX_STEP_SECONDS = 1 / 30;
const DEFAULT_RETURN_SECONDS = 1.2;

/** Knows when and where the simulation has work, from what the forces say of themselves. It reads nothing back. */
export class Forces {
  /** The picture's, as a length. */
  height = 1;
  /** For each pointer: x and y now, then a step ago, in lengths. */
  trails: number[][] = [];
  #forces: ActiveEffect[] = [];
  /** It outlasts the force that stated it, as the blocks then have yet to come home. */
  #returnSeconds = DEFAULT_RETURN_SECONDS;
  #restlessSeconds = 0;
  /** Seconds since a pointer came, moved or went. */
  #stillSeconds = 0;
  #lastPointers = new Map<unknown, number[]>();

  /** The simulation has work to do. */
  get isRestless(): boolean {
    return this.#restlessSeconds > 0 || this.#forces.some(({ runsAlways }) => runsAlways);
  }

  /** A force keeps blocks from home even once they lie still. */
  get holdsBlocks(): boolean {
    return this.#forces.some(({ holdsBlocks }) => holdsBlocks);
  }

  /** Some blocks are moved or held by the simulation. */
  get hasState(): boolean {
    return this.isRestless || this.holdsBlocks || (this.trails.length > 0 && this.#pushers.length > 0);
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
    const reaches = this.#forces.map((force) => force.ask((effect, values) => effect.reach?.(values)) ?? 0);
    return { height: this.height, reach: reaches.reduce((sum, reach) => sum + reach, 0), presses: [] };
  }

  /** Takes the forces, or new settings of theirs. */
  configure(forces: ActiveEffect[]): void {
    const { hasState } = this;
    this.#forces = forces;
    const stated = forces.map((force) => force.ask((effect, values) => effect.returnSeconds?.(values)));
    this.#returnSeconds = stated.find(Boolean) ?? this.#returnSeconds;
    if (hasState || this.hasState) this.#wake();
  }

  /** What the simulation builds on has changed. */
  stir(): void {
    if (this.hasState) this.#wake();
  }

  reset(): void {
    this.#restlessSeconds = 0;
    this.#lastPointers.clear();
    this.trails = [];
    this.stir();
  }

  /** `pointers` are x and y in lengths. Returns where the simulation acts, if it has work. */
  step(seconds: number, pointers: Map<unknown, number[]>): Disturbance | undefined {
    const [wasRestless, last] = [this.isRestless, this.#lastPointers];
    if (this.#forces.some(({ runsAlways }) => runsAlways)) this.#wake();
    this.#restlessSeconds -= Math.min(seconds, MAX_STEP_SECONDS, this.#restlessSeconds);

    this.#lastPointers = pointers;
    this.trails = [...pointers].map(([id, now]) => [...now, ...(last.get(id) ?? now)]);
    const hasMoved = !isSameList([...last.values()].flat(), [...pointers.values()].flat());
    this.#stillSeconds = hasMoved ? 0 : this.#stillSeconds + seconds;
    if (hasMoved && this.#pushers.length) this.#wake();
    // A pointer that was left on a heap would toss it for ever.
    if (this.holdsBlocks && this.#stillSeconds > this.#returnSeconds) this.trails = [];

    if (!this.hasState || !(wasRestless || this.isRestless)) return;
    const radii = this.#pushers.map(
      (force) => force.ask((effect, values) => effect.radius?.(values)) ?? Infinity,
    );
    return { radius: Math.max(0, ...radii), calmSeconds: this.#calmSeconds };
  }

  get #pushers(): ActiveEffect[] {
    return this.#forces.filter(({ readsPointers }) => readsPointers);
  }

  /** How long a disturbance lasts. */
  get #calmSeconds(): number {
    const { context } = this;
    const stated = Math.max(
      0,
      ...this.#forces.map(
        (force) => force.ask((effect, values) => effect.calmSeconds?.(values, context)) ?? 0,
      ),
    );
    // Held blocks have no spring, but a pointer goes on pushing them for a while after it stops.
    if (this.holdsBlocks && stated) return stated + (this.#pushers.length ? this.#returnSeconds : 0);
    return Math.max(stated, DECAY_RETURNS * this.#returnSeconds);
  }

  #wake(): void {
    this.#restlessSeconds = Math.max(this.#restlessSeconds, this.#calmSeconds);
  }
}
