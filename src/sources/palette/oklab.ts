import { displayColorSpace } from '../../util/color-space.js';

/** From linear red, green and blue to the responses of the eye's long, medium and short cones, row by row. */
const TO_CONES: Record<PredefinedColorSpace, number[]> = {
  srgb: [
    0.4122214708, 0.5363325363, 0.0514459929, 0.2119034982, 0.6806995451, 0.1073969566, 0.0883024619,
    0.2817188376, 0.6299787005,
  ],
  'display-p3': [
    0.4813798, 0.4621184, 0.0565018, 0.2288319, 0.6532168, 0.1179513, 0.0839458, 0.2241653, 0.6918889,
  ],
};
/** sRGB and Display P3 have the same transfer function. */
const TO_LINEAR = Float64Array.from({ length: 256 }, (_, byte) =>
  byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4,
);

/** What `colorAt` gives for a cell that is too faint to have a block. */
export const NO_BLOCK = -1;

/** A cell's colour as 0xRRGGBB, no longer premultiplied, or `NO_BLOCK` if it is under half alpha. */
export function colorAt(colors: Uint8Array, cell: number): number {
  const at = 4 * cell;
  const alpha = colors[at + 3];
  if (alpha === 255) return (colors[at] << 16) | (colors[at + 1] << 8) | colors[at + 2];
  if (alpha < 128) return NO_BLOCK;
  let color = 0;
  for (let channel = 0; channel < 3; channel++) {
    color = (color << 8) | Math.min(Math.round((colors[at + channel] * 255) / alpha), 255);
  }
  return color;
}

/**
 * Writes 0xRRGGBB as lightness, green to red, and blue to yellow. Equal distances in this space, Björn
 * Ottosson's OKLab, look about equally large.
 */
export function writeOklab(color: number, target: Float32Array, offset: number): void {
  const red = TO_LINEAR[color >> 16];
  const green = TO_LINEAR[(color >> 8) & 255];
  const blue = TO_LINEAR[color & 255];
  const matrix = TO_CONES[displayColorSpace()];
  const long = Math.cbrt(matrix[0] * red + matrix[1] * green + matrix[2] * blue);
  const medium = Math.cbrt(matrix[3] * red + matrix[4] * green + matrix[5] * blue);
  const short = Math.cbrt(matrix[6] * red + matrix[7] * green + matrix[8] * blue);
  target[offset] = 0.2104542553 * long + 0.793617785 * medium - 0.0040720468 * short;
  target[offset + 1] = 1.9779984951 * long - 2.428592205 * medium + 0.4505937099 * short;
  target[offset + 2] = 0.0259040371 * long + 0.7827717662 * medium - 0.808675766 * short;
}

/** Three numbers for each colour. */
export function toOklab(colors: number[]): Float32Array {
  const points = new Float32Array(3 * colors.length);
  colors.forEach((color, index) => writeOklab(color, points, 3 * index));
  return points;
}

/** The index of the point among `points` that is nearest to the one at `offset` in `source`. */
export function nearest(points: Float32Array, source: Float32Array, offset: number): number {
  const lightness = source[offset];
  const redness = source[offset + 1];
  const yellowness = source[offset + 2];
  let best = 0;
  let least = Infinity;
  for (let at = 0; at < points.length; at += 3) {
    const squared =
      (points[at] - lightness) ** 2 + (points[at + 1] - redness) ** 2 + (points[at + 2] - yellowness) ** 2;
    if (squared >= least) continue;
    least = squared;
    best = at;
  }
  return best / 3;
}
