// From sources, settings and the size of the box to formations.
import { contained, type Size } from '../util/geometry.js';
import type { Formation } from '../core/formation.js';
import { clamp } from '../util/math.js';
import { nextTask } from '../util/slices.js';
import type { DepthMap } from '../sources/depth-map.js';
import { cropsByPixels, type Fitting, keepsShape } from '../sources/fitting.js';
import { withPalette } from '../sources/palette/index.js';
import { checkGrid, type LookName, type FormOptions, type Source } from '../sources/source.js';
import type { Looks } from './lineup.js';
import type { Settings } from './settings.js';

/** A smaller change of the box is not worth new blocks. */
const REGRID_SIZE_RATIO = 1.4;
const REGRID_ASPECT_RATIO = 1.02;
/** Fewer would save a weak device next to nothing, and would make a logo unreadable. */
const FEWEST_CELLS = 4096;
const LONG_UPLOAD_CELLS = 250_000;

const formed = new WeakMap<Source, { key: string; formation: Formation }>();

/** Letters need about this many blocks to the em. Those of a photo carry the outline, and need fewer. */
const BLOCKS_PER_EM: Record<LookName, number> = { photo: 7, pixel: 22, voxel: 14, brick: 14 };

/** The settings that decide which blocks there are, with their colours resolved. */
export type Forming = Omit<Settings, 'palette'> & {
  looks: Looks;
  palette: FormOptions['palette'];
  /** One for each source. */
  fittings: Fitting[];
};

/** Blocks of 4 to 8 CSS pixels, or finer where a small picture or small letters need that. */
function pixelColumns(source: Source, { width, height }: Size): number {
  if (source.isModel) return clamp(Math.min(width, height) / 2.2, 64, 300);
  const forLetters = BLOCKS_PER_EM.pixel * (source.ems ?? 0);
  const legible = Math.min(Math.max(forLetters, 48), width / (forLetters ? 1 : 2));
  return Math.max(width / clamp(Math.max(width, height) / 150, 4, 8), legible);
}

/** Blocks of up to 14 CSS pixels read as solids, where smaller ones read as noise. */
function autoColumns(source: Source, look: LookName, { width, height }: Size): number {
  if (look === 'pixel') return pixelColumns(source, { width, height });
  if (source.isModel) return clamp(Math.min(width, height) / 11, 32, 64);
  const legible = Math.min(BLOCKS_PER_EM[look] * (source.ems ?? 0), width / 3);
  return Math.max(width / clamp(Math.max(width, height) / 48, 5, 14), legible);
}

/** `share` of the columns that were asked for, and at most `maxSide` a side. */
export function recipeFor(
  source: Source,
  settings: Forming,
  fitting: Fitting,
  box: Size,
  share: number,
  maxSide: number,
): FormOptions & { isLowered: boolean } {
  const { grid, keyColor, keyTolerance, sampling, palette, dither } = settings;
  const look = settings.looks[source.isModel ? 'model' : 'picture'];
  const aspect = keepsShape(fitting) && !source.isModel ? source.width / source.height : 0;
  const { width, height } = source.isModel ? { width: 1, height: 1 } : aspect ? source : box;
  const rowsFor = (columns: number): number => Math.max(Math.round((columns * height) / width), 1);
  const asked = grid === 'auto' ? Math.ceil(autoColumns(source, look, contained(box, aspect))) : grid;
  if (grid !== 'auto') checkGrid(asked, rowsFor(asked));
  const affordable = Math.round(clamp(Math.sqrt((FEWEST_CELLS * width) / height), asked * share, asked));
  const columns = Math.max(Math.min(affordable, maxSide, Math.floor((maxSide * width) / height)), 1);
  return {
    look,
    columns,
    rows: Math.min(rowsFor(columns), maxSide),
    aspect,
    shown: contained({ width: box.width * devicePixelRatio, height: box.height * devicePixelRatio }, aspect),
    box,
    natural: { width: source.width, height: source.height },
    fitting,
    crop: fitting.fit === 'cover' ? width / height : 0,
    keyColor,
    keyTolerance,
    sampling,
    seed: source.isModel ? settings.seed : 0,
    palette,
    dither,
    isLowered: columns < asked,
  };
}

export async function formationOf(
  source: Source,
  options: FormOptions,
  depthMap: DepthMap,
  signal: AbortSignal,
): Promise<Formation> {
  const { box, fitting } = options;
  const followsBox = !source.isModel && (fitting.corners || cropsByPixels(fitting));
  const key = JSON.stringify([
    { ...options, shown: 0, box: followsBox && box, fitting: source.isModel || fitting },
    depthMap.url,
  ]);
  if (formed.get(source)?.key === key) return formed.get(source)!.formation;
  const formation = await withPalette(await source.form(options, signal), options, signal);
  if (!source.isModel) formation.heights = await depthMap.heights(options, signal);
  // The upload that follows is long enough for a task of its own.
  if (formation.columns * formation.rows > LONG_UPLOAD_CELLS) await nextTask();
  signal.throwIfAborted();
  formed.set(source, { key, formation });
  return formation;
}

/** Lets go of a source's blocks, which it would otherwise keep for as long as it is open. */
export function forgetFormation(source: Source): void {
  formed.delete(source);
}

/** Whether blocks that were made for one box would look wrong in another. */
export function isOutgrown(planned: Size, box: Size, { grid, fittings }: Forming): boolean {
  const [wider, taller] = [box.width / planned.width, box.height / planned.height];
  const exceeds = (limit: number, ...ratios: number[]): boolean =>
    ratios.some((ratio) => ratio > limit || 1 / ratio > limit);
  const isRounded = fittings.some(({ corners }) => corners);
  return (
    ((grid === 'auto' || isRounded) && exceeds(REGRID_SIZE_RATIO, wider, taller)) ||
    ((isRounded || !fittings.every(keepsShape)) && exceeds(REGRID_ASPECT_RATIO, wider / taller)) ||
    (fittings.some(cropsByPixels) && exceeds(REGRID_ASPECT_RATIO, wider, taller))
  );
}
