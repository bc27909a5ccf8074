import { type Framing, place } from '../core/camera.js';
import { type Point } from '../util/geometry.js';
import type { Cast, Formation } from '../core/formation.js';
import { isSameList, wrap } from '../util/math.js';
import type { Disturbance, Field, Shot } from '../core/scene.js';
import { featureBits, Uniforms } from '../core/uniforms.js';
import type { Easing } from './easing.js';
import type { EffectSettings } from './settings.js';

export const MAX_STEP_SECONDS = 1 / 30;
/** After this many return times, a spring has less than a ten-thousandth of its way to go. */
export const DECAY_RETURNS = 2.2;
/** As the `pointers` array in frame.wgsl. */
const MAX_POINTERS = 10;
const NO_KEY = [0, 0, 0, -1];
const LEVEL_VIEW = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** The shaders have room for this many seeds. */
const SEEDS = 2 ** 22;

export interface PlayerSettings extends EffectSettings {
  easing: Easing;
  shape: string;
  gap: number;
  depth: number;
  tilt: number;
  spin: number;
  seed: number;
}

/**
 * An element's motion: it keeps the clocks, says what the next frame shows, and holds nothing of the GPU.
 * This much runs the magnet. `FullPlayer` takes over its fields and adds the rest.
 */
export class Player {
  readonly uniforms = new Uniforms();
  cast?: Cast;
  shape?: Float32Array;
  field?: Field;
  offsets?: Float32Array;
  offsetsVersion = 0;
  protected settings!: PlayerSettings;
  /** The effects that are in force. */
  protected effects: string[] = [];
  /** For each pointer: x and y now, then a step ago, in scene units. */
  protected trails: number[][] = [];
  /** Seconds since a pointer came, moved or went. */
  protected stillSeconds = 0;
  protected lastPointers = new Map<unknown, number[]>();
  /** Seconds until stored motion has died down, which is known without reading anything back. */
  protected restlessSeconds = 0;

  /** The simulation has work to do. */
  get isRestless(): boolean {
    return this.restlessSeconds > 0;
  }

  get isMoving(): boolean {
    return this.isRestless;
  }

  /** Which formation is showing. */
  get index(): number {
    return 0;
  }

  /** The formations in sight. */
  get showing(): Formation[] {
    return this.cast?.formations ?? [];
  }

  configure(settings: PlayerSettings, effects: string[], isStill: boolean, isInstant: boolean): void;
  configure(settings: PlayerSettings, effects: string[]): void {
    if (settings === this.settings && isSameList(effects, this.effects)) return;
    const { hasState } = this;
    this.settings = settings;
    this.effects = effects;
    this.uniforms.set(settings);
    this.uniforms.set({
      view: LEVEL_VIEW,
      thickness: 1,
      seed: wrap(Math.trunc(settings.seed) + Math.round((settings.seed % 1) * SEEDS), SEEDS),
      magnetReturnTime: settings.magnetReturn,
    });
    if (hasState || this.hasState) this.wake();
  }

  show(cast?: Cast): void {
    this.cast = cast;
    this.stir();
  }

  /** What the simulation builds on has changed. */
  stir(): void {
    if (this.hasState) this.wake();
  }

  reset(): void {
    this.restlessSeconds = 0;
    this.lastPointers.clear();
    this.trails = [];
    this.stir();
  }

  /** `pointers` run from 0 to 1 across and down the box. Returns where the simulation acts, if it has work. */
  step(seconds: number, pointers: Map<unknown, Point>, framing: Framing): Disturbance | undefined {
    const { width, height, zoom } = framing;
    const { reach, cell } = place(this.showing[0], framing);
    const { isRestless, lastPointers } = this;
    this.restlessSeconds -= Math.min(seconds, MAX_STEP_SECONDS, this.restlessSeconds);

    const pushing = [...pointers].slice(0, this.effects.includes('magnet') ? MAX_POINTERS : 0);
    this.lastPointers = new Map(
      pushing.map(([id, { x, y }]) => [id, [((x - 0.5) * width) / zoom, ((0.5 - y) * height) / zoom]]),
    );
    this.trails = [...this.lastPointers].map(([id, now]) => [...now, ...(lastPointers.get(id) ?? now)]);
    const hasMoved = !isSameList([...lastPointers.values()].flat(), [...this.lastPointers.values()].flat());
    this.stillSeconds = hasMoved ? 0 : this.stillSeconds + seconds;
    if (hasMoved) this.wake();

    if (!this.hasState || !(isRestless || this.isRestless)) return;
    const inCells = (value: number, at: number): number =>
      at % 2 ? (reach[1] - value) / cell[1] : (reach[0] + value) / cell[0];
    return {
      stretches: this.trails.map((trail) => trail.map(inCells)),
      radiusCells: this.settings.magnetRadius / Math.min(cell[0], cell[1]) + 1,
      calmSeconds: this.calmSeconds,
    };
  }

  /** Writes the uniforms, and gives the rest of what the frame shows. */
  shoot(framing: Framing, usesFastPaths: boolean, here = 0, next = 0): Shot {
    const { shape, hasState, trails } = this;
    const { gap, depth } = this.settings;
    const { width, height, bleed, zoom } = framing;
    const cast = this.cast!;
    const formation = cast.formations[here];
    const offsets =
      this.offsets?.length === formation.columns * formation.rows * 3 ? this.offsets : undefined;
    const isSolid = !!(gap || depth || shape);
    const [hereGrid, nextGrid] = [here, next].map((index) => sourceStruct(cast.formations[index], framing));
    const blockPixels = Math.max(hereGrid[4], hereGrid[5], nextGrid[4]) * zoom;
    this.uniforms.set({
      hereGrid,
      nextGrid,
      canvas: [width + 2 * bleed, height + 2 * bleed],
      box: [width, height],
      zoom,
      solidity: isSolid,
      pointers: trails.flat(),
      pointerCount: trails.length,
    });
    return {
      cast,
      here,
      next,
      features: featureBits([
        ...this.effects,
        (hasState || this.effects.includes('magnet')) && 'state',
        offsets && 'offsets',
      ]),
      framing,
      blockPixels,
      longestPixels: blockPixels + depth * zoom,
      isHome: !offsets && !hasState,
      isFlat: !offsets && !isSolid,
      hasState,
      usesFastPaths,
      shape,
      offsets,
      offsetsVersion: this.offsetsVersion,
    };
  }

  /** Some blocks are moved or held by the simulation. */
  protected get hasState(): boolean {
    return this.isRestless || this.trails.length > 0;
  }

  /** How long a disturbance lasts. */
  protected get calmSeconds(): number {
    return DECAY_RETURNS * this.settings.magnetReturn;
  }

  protected wake(): void {
    this.restlessSeconds = Math.max(this.restlessSeconds, this.calmSeconds);
  }
}

/** The members of `Source` in frame.wgsl, in their order. */
function sourceStruct(formation: Formation, framing: Framing): number[] {
  const { reach, cell, modelScale } = place(formation, framing);
  return [
    formation.columns,
    formation.rows,
    ...reach,
    ...cell,
    modelScale,
    ...(formation.live?.key ?? NO_KEY),
  ];
}
