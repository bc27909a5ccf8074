import type { Size } from '../util/geometry.js';

/** Sums are of colour times alpha, both up to 255. Multiplying is faster than dividing. */
const PER_ALPHA = 1 / 255;

/**
 * Averages pixels into cells, by exact area and with premultiplied alpha. Browsers' own scaling differs
 * between them, and lets fine stripes through. There must be no fewer pixels than cells on either axis.
 */
export class Averager {
  readonly colors: Uint8Array;
  readonly #width: number;
  /** The share of a cell's width that a pixel covers, and of its height. */
  readonly #columnShare: number;
  readonly #rowShare: number;
  readonly #line: Float64Array;
  readonly #sums: Float64Array;
  #row = 0;
  #pixelRow = 0;

  constructor(pixels: Size, columns: number, rows: number) {
    this.colors = new Uint8Array(columns * rows * 4);
    this.#width = pixels.width;
    this.#columnShare = columns / pixels.width;
    this.#rowShare = rows / pixels.height;
    this.#line = new Float64Array(columns * 4);
    this.#sums = new Float64Array(columns * 4);
  }

  /** Takes the next rows of pixels, as `getImageData` gives them. */
  add(data: Uint8ClampedArray): void {
    const pixels = new Int32Array(data.buffer);
    for (let start = 0; start < pixels.length; start += this.#width) {
      this.#sumLine(pixels.subarray(start, start + this.#width));
      this.#addLine();
    }
  }

  #sumLine(pixels: Int32Array): void {
    const line = this.#line;
    const share = this.#columnShare;
    // This runs for every pixel, so it uses plain variables and no arrays.
    for (let x = 0, at = 0, filled = 0, red = 0, green = 0, blue = 0, alpha = 0; x < pixels.length; x++) {
      const pixel = pixels[x];
      const a = pixel >>> 24;
      const r = (pixel & 255) * a;
      const g = ((pixel >> 8) & 255) * a;
      const b = ((pixel >> 16) & 255) * a;
      red += r * share;
      green += g * share;
      blue += b * share;
      alpha += a * share;
      filled += share;
      if (filled < 1 - 1e-7) continue;
      // The part of the pixel that lies beyond this cell is carried over to the next.
      filled -= 1;
      line[at++] = red - (red = r * filled);
      line[at++] = green - (green = g * filled);
      line[at++] = blue - (blue = b * filled);
      line[at++] = (alpha - (alpha = a * filled)) * 255;
    }
  }

  #addLine(): void {
    // These are not destructured from an array, because the engine would then lose their types and run the loops slower.
    const line = this.#line;
    const sums = this.#sums;
    const colors = this.colors;
    const share = this.#rowShare;
    const spill = ++this.#pixelRow * share - (this.#row + 1);
    if (spill < -1e-9) {
      for (let at = 0; at < sums.length; at++) sums[at] += line[at] * share;
      return;
    }
    const start = this.#row++ * sums.length;
    for (let at = 0; at < sums.length; at++) {
      colors[start + at] = (sums[at] + line[at] * (share - spill)) * PER_ALPHA + 0.5;
      sums[at] = line[at] * spill;
    }
  }
}
