import { clamp } from '../../util/math.js';
import type { Triangle } from '../triangle.js';
import { Polygon } from './polygon.js';

/** A corner this near a wall between cells counts as on it. Files round their positions about this much. */
export const SNAP_CELLS = 0.01;
/** What lies no farther than this outside the grid belongs to its outermost cells. */
const OVERHANG_CELLS = 2 * SNAP_CELLS;
/** A polygon that reaches no farther than this into a layer only touches it. */
const TOUCH_CELLS = 1e-9;
/**
 * A slope that runs exactly through the edges of cells would give blocks that meet only at their edges. Moving it this
 * far into the model adds the cells that close those cracks.
 */
const SINK_CELLS = 1e-7;

/** Cuts a part of a triangle into the layers of cells along one axis, and goes through them in turn. */
export class Layers {
  /** The current layer, and the part of the polygon that is in it. */
  layer = 0;
  piece = new Polygon();
  /** How many cells the whole triangle spans. */
  span = 0;
  /** Whether the whole triangle lies in a wall between two layers. */
  isOnWall = false;

  readonly axis: number;
  readonly #count: number;
  readonly #centre: number;
  readonly #pitch: number;
  /** The triangle's point (u, v) is `origin + u * perU + v * perV` cells along the axis. */
  #origin = 0;
  #perU = 0;
  #perV = 0;
  #layerBehind = 0;
  #lastLayer = 0;
  #rest = this.piece;
  readonly #cutOff = new Polygon();
  /** A polygon can't be both the input and an output of `split`, so the remainder alternates between these two. */
  readonly #spares = [new Polygon(), new Polygon()];
  /** These hold what is left of a polygon after each end of the grid has cut it. */
  readonly #trimmed = [new Polygon(), new Polygon()];

  /** There are `count` layers, each `pitch` thick, with `centre` in their middle. */
  constructor(axis: number, count: number, centre: number, pitch: number) {
    this.axis = axis;
    this.#count = count;
    this.#centre = centre;
    this.#pitch = pitch;
  }

  /** Call after the triangle has moved. */
  fit({ corners, normal }: Triangle): void {
    const first = this.#inCells(corners[this.axis]);
    const second = this.#inCells(corners[3 + this.axis]);
    const third = this.#inCells(corners[6 + this.axis]);
    this.#origin = snapped(first);
    this.#perU = snapped(second) - this.#origin;
    this.#perV = snapped(third) - this.#origin;
    this.span = Math.max(0, this.#perU, this.#perV) - Math.min(0, this.#perU, this.#perV);
    this.isOnWall = !this.span && Number.isInteger(this.#origin);
    this.#origin -= SINK_CELLS * normal[this.axis];
    // A face on a wall belongs to the cell behind it, which is the one inside the model.
    this.#layerBehind = Math.floor((first + second + third) / 3 - 2 * SNAP_CELLS * normal[this.axis]);
  }

  start(polygon: Polygon): void {
    let low = Infinity;
    let high = -Infinity;
    for (let corner = 0; corner < polygon.count; corner++) {
      const at = this.#at(polygon.u[corner], polygon.v[corner]);
      if (at < low) low = at;
      if (at > high) high = at;
    }
    // A triangle that is partly clear may reach past the grid, which covers only what is solid.
    const start = -OVERHANG_CELLS;
    const end = this.#count + OVERHANG_CELLS;
    if (high <= start || low >= end) {
      this.layer = this.#lastLayer;
      return;
    }
    if (low < start) {
      polygon.split(this.#perU, this.#perV, start - this.#origin, this.#cutOff, this.#trimmed[0]);
      polygon = this.#trimmed[0];
    }
    if (high > end) {
      polygon.split(this.#perU, this.#perV, end - this.#origin, this.#trimmed[1], this.#cutOff);
      polygon = this.#trimmed[1];
    }
    const first = this.isOnWall ? this.#layerBehind : Math.floor(low + TOUCH_CELLS);
    const last = this.isOnWall ? first : Math.max(Math.ceil(high - TOUCH_CELLS) - 1, first);
    this.layer = clamp(first, 0, this.#count - 1) - 1;
    this.#lastLayer = clamp(last, 0, this.#count - 1);
    this.#rest = polygon;
  }

  /** Moves to the next layer. Returns false when there is none. */
  next(): boolean {
    if (++this.layer >= this.#lastLayer) {
      this.piece = this.#rest;
      return this.layer === this.#lastLayer;
    }
    const rest = this.#spares[this.layer & 1];
    this.#rest.split(this.#perU, this.#perV, this.layer + 1 - this.#origin, this.#cutOff, rest);
    this.piece = this.#cutOff;
    this.#rest = rest;
    return true;
  }

  /** Returns how far the triangle's current point is from the middle of a layer, in cells. */
  offsetIn(layer: number, { weights }: Triangle): number {
    return this.#at(weights[1], weights[2]) - layer - 0.5;
  }

  #at(u: number, v: number): number {
    return this.#origin + u * this.#perU + v * this.#perV;
  }

  #inCells(position: number): number {
    return (position - this.#centre) / this.#pitch + this.#count / 2;
  }
}

function snapped(cells: number): number {
  const wall = Math.round(cells);
  return Math.abs(cells - wall) < SNAP_CELLS ? wall : cells;
}
