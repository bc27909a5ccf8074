// Turns the lengths that a page has given in pixels into shares of the picture, which is all that the runtime knows.
import { inLengths } from '../../effects/lengths.js';
import { allSettings } from '../../settings/attributes.js';
import type { Settings } from '../../settings/table.js';
import { keepsShape } from '../../sources/crop.js';
import { contained } from '../../util/geometry.js';
import { fittingsOf, type State } from '../state.js';

/** In CSS pixels. */
export function longerSideOf(state: State): number {
  const { width = 0, height = 1 } = state.report.sizedBy ?? {};
  const aspect = keepsShape(fittingsOf(state)[0]) ? width / height || 0 : 0;
  return Math.max(...Object.values(contained(state.page.box.size, aspect))) || 1;
}

export function withoutPixels(settings: Settings, longerSide: number): Settings {
  const values = allSettings().map((named) => [
    named.property,
    inLengths(Reflect.get(settings, named.property), named, longerSide),
  ]);
  return Object.fromEntries(values);
}
