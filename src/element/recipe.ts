// From sources, settings and the size of the box to formations.
import { contained, type Size } from '../util/geometry.js';
import type { Formation } from '../core/formation.js';
import { clamp } from '../util/math.js';
import { checkGrid, type Recipe, type Source } from '../sources/source.js';
import type { Settings } from './settings.js';

/** A smaller change of the box is not worth new blocks. */
const REGRID_SIZE_RATIO = 1.4;
const REGRID_ASPECT_RATIO = 1.02;
/** Fewer would save a weak device next to nothing, and would make a logo unreadable. */
const FEWEST_CELLS = 4096;

const formed = new WeakMap<Source, { key: string; formation: Formation }>();

/** Blocks of 4 to 8 CSS pixels read as cubes. A small picture or small letters need finer ones. */
function autoColumns(source: Source, { width, height }: Size): number {
  if (source.isModel) return clamp(Math.min(width, height) / 2.2, 64, 300);
  const legible = Math.min(Math.max(source.minColumns ?? 0, 48), width / (source.minColumns ? 1 : 2));
  return Math.max(width / clamp(Math.max(width, height) / 150, 4, 8), legible);
}

/** `share` of the columns that were asked for, and at most `maxSide` a side. */
export function recipeFor(
  source: Source,
  settings: Settings,
  box: Size,
  share: number,
  maxSide: number,
): Recipe & { isLowered: boolean } {
  const { fit, grid, keyColor, keyTolerance, sampling } = settings;
  const aspect = fit === 'contain' && !source.isModel ? source.width / source.height : 0;
  const { width, height } = source.isModel ? { width: 1, height: 1 } : aspect ? source : box;
  const rowsFor = (columns: number): number => Math.max(Math.round((columns * height) / width), 1);
  const asked = grid === 'auto' ? Math.ceil(autoColumns(source, contained(box, aspect))) : grid;
  if (grid !== 'auto') checkGrid(asked, rowsFor(asked));
  const affordable = Math.round(clamp(Math.sqrt((FEWEST_CELLS * width) / height), asked * share, asked));
  const columns = Math.max(Math.min(affordable, maxSide, Math.floor((maxSide * width) / height)), 1);
  return {
    columns,
    rows: Math.min(rowsFor(columns), maxSide),
    aspect,
    crop: fit === 'cover' ? width / height : 0,
    keyColor,
    keyTolerance,
    sampling,
    seed: source.isModel ? settings.seed : 0,
    isLowered: columns < asked,
  };
}

export async function formationOf(source: Source, recipe: Recipe, signal: AbortSignal): Promise<Formation> {
  const key = JSON.stringify(recipe);
  if (formed.get(source)?.key === key) return formed.get(source)!.formation;
  const formation = await source.form(recipe, signal);
  formed.set(source, { key, formation });
  return formation;
}

/** Whether blocks that were made for one box would look wrong in another. */
export function isOutgrown(planned: Size, box: Size, { grid, fit }: Settings): boolean {
  const [wider, taller] = [box.width / planned.width, box.height / planned.height];
  const exceeds = (ratio: number, limit: number): boolean => ratio > limit || 1 / ratio > limit;
  return (
    (grid === 'auto' && (exceeds(wider, REGRID_SIZE_RATIO) || exceeds(taller, REGRID_SIZE_RATIO))) ||
    (fit !== 'contain' && exceeds(wider / taller, REGRID_ASPECT_RATIO))
  );
}
