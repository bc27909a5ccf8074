import { createContext } from '../util/canvas.js';
import { displayColorSpace } from '../util/color-space.js';
import { FILLED } from './fitting.js';
import type { FormOptions } from './source.js';

/** The browser may round a CSS colour and the same colour in a picture differently when it converts them to P3. */
const MIN_P3_TOLERANCE = 1.5;

/**
 * Returns the red, green and blue of the colour to remove, and then the tolerance, each from 0 to 255. `readCells`
 * returns the picture's cells, and is called only for `auto`.
 */
export function keyOf(options: FormOptions, readCells: () => ArrayLike<number>): number[] | undefined {
  const keyColor = options.keyColor.trim().toLowerCase();
  if (!keyColor || keyColor === 'none') return;
  const [red, green, blue, alpha] =
    keyColor === 'auto' ? borderColor(readCells(), options) : cssColor(keyColor);
  const tolerance = Math.max(
    options.keyTolerance * 255,
    displayColorSpace() === 'srgb' ? 0 : MIN_P3_TOLERANCE,
  );
  // A transparent background needs no removing. It would also read as black, and so remove the black parts of a logo.
  return alpha > 250 ? [red, green, blue, tolerance] : undefined;
}

/**
 * `auto` takes its colour from the picture's border, which round corners or empty margins would hide. This returns
 * options without those, or `undefined` if there are none.
 */
export function withoutCrop(options: FormOptions): FormOptions | undefined {
  const { fit, position, corners } = options.fitting;
  const fillsCells = options.aspect || fit === 'fill' || fit === 'cover';
  if (fillsCells && !corners) return;
  return { ...options, fitting: fillsCells ? { fit, position } : FILLED };
}

export function cssColor(color: string): Uint8ClampedArray {
  const context = createContext(1, 1, true);
  context.fillStyle = color;
  context.fillRect(0, 0, 1, 1);
  return context.getImageData(0, 0, 1, 1).data;
}

/** Returns the median colour of the border cells, which neither noise nor a logo that touches the edge can shift. */
function borderColor(cells: ArrayLike<number>, { columns, rows }: FormOptions): number[] {
  const border: number[] = [];
  for (let x = 0; x < columns; x++) border.push(x, (rows - 1) * columns + x);
  for (let y = 0; y < rows; y++) border.push(y * columns, (y + 1) * columns - 1);
  return [0, 1, 2, 3].map(
    (channel) => Uint8Array.from(border, (cell) => cells[cell * 4 + channel]).sort()[border.length >> 1],
  );
}

/**
 * Clears the cells that have the key colour. For a video or a canvas, `cellColor` in shaders/picture.wgsl does the
 * same.
 */
export async function applyKey(
  colors: Uint8Array,
  columns: number,
  key: number[],
  yieldIfDue: () => Promise<void>,
): Promise<void> {
  const rowBytes = columns * 4;
  for (let start = 0; start < colors.length; start += rowBytes) {
    leaveOut(colors.subarray(start, start + rowBytes), key, true);
    await yieldIfDue();
  }
}

export function leaveOut(
  colors: Uint8Array | Uint8ClampedArray,
  [red, green, blue, tolerance]: number[],
  isPremultiplied: boolean,
): void {
  for (let at = 0; at < colors.length; at += 4) {
    const alpha = isPremultiplied ? colors[at + 3] / 255 : 1;
    const distance = Math.max(
      Math.abs(colors[at] - red * alpha),
      Math.abs(colors[at + 1] - green * alpha),
      Math.abs(colors[at + 2] - blue * alpha),
    );
    if (distance <= tolerance * alpha) colors[at] = colors[at + 1] = colors[at + 2] = colors[at + 3] = 0;
  }
}
