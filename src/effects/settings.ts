// Derives the element's attributes and properties from an effect's table of settings.
import {
  DEGREES,
  either,
  flag,
  keyword,
  length,
  number,
  SECONDS,
  type Setting,
  SHARE,
  text,
  whole,
} from '../util/setting.js';
import { refuse } from './check.js';
import type { Effect, EffectSetting } from './effect.js';

const UNITS = { share: SHARE, length: SHARE, seconds: SECONDS, degrees: DEGREES };

export interface BoundSetting {
  /** Its name in the effect's table. */
  key: string;
  attribute: string;
  property: string;
  declared: EffectSetting;
  setting: Setting<unknown>;
}

function settingFor({
  default: fallback,
  min,
  max,
  unit,
  isWhole,
  options,
}: EffectSetting): Setting<unknown> {
  if (typeof fallback === 'boolean') return flag;
  if (fallback === '') return text();
  const plain = number(Number(fallback), min ?? -Infinity, max ?? Infinity, unit && UNITS[unit]);
  const numeric = isWhole ? whole(plain) : unit === 'length' ? length(plain) : plain;
  if (!options) return numeric;
  const takesNumbers = min !== undefined || max !== undefined;
  return {
    ...(takesNumbers ? either(keyword(...options), numeric) : keyword(...options)),
    default: fallback,
  };
}

export function bindSettings(effect: Effect): BoundSetting[] {
  return Object.entries(effect.settings ?? {}).map(([key, declared]) => {
    const attribute = declared?.attribute ?? `${effect.name}-${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
    if (!/^[a-z][a-z\d-]*$/.test(attribute)) refuse(effect, `can't have the attribute "${attribute}"`);
    const setting = settingFor(declared ?? {});
    // A flag is off unless its attribute is there, so its default must be false.
    const isValid =
      setting === flag
        ? !declared.default
        : setting.parse(`${declared?.default}`, () => {}) === declared?.default;
    if (!isValid || declared?.default === undefined)
      refuse(effect, `needs a default for "${key}" that is ${setting === flag ? 'false' : setting.accepts}`);
    const property = attribute.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    return { key, attribute, property, declared, setting };
  });
}
