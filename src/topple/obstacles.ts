// Turns the elements of `topple-onto` into what the solver collides with. Lengths are in sides, from the middle of the box.
import type { Rect, Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { middleOf } from '../util/rects.js';
import { GONE, WIDE_ROW } from './constants.js';
import { Matches } from './matches.js';
import type { Obstacle } from './scene.js';
import { type Field, fieldOf, radiiOf, shapeKeyOf } from './shapes.js';

/** A move of less than this is a rounding error. */
const SMALLEST_MOVE = 0.01;
/** Bodies this near to an obstacle may be lying on it. */
const MARGIN = 2;

type Placed = Map<Element, Obstacle & { key: string }>;

/** The left, the right and the bottom of all that has moved, come or gone. */
function changeBetween(before: Placed, after: Placed): number[] | undefined {
  const onlyIn = (own: Placed, others: Placed): number[][] =>
    [...own].flatMap(([element, { key, box }]) => {
      const other = others.get(element);
      return other?.key === key && box.every((value, at) => Math.abs(value - other.box[at]) < SMALLEST_MOVE)
        ? []
        : [box];
    });
  const boxes = [...onlyIn(before, after), ...onlyIn(after, before)];
  const least = (edge: (box: number[]) => number): number => Math.min(...boxes.map(edge)) - MARGIN;
  if (!boxes.length) return;
  return [
    least(([x, , across]) => x - across),
    -least(([x, , across]) => -x - across),
    least(([, y, , down]) => y - down),
  ];
}

export class Obstacles {
  /** Below this there is nothing to land on, and nobody looks. */
  bottom = -GONE;
  readonly #box: Element;
  readonly #matches: Matches;
  /** The fields that have been painted, in the order in which they lie in the distances. */
  readonly #fields = new Map<Element, Field & { key: string }>();
  #placed: Placed = new Map();
  #uploaded: Field[] = [];
  #change?: number[];
  #size?: Size;
  #lowest = GONE;
  /** The top of the highest obstacle that has been left out. */
  #nextTop = GONE;

  /** `wake` is called when an obstacle has changed. */
  constructor(host: Element, box: Element, selector: string, wake: () => void) {
    this.#box = box;
    this.#matches = new Matches(host, box, selector, () => {
      this.#measure(true);
      if (this.#change) wake();
    });
  }

  get hasAny(): boolean {
    return this.#matches.hasAny;
  }

  get list(): Obstacle[] {
    return [...this.#placed.values()];
  }

  /** `size` is that of the box. An obstacle is left out until `lowest` says that a body may have come down to it. */
  reach(size: Size, lowest: number): void {
    [this.#size, this.#lowest] = [size, Math.min(lowest, this.#lowest)];
    // The bodies that are there have met none of these, so they need no waking.
    if (this.hasAny && this.#lowest < this.#nextTop) this.#measure(false);
  }

  /** The area in which obstacles have changed since this was last asked. */
  takeChange(): number[] | undefined {
    const change = this.#change;
    this.#change = undefined;
    return change;
  }

  /** The distances of all fields, if they have changed since this was last asked. */
  takeDistances(): Float32Array | undefined {
    const fields = [...this.#fields.values()];
    if (!fields.length || isSameList(fields, this.#uploaded)) return;
    this.#uploaded = fields;
    const length = fields.reduce((sum, { distances }) => sum + distances.length, 0);
    const all = new Float32Array(Math.ceil(length / WIDE_ROW) * WIDE_ROW);
    fields.reduce((start, { distances }) => (all.set(distances, start), start + distances.length), 0);
    return all;
  }

  stop(): void {
    this.#matches.stop();
  }

  #measure(notesChange: boolean): void {
    const box = this.#box.getBoundingClientRect();
    if (!box.width || !this.#size) return;
    const [sidePixels, middle] = [box.width / this.#size.width, middleOf(box)];
    const inSides = (rect: Rect): number[] => {
      const { x, y } = middleOf(rect);
      return [x - middle.x, middle.y - y, rect.width / 2, rect.height / 2].map(
        (pixels) => pixels / sidePixels,
      );
    };
    const placed: Placed = new Map();
    this.#nextTop = -GONE;
    this.bottom = Math.min((middle.y - innerHeight) / sidePixels, -this.#size.height / 2) - MARGIN;
    for (const element of this.#matches.elements) {
      const rect = element.getBoundingClientRect();
      const [, y, , halfHeight] = inSides(rect);
      this.bottom = Math.min(this.bottom, y - halfHeight - MARGIN);
      if (y + halfHeight + MARGIN < this.#lowest) {
        this.#nextTop = Math.max(this.#nextTop, y + halfHeight + MARGIN);
        continue;
      }
      const [key, radii] = [shapeKeyOf(element, rect, sidePixels), radiiOf(element, rect)];
      if (radii) this.#fields.delete(element);
      else if (this.#fields.get(element)?.key !== key)
        this.#fields.set(element, { ...fieldOf(element, rect, sidePixels), key });
      const area = this.#fields.get(element)?.area;
      const covered = area ? { ...area, x: rect.x + area.x, y: rect.y + area.y } : rect;
      placed.set(element, { key, box: inSides(covered), radii: radii?.map((radius) => radius / sidePixels) });
    }
    let start = 0;
    for (const [element, { columns, rows, texel }] of this.#fields) {
      if (!placed.has(element)) this.#fields.delete(element);
      else {
        placed.get(element)!.field = [start, columns, rows, texel / sidePixels];
        start += columns * rows;
      }
    }
    if (notesChange) this.#change = changeBetween(this.#placed, placed) ?? this.#change;
    this.#placed = placed;
  }
}
