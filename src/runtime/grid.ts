// How many blocks a source gets.
import { checkGrid, type LookName, type Source } from '../sources/source.js';
import { contained, type Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';

/** Fewer cells would save a weak device next to nothing, and would make a logo unreadable. */
const FEWEST_CELLS = 4096;
/** Letters need about this many blocks to the em. The blocks of a photo carry the outline, so they need fewer. */
const BLOCKS_PER_EM: Record<LookName, number> = { photo: 7, pixel: 22, voxel: 14, brick: 14 };

export interface GridInputs {
  grid: number | 'auto';
  look: LookName;
  box: Size;
  /** The aspect ratio of what the blocks cover, or 0 if they cover the whole box. */
  aspect: number;
  /** The share of the columns that the device can afford. */
  share: number;
  maxSide: number;
  maxCells?: number;
}

/** Gives blocks of 4 to 8 CSS pixels, or finer ones where a small picture or small letters need that. */
function pixelColumns(source: Source, { width, height }: Size): number {
  if (source.isModel) return clamp(Math.min(width, height) / 2.2, 64, 300);
  const forLetters = BLOCKS_PER_EM.pixel * (source.ems ?? 0);
  const legible = Math.min(Math.max(forLetters, 48), width / (forLetters ? 1 : 2));
  return Math.max(width / clamp(Math.max(width, height) / 150, 4, 8), legible);
}

/** Gives blocks of up to 14 CSS pixels, which read as solids where smaller ones read as noise. */
function autoColumns(source: Source, look: LookName, { width, height }: Size): number {
  if (look === 'pixel') return pixelColumns(source, { width, height });
  if (source.autoSide) return source.autoSide(clamp(Math.min(width, height) / 11, 32, 64));
  const legible = Math.min(BLOCKS_PER_EM[look] * (source.ems ?? 0), width / 3);
  return Math.max(width / clamp(Math.max(width, height) / 48, 5, 14), legible);
}

/** Throws a failure if the grid that the page asks for is over the limit. */
export function gridFor(
  source: Source,
  { grid, look, box, aspect, share, maxSide, maxCells = Infinity }: GridInputs,
): { columns: number; rows: number; isLowered: boolean } {
  const { width, height } = source.isModel ? { width: 1, height: 1 } : aspect ? source : box;
  const rowsFor = (columns: number): number => Math.max(Math.round((columns * height) / width), 1);
  const asked = grid === 'auto' ? Math.ceil(autoColumns(source, look, contained(box, aspect))) : grid;
  if (grid !== 'auto') checkGrid(asked, rowsFor(asked));
  const affordable = Math.round(clamp(Math.sqrt((FEWEST_CELLS * width) / height), asked * share, asked));
  const columns = Math.max(
    Math.min(
      affordable,
      maxSide,
      Math.floor(Math.min((maxSide * width) / height, Math.sqrt((maxCells * width) / height))),
    ),
    1,
  );
  return { columns, rows: Math.min(rowsFor(columns), maxSide), isLowered: columns < asked };
}
