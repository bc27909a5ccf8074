// A picture of many megapixels, which is drawn from a copy of just the size that is needed.
import type { Formation } from '../core/formation.js';
import { contained, type Size } from '../util/geometry.js';
import type { Paint } from './detail.js';
import { formPicture, rasterScale } from './picture.js';
import { type LargePicture, scaleInWorker } from './scale-worker.js';
import type { FormOptions, Source } from './source.js';

/** After a resize, the box must keep its size for this long before a new copy is made for it. */
const SETTLE_MS = 200;
/** The marker that ends a JPEG, and the bytes of `IEND` and `RIFF`. */
const JPEG_END = 0xffd9;
const PNG_END = 0x49454e44;
const RIFF = 0x52494646;

/** Gives nothing for a file that is cut short. `isComplete` finds that out on the page's thread. */
export async function largeSource(
  still: Source,
  image: HTMLImageElement,
  file: Blob | undefined,
  signal: AbortSignal,
  isComplete: () => Promise<boolean>,
): Promise<Source | undefined> {
  // Chromium keeps the decoded pixels of an image that was drawn on a canvas, but not of one that was made a bitmap.
  if (!file) return withWorker(still, () => createImageBitmap(image));
  const picture = async (): Promise<Blob> => file;
  // The later checks decode the picture, the last of them on the page's thread.
  const isWhole =
    (await hasProperEnding(file)) ||
    (await scaleInWorker(picture, { width: 1, height: 1 }, signal)) ||
    (await isComplete());
  return isWhole ? withWorker(still, picture) : undefined;
}

/** Whether the file ends as a whole JPEG, PNG or WebP does. That saves decoding it just to see if it is cut short. */
async function hasProperEnding(file: Blob): Promise<boolean> {
  const [start, end] = await Promise.all(
    [file.slice(0, 8), file.slice(-8)].map(async (part) => new DataView(await part.arrayBuffer())),
  );
  const isWholeWebp = start.getUint32(0) === RIFF && start.getUint32(4, true) + 8 === file.size;
  return isWholeWebp || end.getUint16(6) === JPEG_END || end.getUint32(0) === PNG_END;
}

/** Draws the source from small copies that a worker makes. Where that fails, it is drawn on the page's thread. */
function withWorker(still: Source, picture: LargePicture): Source {
  return {
    ...still,
    form: async (options, signal) =>
      (await formFromCopy(picture, still, options, signal)) ?? still.form(options, signal),
  };
}

async function formFromCopy(
  picture: LargePicture,
  size: Size,
  options: FormOptions,
  signal: AbortSignal,
): Promise<Formation | undefined> {
  const copyAt = (scale: number, until?: AbortSignal): Promise<ImageBitmap | undefined> => {
    const [width, height] = [size.width, size.height].map(
      (side) => Math.round(side * Math.min(scale, 1)) || 1,
    );
    return scaleInWorker(picture, { width, height }, until);
  };
  const part = contained(size, options.crop);
  const { shown, columns, look } = options;
  const forDisplay = Math.max(shown.width / part.width, shown.height / part.height, columns / part.width);
  let copy = await copyAt(look === 'photo' ? forDisplay : rasterScale(part, options), signal);
  signal.throwIfAborted();
  if (!copy) return;
  let wanted = 0;
  const paint: Paint = (context, width, height) => {
    wanted = Math.min(Math.max(width / size.width, height / size.height), 1);
    context.drawImage(copy!, 0, 0, width, height);
  };
  const formation = await formPicture({ width: copy.width, height: copy.height }, paint, options, signal);
  const { detail } = formation;
  if (!detail) {
    copy.close();
    return formation;
  }

  let timer = 0;
  const { read } = detail;
  detail.read = (layout, onSharper) => {
    const canvas = read(layout, onSharper);
    clearTimeout(timer);
    if (Math.abs(wanted * size.width - copy!.width) < 1) return canvas;
    timer = window.setTimeout(async () => {
      const sharper = await copyAt(wanted);
      if (!sharper) return;
      copy!.close();
      copy = sharper;
      detail.version++;
      onSharper();
    }, SETTLE_MS);
    return canvas;
  };
  return formation;
}
