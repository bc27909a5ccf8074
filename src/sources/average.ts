import type { Size } from '../core/camera.js';

/**
 * Averages pixels into cells, by exact area and with premultiplied alpha. Browsers' own scaling differs
 * between them, and lets fine stripes through. There must be no fewer pixels than cells on either axis.
 */
export class Averager {
  readonly colors: Uint8Array;
  readonly #columns: number;
  readonly #pixels: Size;
  /** The share of a cell's height that a pixel covers. */
  readonly #rowShare: number;
  /** For each column of pixels: the offset of the cell that it starts in, and its share of that cell. */
  readonly #cells: Uint32Array;
  readonly #shares: Float32Array;
  readonly #line: Float32Array;
  readonly #sums: Float32Array;
  #row = 0;
  #pixelRow = 0;

  constructor(pixels: Size, columns: number, rows: number) {
    const share = columns / pixels.width;
    this.colors = new Uint8Array(columns * rows * 4);
    this.#columns = columns;
    this.#pixels = pixels;
    this.#rowShare = rows / pixels.height;
    this.#cells = new Uint32Array(pixels.width).map((_, x) => Math.floor((x * columns) / pixels.width) * 4);
    this.#shares = new Float32Array(pixels.width).map((_, x) =>
      Math.min(this.#cells[x] / 4 + 1 - x * share, share),
    );
    this.#line = new Float32Array(columns * 4 + 4);
    this.#sums = new Float32Array(columns * 4);
  }

  /** Takes the next rows of pixels, as `getImageData` gives them. */
  add(data: Uint8ClampedArray): void {
    for (let at = 0; at < data.length; at += this.#pixels.width * 4) {
      this.#sumLine(data, at);
      this.#addLine();
    }
  }

  #sumLine(data: Uint8ClampedArray, start: number): void {
    const [line, cells, shares] = [this.#line.fill(0), this.#cells, this.#shares];
    const whole = this.#columns / this.#pixels.width;
    for (let x = 0, at = start; x < cells.length; x++, at += 4) {
      const alpha = data[at + 3] / 255;
      const cell = cells[x];
      const first = shares[x] * alpha;
      const second = whole * alpha - first;
      line[cell] += data[at] * first;
      line[cell + 1] += data[at + 1] * first;
      line[cell + 2] += data[at + 2] * first;
      line[cell + 3] += 255 * first;
      if (second < 1e-6) continue;
      line[cell + 4] += data[at] * second;
      line[cell + 5] += data[at + 1] * second;
      line[cell + 6] += data[at + 2] * second;
      line[cell + 7] += 255 * second;
    }
  }

  #addLine(): void {
    const [line, sums, colors, share] = [this.#line, this.#sums, this.colors, this.#rowShare];
    const spill = ++this.#pixelRow * share - (this.#row + 1);
    if (spill < -1e-9) {
      for (let at = 0; at < sums.length; at++) sums[at] += line[at] * share;
      return;
    }
    const start = this.#row++ * sums.length;
    for (let at = 0; at < sums.length; at++) {
      colors[start + at] = sums[at] + line[at] * (share - spill) + 0.5;
      sums[at] = line[at] * spill;
    }
  }
}
