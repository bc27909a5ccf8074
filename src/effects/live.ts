import type { Point } from '../core/camera.js';
import { clamp, isSameList, wrap } from '../core/math.js';
import { fallSeconds, MAX_RESTITUTION } from './heap.js';
import type { EffectSettings } from './settings.js';

export const MAX_STEP_SECONDS = 1 / 30;
/** As the `pointers` array in frame.wgsl. */
const MAX_POINTERS = 10;
const FADE_SECONDS = 0.5;
/** After this many return times, a spring has less than a ten-thousandth of its way to go. */
const DECAY_RETURNS = 2.2;
/** Times the fall time: a block has slid to its place in the heap, to the eye and to the last bit. */
const [SEEN_SLIDE, WHOLE_SLIDE] = [2, 3.2];
/** The effects that fade in and out, each with the period at which the shaders let its clock wrap. */
const PERIODS = { wave: 1, flow: 192, spray: 256 };
type Fading = keyof typeof PERIODS;
const FADING = Object.keys(PERIODS) as Fading[];

/** The clocks of the live effects. It knows from their decay times when motion has died down. */
export class LiveEffects {
  /** For each pointer: x and y now, then a step ago, in scene units. */
  trails: number[][] = [];
  /** The picture's height, in scene units. */
  height = 1;
  #settings!: EffectSettings;
  #effects: string[] = [];
  readonly #fades = { wave: 0, flow: 0, spray: 0 };
  readonly #phases = { wave: 0, flow: 0, spray: 0 };
  #pointers = new Map<unknown, Point>();
  #gravitySeconds = 0;
  #stillSeconds = 0;
  #restlessSeconds = 0;

  /** The simulation has work to do. */
  get isRestless(): boolean {
    return this.#restlessSeconds > 0 || this.#isShowing('flow');
  }

  get isMoving(): boolean {
    return this.isRestless || this.isDeforming;
  }

  /** Effects without state have blocks away from home. */
  get isDeforming(): boolean {
    return this.#isShowing('wave') || this.#isShowing('spray');
  }

  /** Some blocks are moved or held by the simulation. */
  get hasState(): boolean {
    return this.isRestless || this.isEverywhere || this.trails.length > 0;
  }

  /** The simulation acts on all blocks, not only on those near a pointer. */
  get isEverywhere(): boolean {
    return this.#isShowing('flow') || this.#effects.includes('gravity');
  }

  get calmSeconds(): number {
    const { magnetReturn, flowReturn, magnetRadius, magnetStrength } = this.#settings;
    const spring = DECAY_RETURNS * Math.max(magnetReturn, this.#isShowing('flow') ? flowReturn : 0);
    if (!this.#effects.includes('gravity')) return spring;
    const toss = this.#effects.includes('magnet') ? 2 * magnetRadius * Math.abs(magnetStrength) : 0;
    return fallSeconds(this.#settings, this.height + toss, WHOLE_SLIDE) + (toss && magnetReturn);
  }

  get features(): unknown[] {
    const names = [...this.#effects, ...FADING.filter((name) => this.#isShowing(name))];
    return [...names, (this.hasState || names.includes('magnet')) && 'state'];
  }

  get uniforms(): object {
    const settings = this.#settings;
    const [waveWeight, flowWeight, sprayWeight] = FADING.map((name) => {
      const fade = this.#fades[name];
      return fade * fade * (3 - 2 * fade);
    });
    return {
      waveWeight,
      flowWeight,
      sprayWeight,
      wavePhase: this.#phases.wave,
      flowTime: this.#phases.flow,
      sprayPhase: this.#phases.spray,
      pointers: this.trails.flat(),
      pointerCount: this.trails.length,
      magnetReturnTime: settings.magnetReturn,
      flowReturnTime: settings.flowReturn,
      gravityClock: Math.min(this.#gravitySeconds, settings.gravityStagger + 1),
      gravityRestitution: Math.min(settings.restitution, MAX_RESTITUTION),
      gravitySleepThreshold: settings.sleepThreshold,
      gravityHeapHeight: settings.heapHeight === 'auto' ? this.height / 4 : settings.heapHeight,
      collapseSeconds: fallSeconds(settings, this.height, SEEN_SLIDE),
    };
  }

  /** An effect that is added fades in, unless nobody would see it do so. */
  configure(settings: EffectSettings, effects: string[], isInstant: boolean): void {
    if (settings === this.#settings && isSameList(effects, this.#effects)) return;
    const { hasState } = this;
    if (!effects.includes('gravity')) this.#gravitySeconds = 0;
    this.#settings = settings;
    this.#effects = effects;
    for (const name of FADING) if (isInstant && effects.includes(name)) this.#fades[name] = 1;
    if (hasState || this.hasState) this.#wake();
  }

  /** What the simulation builds on has changed. */
  stir(): void {
    if (this.hasState) this.#wake();
  }

  reset(): void {
    for (const name of FADING) {
      this.#phases[name] = 0;
      this.#fades[name] = +this.#effects.includes(name);
    }
    this.#gravitySeconds = this.#restlessSeconds = 0;
    this.#pointers = new Map();
    this.trails = [];
    this.stir();
  }

  step(seconds: number, seen: Map<unknown, Point>): void {
    const { waveSpeed, flowSpeed, sprayLife, magnetReturn } = this.#settings;
    const rates = { wave: waveSpeed, flow: flowSpeed, spray: 1 / sprayLife };
    this.#restlessSeconds = Math.max(this.#restlessSeconds - Math.min(seconds, MAX_STEP_SECONDS), 0);
    if (this.#isShowing('flow')) this.#wake();
    for (const name of FADING) {
      this.#fades[name] = clamp(
        this.#fades[name] + (this.#effects.includes(name) ? seconds : -seconds) / FADE_SECONDS,
      );
      this.#phases[name] = wrap(this.#phases[name] + rates[name] * seconds, PERIODS[name]);
    }
    const hasGravity = this.#effects.includes('gravity');
    if (hasGravity) this.#gravitySeconds += seconds;

    const pointers = new Map(this.#effects.includes('magnet') ? [...seen].slice(0, MAX_POINTERS) : []);
    const before = this.#pointers;
    this.#pointers = pointers;
    this.trails = [...pointers].map(([id, { x, y }]) => [
      x,
      y,
      before.get(id)?.x ?? x,
      before.get(id)?.y ?? y,
    ]);
    const hasMoved =
      pointers.size !== before.size || this.trails.some(([x, y, x0, y0]) => x !== x0 || y !== y0);
    this.#stillSeconds = hasMoved ? 0 : this.#stillSeconds + seconds;
    if (hasMoved) this.#wake();
    // A pointer that was left on the heap would toss it for ever.
    if (hasGravity && this.#stillSeconds > magnetReturn) this.trails = [];
  }

  #isShowing(name: Fading): boolean {
    return this.#fades[name] > 0 || this.#effects.includes(name);
  }

  #wake(): void {
    this.#restlessSeconds = Math.max(this.#restlessSeconds, this.calmSeconds);
  }
}
