// The second stage: from an open source to a formation, which has the home and the colour of each block.
import type { Formation } from '../core/formation.js';
import { simulationOf } from '../playback/effects-in-force.js';
import { PALETTE } from '../sources/chunks.js';
import { cropsByPixels, keepsShape } from '../sources/crop.js';
import { type Fitting } from '../sources/fitting.js';
import type { FormOptions, Source } from '../sources/source.js';
import { contained, type Size } from '../util/geometry.js';
import { nextTask } from '../util/slices.js';
import { heightsOf } from './depth-map.js';
import { gridFor } from './grid.js';
import { looksOf } from './look.js';
import type { Request } from './types.js';

/** A smaller change of the box is not worth new blocks. */
const REGRID_SIZE_RATIO = 1.4;
const REGRID_ASPECT_RATIO = 1.02;
const LONG_UPLOAD_CELLS = 250_000;

export interface FormInputs {
  request: Request;
  fitting: Fitting;
  box: Size;
  depthMap?: Source;
  /** The share of the columns that the device can afford, and the most cells that it takes on a side. */
  share: number;
  maxSide: number;
  /** The most cells that the element's simulation takes. */
  maxCells?: number;
}

export interface Formed {
  formation: Formation;
  /** It has fewer columns than the page asked for. */
  isLowered: boolean;
}

const cache = new WeakMap<Source, { key: string; depthMap?: Source; formation: Formation }>();

/** It changes when the request needs other blocks. The remaining settings only move or light them. */
export function formKeyOf(request: Request, hasModel: boolean): string {
  const { settings, keyColor, palette, colorScheme } = request;
  const { grid, keyTolerance, shape, dither, sampling, seed } = settings;
  // Slides that share a crop count once, so that adding a slide makes no new blocks.
  const fittings = [...new Set(request.fittings.map((fitting) => JSON.stringify(fitting)))];
  const ofModels = hasModel && [sampling, seed];
  return JSON.stringify([
    grid,
    looksOf(settings),
    keyColor,
    keyTolerance,
    palette,
    dither,
    shape,
    fittings,
    colorScheme,
    ofModels,
    !simulationOf(request.inForce),
  ]);
}

/** Whether blocks that were made for one box would look wrong in the box of this request. */
export function needsRegrid(madeFor: Size, { box, settings, fittings }: Request): boolean {
  const [wider, taller] = [box.size.width / madeFor.width, box.size.height / madeFor.height];
  if (!(wider * taller)) return false;
  const exceeds = (limit: number, ...ratios: number[]): boolean =>
    ratios.some((ratio) => ratio > limit || 1 / ratio > limit);
  const isRounded = fittings.some(({ corners }) => corners);
  return (
    ((settings.grid === 'auto' || isRounded) && exceeds(REGRID_SIZE_RATIO, wider, taller)) ||
    ((isRounded || !fittings.every(keepsShape)) && exceeds(REGRID_ASPECT_RATIO, wider / taller)) ||
    (fittings.some(cropsByPixels) && exceeds(REGRID_ASPECT_RATIO, wider, taller))
  );
}

/** Each source keeps its last formation, so asking again for the same costs nothing. */
export async function form(source: Source, inputs: FormInputs, signal: AbortSignal): Promise<Formed> {
  const { box, fitting, depthMap, request } = inputs;
  const { isLowered, ...options } = optionsFor(source, inputs);
  const followsBox = fitting.corners || cropsByPixels(fitting);
  const ofPictures = !source.isModel && [fitting, followsBox && box, request.colorScheme];
  const key = JSON.stringify([{ ...options, shown: 0, box: 0, fitting: 0 }, ofPictures]);
  const cached = cache.get(source);
  if (cached?.key === key && cached.depthMap === depthMap) return { formation: cached.formation, isLowered };

  let formation = await source.form(options, signal);
  if (typeof options.palette === 'number' || options.palette.length)
    formation = await (await PALETTE.load()).withPalette(formation, options, signal);
  if (depthMap && !source.isModel) formation.heights = await heightsOf(depthMap, options, signal);
  // The upload that follows is long enough for a task of its own.
  if (formation.columns * formation.rows > LONG_UPLOAD_CELLS) await nextTask();
  signal.throwIfAborted();
  cache.set(source, { key, depthMap, formation });
  return { formation, isLowered };
}

/** Frees a source's formation, which it would otherwise keep for as long as it is open. */
export function forgetFormation(source: Source): void {
  cache.delete(source);
}

function optionsFor(source: Source, inputs: FormInputs): FormOptions & { isLowered: boolean } {
  const { request, fitting, box, share, maxSide, maxCells } = inputs;
  const { settings, keyColor, palette } = request;
  const { grid, keyTolerance, sampling, dither } = settings;
  const look = looksOf(settings)[source.isModel ? 'model' : 'picture'];
  const aspect = keepsShape(fitting) && !source.isModel ? source.width / source.height : 0;
  return {
    ...gridFor(source, { grid, look, box, aspect, share, maxSide, maxCells }),
    look,
    aspect,
    shown: contained({ width: box.width * devicePixelRatio, height: box.height * devicePixelRatio }, aspect),
    box,
    natural: { width: source.width, height: source.height },
    fitting,
    crop: fitting.fit === 'cover' && !source.isModel ? box.width / box.height : 0,
    keyColor,
    keyTolerance,
    sampling,
    seed: source.isModel ? settings.seed : 0,
    palette,
    dither,
  };
}
