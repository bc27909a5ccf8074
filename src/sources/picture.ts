import { contained, type Size } from '../util/geometry.js';
import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import type { Detail, Formation } from '../core/formation.js';
import { clamp } from '../util/math.js';
import { timeSlices } from '../util/slices.js';
import { Averager } from './average.js';
import { type Paint, paintPart, paintDetail } from './detail.js';
import { applyKey, withoutCrop, keyOf, leaveOut } from './key.js';
import { corsFailure, countBlocks, type FormOptions, failedSource, once, type Source } from './source.js';

const MAX_PIXELS = 200_000_000;
/** A larger picture is first shrunk by the browser, and no canvas of ours is larger. */
const WORKING_PIXELS = 4_000_000;
/** A small picture may be a vector drawing: it is drawn with several pixels a cell, within this many. */
const OVERSAMPLED_PIXELS = 1_000_000;
const MAX_CANVAS_SIDE = 16_384;
const STRIP_PIXELS = 100_000;

/** How many pixels to draw for each of the picture's own. */
export function rasterScale(part: Size, { columns, rows }: FormOptions): number {
  const needed = Math.max(columns / part.width, rows / part.height);
  const within = (pixels: number): number => Math.sqrt(pixels / part.width / part.height);
  const shrunk = Math.max(within(WORKING_PIXELS), 2 * needed);
  if (shrunk < 1) return shrunk;
  // Whole numbers and no smoothing keep each pixel's exact area.
  return Math.max(Math.ceil(needed), Math.floor(Math.min(Math.ceil(4 * needed), within(OVERSAMPLED_PIXELS))));
}

/** Pixels of the `key` colour are made transparent before the cells are averaged. */
async function averageCells(
  size: Size,
  paint: Paint,
  options: FormOptions,
  yieldIfDue: () => Promise<void>,
  key?: number[],
): Promise<Uint8Array> {
  const { columns, rows } = options;
  const part = contained(size, options.crop);
  const scale = rasterScale(part, options);
  const width = clamp(Math.round(part.width * scale), columns, MAX_CANVAS_SIDE);
  const height = clamp(Math.round(part.height * scale), rows, MAX_CANVAS_SIDE);
  const bandRows = Math.min(height, Math.ceil((1.1 * WORKING_PIXELS) / width));
  const stripRows = Math.ceil(STRIP_PIXELS / width);
  const context = createContext(width, bandRows, true);
  const averager = new Averager({ width, height }, columns, rows);
  context.imageSmoothingEnabled = width < part.width || height < part.height;
  context.imageSmoothingQuality = 'high';
  for (let top = 0; top < height; top += bandRows) {
    context.setTransform(1, 0, 0, 1, 0, -top);
    context.clearRect(0, top, width, bandRows);
    paintPart(context, paint, options, { x: 0, y: 0, width, height });
    await yieldIfDue();
    const end = Math.min(bandRows, height - top);
    for (let y = 0; y < end; y += stripRows) {
      const { data } = context.getImageData(0, y, width, Math.min(stripRows, end - y));
      if (key) leaveOut(data, key, false);
      averager.add(data);
      await yieldIfDue();
    }
  }
  return averager.colors;
}

export async function formPicture(
  size: Size,
  paint: Paint,
  options: FormOptions,
  signal: AbortSignal,
): Promise<Formation> {
  const { columns, rows, aspect } = options;
  const yieldIfDue = timeSlices(signal);
  let colors = await averageCells(size, paint, options, yieldIfDue);
  const uncropped = withoutCrop(options);
  const background =
    uncropped && /auto/i.test(options.keyColor)
      ? await averageCells(size, paint, uncropped, yieldIfDue)
      : colors;
  const key = keyOf(options, () => background);
  if (options.look !== 'photo') {
    if (key) await applyKey(colors, columns, key, yieldIfDue);
    return { columns, rows, aspect, colors, blocks: await countBlocks(colors, yieldIfDue) };
  }
  // In the photo look, a cell keeps its block if the key colour leaves any of its pixels.
  if (key) colors = await averageCells(size, paint, options, yieldIfDue, key);
  const detail: Detail = {
    isOpaque: !key && (await countBlocks(colors, yieldIfDue, 255)) === columns * rows,
    width: contained(size, options.crop).width,
    version: 0,
    read: (layout) => paintDetail(createContext(1, 1, true), paint, options, layout),
  };
  return {
    columns,
    rows,
    aspect,
    colors,
    blocks: detail.isOpaque ? columns * rows : await countBlocks(colors, yieldIfDue),
    detail,
    key: key?.map((byte) => byte / 255),
  };
}

/** Gives nothing if the page may not read the image's pixels. */
export function alphaAt(image: CanvasImageSource, x: number, y: number): number | undefined {
  const context = createContext(1, 1, true);
  context.drawImage(image, -x, -y);
  try {
    return context.getImageData(0, 0, 1, 1).data[3];
  } catch {
    return;
  }
}

/** The image is drawn outside the canvas, which tests the permission without decoding the picture. */
export function isReadable(image: CanvasImageSource): boolean {
  return alphaAt(image, -2, -2) === 0;
}

/** `makePoster` is called only if the poster is needed. */
export function pictureSource(
  image: CanvasImageSource,
  size: Size,
  name: string,
  makePoster: () => HTMLElement,
): Source {
  const poster = once(makePoster);
  if (size.width * size.height > MAX_PIXELS) {
    const message = `${name} has ${size.width} × ${size.height} pixels, over the limit of 200 million. Scale it down.`;
    return failedSource(new Failure('limit', message), poster, size);
  }
  if (!isReadable(image)) return failedSource(corsFailure(name), poster, size);
  return {
    width: size.width,
    height: size.height,
    poster,
    form: (options, signal) =>
      formPicture(
        size,
        (context, width, height) => context.drawImage(image, 0, 0, width, height),
        options,
        signal,
      ),
  };
}
