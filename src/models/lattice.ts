import type { Triangle } from './triangle.js';

/**
 * Spreads points evenly over a triangle, in steps of equal area along its longest edge and in golden-ratio steps across
 * it. Unlike a square grid, this stays even for any number of points and on very thin triangles.
 */
export class Lattice {
  readonly #triangle: Triangle;
  /** The corner where the longest edge starts. */
  #start = 0;
  /** How far along that edge the third corner stands, 0 to 1. */
  #foot = 0;

  constructor(triangle: Triangle) {
    this.#triangle = triangle;
  }

  /** Call after the triangle has moved. Returns the length of its longest edge. */
  fit(): number {
    let longest = 0;
    for (let corner = 0; corner < 3; corner++) {
      const squared = this.#edgeSquared(corner);
      if (squared <= longest) continue;
      longest = squared;
      this.#start = corner;
    }
    const projected = (longest + this.#edgeSquared(this.#start + 2) - this.#edgeSquared(this.#start + 1)) / 2;
    this.#foot = Math.min(Math.max(projected / longest, 0), 1);
    return Math.sqrt(longest);
  }

  /** Sets the triangle's current point. Both arguments run from 0 to under 1, and `along` is a share of the area. */
  pick(along: number, across: number): void {
    const foot = this.#foot;
    const isRising = along < foot;
    const height = Math.sqrt(isRising ? along / foot : (1 - along) / (1 - foot));
    const base = isRising ? height * foot : 1 - height * (1 - foot);
    const apex = across * height;
    const end = base - apex * foot;
    const { weights } = this.#triangle;
    weights[this.#start] = 1 - end - apex;
    weights[(this.#start + 1) % 3] = end;
    weights[(this.#start + 2) % 3] = apex;
  }

  #edgeSquared(corner: number): number {
    const { corners } = this.#triangle;
    const from = 3 * (corner % 3);
    const to = 3 * ((corner + 1) % 3);
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) squared += (corners[to + axis] - corners[from + axis]) ** 2;
    return squared;
  }
}
