import type { RunningEffect } from '../core/shot.js';
import type { Definition } from '../effects/registry.js';
import type { EffectContext, EffectData, EffectValues, EffectSetting, Press } from '../effects/effect.js';
import { clamp, wrap, smoothstep } from '../util/math.js';

const FADE_SECONDS = 0.5;
const DEFAULT_PRESS_SECONDS = 2;
const MAX_PRESSES = 32;
/** An effect's data is compared and uploaded in each frame, which for this many numbers takes a fraction of a millisecond. */
const MAX_DATA = 65_536;

type Values = EffectValues<Record<string, EffectSetting>>;

/** One effect on one element: its settings there, its clock, and how far it has faded in. */
export class ActiveEffect {
  readonly definition: Definition;
  /** It is in the `effect` attribute. One that is not stays active until it has faded out. */
  isListed = true;
  presses: Press[] = [];
  #values: Values = {};
  #fade = 0;
  #phase = 0;
  #seconds = 0;

  constructor(definition: Definition) {
    this.definition = definition;
  }

  get readsPointers(): boolean {
    return !!this.definition.reads?.includes('pointers');
  }

  get readsPresses(): boolean {
    return !!this.definition.reads?.includes('presses');
  }

  /** It is moving blocks now, with no pointer to drive it. */
  get isAnimating(): boolean {
    return this.runsAlways || this.presses.length > 0;
  }

  /** It replaces the spring that pulls blocks home, as gravity does, so they stay away while it lasts. */
  get holdsBlocks(): boolean {
    return !!this.definition.shader?.hooks.includes('integrate');
  }

  /** It never comes to rest. Such an effect fades in and out as it joins and leaves the list. */
  get runsAlways(): boolean {
    const { kind, clock, state } = this.definition;
    return (
      (kind === 'live' && !this.readsPresses && !state) ||
      (kind === 'force' && !!(clock || !(this.readsPointers || this.holdsBlocks)))
    );
  }

  get isFinished(): boolean {
    return (
      this.definition.isOff || (!this.isListed && !(this.runsAlways && this.#fade) && !this.presses.length)
    );
  }

  get weight(): number {
    return this.runsAlways ? smoothstep(0, 1, this.#fade) : 1;
  }

  /** Picks the effect's own values out of the element's settings. */
  configure(settings: object): void {
    const entries = this.definition.bound.map(({ key, property, setting }) => [
      key,
      Reflect.get(settings, property) ?? setting.default,
    ]);
    this.#values = Object.fromEntries(entries);
  }

  /** Calls one of the effect's own functions. One that throws turns the effect off, and nothing else. */
  call<Result>(run: (definition: Definition, values: Values) => Result): Result | undefined {
    try {
      return run(this.definition, this.#values);
    } catch (error) {
      this.definition.turnOff('its JavaScript', `${error}`);
    }
  }

  press(press: Press): void {
    if (this.readsPresses && this.isListed)
      this.presses = [...this.presses, { ...press }].slice(-MAX_PRESSES);
  }

  skipFade(): void {
    if (!this.isListed) this.presses = [];
    this.#fade = Number(this.isListed);
  }

  rewind(): void {
    this.#phase = this.#seconds = 0;
    this.presses = [];
    this.skipFade();
  }

  step(seconds: number, context: EffectContext): void {
    const { clock } = this.definition;
    this.#seconds += seconds;
    this.#fade = clamp(this.#fade + (this.isListed ? seconds : -seconds) / FADE_SECONDS);
    if (this.presses.length) {
      const lifetime =
        this.call((effect, values) => effect.calmSeconds?.(values, context)) ?? DEFAULT_PRESS_SECONDS;
      this.presses = this.presses.filter((press) => (press.seconds += seconds) < lifetime);
    }
    if (!clock) return;
    const rate = this.call((_, values) => clock.rate(values)) ?? 0;
    this.#phase = wrap(this.#phase + rate * seconds, clock.period) || 0;
  }

  /** The values of the shader's `Uniforms`, in the order of its members. `given` has those that come from the timeline. */
  uniforms(given: object, shared: EffectContext): RunningEffect['values'] {
    const { code, settings } = this.definition;
    const context = { ...shared, presses: this.presses };
    const all: Record<string, unknown> = {
      ...given,
      weight: this.weight,
      phase: this.#phase,
      seconds: this.#seconds,
      ...this.#values,
      ...this.call((effect, values) => effect.uniforms?.(values, context)),
      ...this.#readData(context),
    };
    return (code.module?.uniforms ?? []).map((name) => {
      const value = all[name];
      if (value && typeof value === 'object') return value as ArrayLike<number>;
      return (typeof value === 'string' ? settings?.[name]?.options?.indexOf(value) : Number(value)) || 0;
    });
  }

  #readData(context: EffectContext): EffectData | undefined {
    const data = this.call(({ data }, values) => (typeof data === 'function' ? data(values, context) : data));
    let count = 0;
    for (const [name, array] of Object.entries(data ?? {})) {
      count += array?.length;
      if (count <= MAX_DATA) continue;
      const cause = count
        ? `with "${name}" it has ${count} numbers, over the limit of 65,536.`
        : `"${name}" is not an array of numbers.`;
      return void this.definition.turnOff('its data', cause);
    }
    return data;
  }
}
