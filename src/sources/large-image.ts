// A picture of many megapixels, which is drawn from a copy of just the size that is needed.
import type { Formation } from '../core/formation.js';
import { contained, type Size } from '../util/geometry.js';
import type { Paint } from './detail.js';
import { formPicture, rasterScale } from './picture.js';
import { Reducer } from './reducer.js';
import { credentialsFor } from './response.js';
import type { FormOptions, Source } from './source.js';

/** A smaller picture decodes within a frame or two. */
export const LARGE_PIXELS = 3_000_000;
/** The box has kept its size for this long before a new copy is made for it. */
const SETTLE_MS = 200;

/** Has the source formed off the page's thread. Returns whether that works, which also shows that the file is whole. */
export async function formOffThread(source: Source, image: HTMLImageElement): Promise<boolean> {
  const request = { cache: 'force-cache', credentials: credentialsFor(image.crossOrigin ?? '') } as const;
  const file = await fetch(image.currentSrc, request)
    .then((response) => response.blob())
    .catch(() => {});
  const reducer = file && new Reducer(file);
  if (!reducer || !(await reducer.scaled(1, 1))) return false;
  const { form, width, height } = source;
  source.form = async (options, signal) =>
    (await formReduced(reducer, { width, height }, options, signal)) ?? form(options, signal);
  return true;
}

async function formReduced(
  reducer: Reducer,
  size: Size,
  options: FormOptions,
  signal: AbortSignal,
): Promise<Formation | undefined> {
  const copyAt = (scale: number): Promise<ImageBitmap | undefined> =>
    reducer.scaled(
      ...([size.width, size.height].map((side) => Math.round(side * Math.min(scale, 1)) || 1) as [
        number,
        number,
      ]),
    );
  const part = contained(size, options.crop);
  const { shown, columns, look } = options;
  const forDisplay = Math.max(shown.width / part.width, shown.height / part.height, columns / part.width);
  let copy = await copyAt(look === 'photo' ? forDisplay : rasterScale(part, options));
  if (!copy) return;
  let wanted = 0;
  const paint: Paint = (context, width, height) => {
    wanted = Math.min(Math.max(width / size.width, height / size.height), 1);
    context.drawImage(copy!, 0, 0, width, height);
  };
  const formation = await formPicture({ width: copy.width, height: copy.height }, paint, options, signal);
  const { detail } = formation;
  if (!detail) return formation;

  let timer = 0;
  const { read } = detail;
  detail.read = (layout, onSharper) => {
    const canvas = read(layout, onSharper);
    clearTimeout(timer);
    if (Math.abs(wanted * size.width - copy!.width) < 1) return canvas;
    timer = window.setTimeout(async () => {
      const sharper = await copyAt(wanted);
      if (!sharper) return;
      copy = sharper;
      detail.version++;
      onSharper();
    }, SETTLE_MS);
    return canvas;
  };
  return formation;
}
