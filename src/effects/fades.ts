import { clamp, wrap } from '../util/math.js';
import type { EffectSettings } from './settings.js';

const FADE_SECONDS = 0.5;
/** The period at which the shaders let each effect's clock wrap. */
const PERIODS = { wave: 1, flow: 192, spray: 256 };
type Fading = keyof typeof PERIODS;
const FADING = Object.keys(PERIODS) as Fading[];

/** The live effects that run on a clock, and that fade in and out as they join and leave the list. */
export class Fades {
  readonly #fades = { wave: 0, flow: 0, spray: 0 };
  readonly #phases = { wave: 0, flow: 0, spray: 0 };
  #effects: string[] = [];

  /** Those that are on the list, or still on their way out. */
  get active(): string[] {
    return FADING.filter((name) => this.#fades[name] || this.#effects.includes(name));
  }

  get uniforms(): object {
    const [waveWeight, flowWeight, sprayWeight] = Object.values(this.#fades).map(
      (fade) => fade * fade * (3 - 2 * fade),
    );
    const [wavePhase, flowTime, sprayPhase] = Object.values(this.#phases);
    return { waveWeight, flowWeight, sprayWeight, wavePhase, flowTime, sprayPhase };
  }

  /** `isInstant`: nobody would see a new effect fade in. */
  configure(effects: string[], isInstant: boolean): void {
    for (const name of FADING) if (isInstant && effects.includes(name)) this.#fades[name] = 1;
    this.#effects = effects;
  }

  step(seconds: number, { waveSpeed, flowSpeed, sprayLife }: EffectSettings): void {
    const rates = { wave: waveSpeed, flow: flowSpeed, spray: 1 / sprayLife };
    for (const name of FADING) {
      this.#fades[name] = clamp(
        this.#fades[name] + (this.#effects.includes(name) ? seconds : -seconds) / FADE_SECONDS,
      );
      this.#phases[name] = wrap(this.#phases[name] + rates[name] * seconds, PERIODS[name]);
    }
  }
}
