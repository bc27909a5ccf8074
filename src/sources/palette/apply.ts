import { Matcher } from './matcher.js';
import { colorAt, nearest, NO_BLOCK, toOklab } from './oklab.js';

export type Dither = 'none' | 'diffuse' | 'ordered';

/** The 4×4 Bayer matrix for ordered dithering. The cells under any threshold are spread evenly. */
const THRESHOLDS = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5].map((rank) => (rank + 0.5) / 16);
/** A little of the error is dropped at each cell, so that it dies out and leaves flat areas clean. */
const ERROR_KEPT = 0.9;

/** Gives the palette index for a cell's colour. Cells come row by row, in the direction of `directionOf`. */
type Chooser = (color: number, x: number, y: number) => number;

/**
 * Replaces each cell of `colors`, which are premultiplied, with an opaque colour of the palette, in place. A palette
 * colour is red, green and blue from 0 to 255. Cells under half alpha are cleared. An empty palette changes nothing.
 */
export async function applyPalette(
  colors: Uint8Array,
  columns: number,
  palette: number[][],
  dither: Dither,
  yieldIfDue: () => Promise<void>,
): Promise<void> {
  if (!palette.length) return;
  const points = pointsOf(palette);
  const choose = dither === 'diffuse' ? diffusing(points, columns) : steadyChooser(points, dither);
  for (let y = 0; 4 * y * columns < colors.length; y++) {
    await yieldIfDue();
    paintRow(colors, columns, y, palette, choose);
  }
}

/**
 * Returns a synchronous form of `applyPalette`, for the frames of a video. Reuse it for every frame, as it caches its
 * matches. Each cell depends only on its own colour and position, so still areas don't flicker.
 */
export function framePainter(
  palette: number[][],
  dither: Exclude<Dither, 'diffuse'>,
): (colors: Uint8Array, columns: number) => void {
  const choose = steadyChooser(pointsOf(palette), dither);
  return (colors, columns) => {
    if (!palette.length) return;
    for (let y = 0; 4 * y * columns < colors.length; y++) paintRow(colors, columns, y, palette, choose);
  };
}

function pointsOf(palette: number[][]): Float32Array {
  return toOklab(palette.map(([red, green, blue]) => (red << 16) | (green << 8) | blue));
}

/** Rows run left and right by turns, or diffused errors would draw slanting streaks. */
function directionOf(y: number): number {
  return y & 1 ? -1 : 1;
}

function paintRow(
  colors: Uint8Array,
  columns: number,
  y: number,
  palette: number[][],
  choose: Chooser,
): void {
  const direction = directionOf(y);
  for (let x = direction > 0 ? 0 : columns - 1; x >= 0 && x < columns; x += direction) {
    const cell = y * columns + x;
    const color = colorAt(colors, cell);
    const chosen = color === NO_BLOCK ? undefined : palette[choose(color, x, y)];
    for (let channel = 0; channel < 3; channel++) colors[4 * cell + channel] = chosen ? chosen[channel] : 0;
    colors[4 * cell + 3] = chosen ? 255 : 0;
  }
}

function steadyChooser(points: Float32Array, dither: Exclude<Dither, 'diffuse'>): Chooser {
  const matcher = new Matcher(points, dither === 'ordered' ? 'partner' : 'nearest');
  if (dither !== 'ordered') return (color) => matcher.nearest[matcher.slotOf(color)];
  return (color, x, y) => {
    const slot = matcher.slotOf(color);
    const first = matcher.nearest[slot];
    const second = matcher.partner[slot];
    const threshold = THRESHOLDS[4 * (y & 3) + (x & 3)];
    // The lighter colour always takes the low thresholds, so the pattern holds where the two swap roles.
    const needed = points[3 * second] > points[3 * first] ? threshold : 1 - threshold;
    return matcher.partnerShare[slot] > needed ? second : first;
  };
}

/**
 * Floyd–Steinberg error diffusion. Its target is the nearest colour that the palette can mix, and not the cell's true
 * colour. An error that no palette colour can cancel would otherwise grow and spread over the picture.
 */
function diffusing(points: Float32Array, columns: number): Chooser {
  const matcher = new Matcher(points, 'blend');
  // A spare cell at each end takes the error that falls off the picture.
  let errors = new Float32Array(3 * (columns + 2));
  let errorsBelow = errors.slice();
  let row = 0;
  return (color, x, y) => {
    for (; row < y; row++) [errors, errorsBelow] = [errorsBelow, errors.fill(0)];
    const slot = matcher.slotOf(color);
    const here = 3 * (x + 1);
    const ahead = 3 * directionOf(y);
    for (let axis = 0; axis < 3; axis++) errors[here + axis] += matcher.blend[3 * slot + axis];
    const chosen = nearest(points, errors, here);
    for (let axis = 0; axis < 3; axis++) {
      const at = here + axis;
      const sixteenth = ((errors[at] - points[3 * chosen + axis]) * ERROR_KEPT) / 16;
      errors[at + ahead] += 7 * sixteenth;
      errorsBelow[at - ahead] += 3 * sixteenth;
      errorsBelow[at] += 5 * sixteenth;
      errorsBelow[at + ahead] += sixteenth;
    }
    return chosen;
  };
}
