// Which parts of a picture are gone. It is a grid of its own, so that it outlasts a resize and a lost GPU.
import type { Formation } from '../core/formation.js';
import { clamp } from '../util/math.js';

/** erase.wgsl has the same constant. */
const SIDE = 128;

/** Places are shares of the picture, from its bottom left. */
export class Mask {
  /** For each square, the time at which it was knocked out, or 0. */
  readonly times = new Float32Array(SIDE * SIDE);

  /** Knocks out each square for which `timeAt` gives a time. Returns whether any was still there. */
  knockOut(timeAt: (x: number, y: number) => number | false): boolean {
    let hasChanged = false;
    for (let at = 0; at < SIDE * SIDE; at++) {
      const time =
        !this.times[at] && timeAt(((at % SIDE) + 0.5) / SIDE, (Math.floor(at / SIDE) + 0.5) / SIDE);
      if (time) [this.times[at], hasChanged] = [time, true];
    }
    return hasChanged;
  }

  /** A block is gone if the square under its middle is. The clear parts of a picture don't count. */
  shareGone(formation?: Formation): number {
    const picture = formation?.samples ? undefined : formation;
    const { columns = SIDE, rows = SIDE, colors } = picture ?? {};
    const stride = Math.ceil(Math.max(columns, rows) / SIDE);
    const squareOf = (share: number): number => clamp(Math.floor(share * SIDE), 0, SIDE - 1);
    let [gone, all] = [0, 0];
    for (let y = 0; y < rows; y += stride) {
      for (let x = 0; x < columns; x += stride) {
        const alpha = colors?.[(y * columns + x) * 4 + 3] ?? 255;
        all += alpha;
        if (this.times[squareOf(1 - (y + 0.5) / rows) * SIDE + squareOf((x + 0.5) / columns)]) gone += alpha;
      }
    }
    return all ? gone / all : Number(this.times.every(Boolean));
  }
}
