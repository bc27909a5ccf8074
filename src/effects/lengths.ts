// A length is a share of the picture's longer side. A page may also give it in CSS pixels.
import type { Setting } from '../util/setting.js';
import type { EffectSetting } from './effect.js';

/** On an icon, a default that is widened for a fingertip would otherwise take in the whole picture. */
const WIDEST_DEFAULT = 0.3;

/** Gives a setting's value with pixels turned into a share. `longerSide` is the picture's, in CSS pixels. */
export function inLengths(
  value: unknown,
  { setting, declared }: { setting: Setting<unknown>; declared?: EffectSetting },
  longerSide: number,
): unknown {
  if (setting.isLength && `${value}`.endsWith('px'))
    return setting.clamp!(parseFloat(`${value}`) / longerSide);
  if (!declared?.leastPixels || value !== declared.default) return value;
  return Math.max(Number(value), Math.min(declared.leastPixels / longerSide, WIDEST_DEFAULT));
}
