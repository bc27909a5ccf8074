import { BATCH_SIZE, type YieldIfDue } from '../batches.js';
import type { Geometry } from '../geometry.js';
import type { Paint } from '../paint.js';
import { CLEAR } from '../solid.js';
import type { Surface } from '../surface.js';
import { Triangle } from '../triangle.js';
import { type Grid, WALL_FACE } from './grid.js';
import { Layers } from './layers.js';
import { Polygon } from './polygon.js';

/** A face counts as lying along a wall if its normal has this much of the wall's axis. */
const ALONG_WALL = 0.9;
/** A lookup blends two pixels each way, so pixels as large as a cell would bleed into the cells beside it. */
const MAX_PIXEL_CELLS = 0.7;

/** Cuts a model's triangles at the walls between cells, and looks at one piece at a time. */
export class Pieces {
  readonly triangle: Triangle;
  /** The cell that the current piece is in. */
  cell = 0;
  /** The `WALL_FACE` flag that the piece gives its cell, or 0. */
  wallFlag = 0;
  /**
   * `measure` sets the colour and the area. The colour is premultiplied sRGB, and an area of 1 is one face of a cell.
   */
  readonly color = new Uint8Array(4);
  area = 0;

  readonly #grid: Grid;
  readonly #paints: Map<Geometry, Paint>;
  readonly #pitch: number;
  readonly #triangleCount: number;
  readonly #clearness?: Uint8Array;
  readonly #layers: Layers[];
  readonly #whole = Polygon.wholeTriangle();
  #polygon = this.#whole;
  #paint!: Paint;
  #level = 0;
  #wallAxis = -1;

  /** `pitch` is the edge of a cell in the units of the file. */
  constructor(
    { parts, centre, clearness }: Surface,
    paints: Map<Geometry, Paint>,
    grid: Grid,
    pitch: number,
  ) {
    this.triangle = new Triangle(parts);
    this.#grid = grid;
    this.#paints = paints;
    this.#pitch = pitch;
    this.#clearness = clearness;
    this.#triangleCount = parts.at(-1)!.endTriangle;
    this.#layers = grid.counts.map((count, axis) => new Layers(axis, count, centre[axis], pitch));
  }

  async forEach(yieldIfDue: YieldIfDue, visit: () => void): Promise<void> {
    let layers: Layers | undefined;
    let id = 0;
    // The work is counted in layers and not in triangles, because one triangle may cross the whole grid.
    const runBatch = (): boolean => {
      for (let work = 0; work < BATCH_SIZE; work++) {
        if (layers?.next()) work += this.#cutLayer(layers, visit);
        else if (id < this.#triangleCount) layers = this.#startTriangle(id++);
        else return false;
      }
      return true;
    };
    do await yieldIfDue();
    while (runBatch());
  }

  /** Whether the piece's alpha lets it show. It is cheaper than `measure` where the material is opaque. */
  isShown(): boolean {
    if (this.#paint.isOpaque) return true;
    this.measure();
    return this.color[3] > 0;
  }

  measure(): void {
    const { triangle } = this;
    this.area = (this.#polygon.measure(triangle.weights) * triangle.area) / this.#pitch ** 2;
    this.#paint.writeColor(triangle, this.#level, this.color, 0);
  }

  /** How far the measured piece lies from the middle of its cell along its normal, in cells. */
  heightInCell(): number {
    let height = 0;
    for (let axis = 0; axis < 3; axis++) {
      const offset = this.#layers[axis].offsetIn(this.#grid.placeOf(this.cell, axis), this.triangle);
      height += offset * this.triangle.normal[axis];
    }
    return height;
  }

  /** Returns the layers along the triangle's longest axis, or nothing if it doesn't show. */
  #startTriangle(id: number): Layers | undefined {
    const { triangle } = this;
    triangle.moveTo(id);
    if (!triangle.isShown || this.#clearness?.[id] === CLEAR) return undefined;
    this.#paint = this.#paints.get(triangle.part.geometry)!;
    const pixelSize = Math.min(MAX_PIXEL_CELLS * this.#pitch, Math.sqrt(triangle.area));
    this.#level = this.#paint.levelFor(triangle, pixelSize);
    this.#wallAxis = -1;
    let longest = this.#layers[0];
    for (const layers of this.#layers) {
      layers.fit(triangle);
      if (layers.span > longest.span) longest = layers;
      if (layers.isOnWall && Math.abs(triangle.normal[layers.axis]) > ALONG_WALL)
        this.#wallAxis = layers.axis;
    }
    longest.start(this.#whole);
    return longest;
  }

  /** Visits the pieces in the current layer, and returns how many there were. */
  #cutLayer(layers: Layers, visit: () => void): number {
    const rows = this.#layers[(layers.axis + 1) % 3];
    const cells = this.#layers[(layers.axis + 2) % 3];
    let count = 0;
    for (rows.start(layers.piece); rows.next();) {
      for (cells.start(rows.piece); cells.next(); count++) {
        this.#polygon = cells.piece;
        this.#chooseCell();
        visit();
      }
    }
    return count;
  }

  #chooseCell(): void {
    const { flags, strides } = this.#grid;
    const axis = this.#wallAxis;
    this.cell = 0;
    for (const layers of this.#layers) this.cell += (layers.layer + 1) * strides[layers.axis];
    this.wallFlag = axis < 0 ? 0 : WALL_FACE << axis;
    if (axis < 0 || flags[this.cell] & this.wallFlag) return;
    // The two sides of a thin sheet would each take the cell behind them, making it two blocks thick. So the second
    // side uses the first one's cell.
    const front = this.cell + Math.sign(this.triangle.normal[axis]) * strides[axis];
    if (flags[front] & this.wallFlag) this.cell = front;
  }
}
