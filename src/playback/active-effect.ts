import type { Definition } from '../effects/registry.js';
import type { EffectContext, EffectValues, EffectSetting, Press } from '../effects/effect.js';
import { clamp, wrap, smoothstep } from '../util/math.js';

const FADE_SECONDS = 0.5;
const DEFAULT_PRESS_SECONDS = 2;
const MAX_PRESSES = 32;

type Values = EffectValues<Record<string, EffectSetting>>;

/** One effect on one element: its settings there, its clock, and how far it has faded in. */
export class ActiveEffect {
  readonly definition: Definition;
  /** It is in the `effect` attribute, and not just on its way out. */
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
  get isStirring(): boolean {
    return this.runsAlways || this.presses.length > 0;
  }

  /** It moves blocks by a law of its own, so they don't come home while it lasts. */
  get holdsBlocks(): boolean {
    return !!this.definition.shader?.hooks.includes('integrate');
  }

  /** It never dies down. Such an effect fades in and out as it joins and leaves the list. */
  get runsAlways(): boolean {
    const { kind, clock } = this.definition;
    return (
      (kind === 'live' && !this.readsPresses) ||
      (kind === 'force' && !!(clock || !(this.readsPointers || this.holdsBlocks)))
    );
  }

  get isOver(): boolean {
    return (
      this.definition.isOff || (!this.isListed && !(this.runsAlways && this.#fade) && !this.presses.length)
    );
  }

  get weight(): number {
    return this.runsAlways ? smoothstep(0, 1, this.#fade) : 1;
  }

  /** `settings` are the element's, by property. */
  configure(settings: object): void {
    const entries = this.definition.bound.map(({ key, property, setting }) => [
      key,
      Reflect.get(settings, property) ?? setting.default,
    ]);
    this.#values = Object.fromEntries(entries);
  }

  /** Calls one of the effect's own functions. One that throws turns the effect off, and nothing else. */
  ask<Answer>(question: (definition: Definition, values: Values) => Answer): Answer | undefined {
    try {
      return question(this.definition, this.#values);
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
        this.ask((effect, values) => effect.calmSeconds?.(values, context)) ?? DEFAULT_PRESS_SECONDS;
      this.presses = this.presses.filter((press) => (press.seconds += seconds) < lifetime);
    }
    if (!clock) return;
    const rate = this.ask((_, values) => clock.rate(values)) ?? 0;
    this.#phase = wrap(this.#phase + rate * seconds, clock.period) || 0;
  }

  /** The members of the shader's `Uniforms`, in order. `given` has those that the timeline fills. */
  uniforms(given: object, context: EffectContext): number[] {
    const { shader, settings } = this.definition;
    const all: Record<string, unknown> = {
      ...given,
      weight: this.weight,
      phase: this.#phase,
      seconds: this.#seconds,
      ...this.#values,
      ...this.ask((effect, values) => effect.uniforms?.(values, { ...context, presses: this.presses })),
    };
    return shader.uniforms.map((name) => {
      const value = all[name];
      return (typeof value === 'string' ? settings?.[name]?.options?.indexOf(value) : Number(value)) || 0;
    });
  }
}
