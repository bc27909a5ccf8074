// Holds the bodies on the GPU, and runs the passes of solver.wgsl on them.
import type { Texture, TextureBackend } from '../core/texture.js';
import { asWords } from '../core/texture-store.js';
import type { Bodies } from './bodies.js';
import { CELL, ID_BITS, ROW, STEPS_A_ROUND, WIDE_ROW } from './constants.js';
import type { OpenPasses, Passes } from './passes.js';
import { describe, SCENE_TEXELS, type Scene } from './scene.js';

/** The grid has this many cells for each body, within these limits. With fewer, distant heaps would share cells. */
const [CELLS_A_BODY, SMALLEST_GRID, LARGEST_GRID] = [256, 2 ** 18, 2 ** 24];
const ROUNDS_UNTIL_WRAP = 2 ** (32 - ID_BITS);

/** Where the bodies were at one moment, and whether any of them moved. */
export interface Summary {
  isAwake: boolean;
  left: number;
  right: number;
  bottom: number;
}

export class Solver {
  /** The poses, for the effect's shader. */
  readonly poses: Texture;
  /** The steps so far. */
  clock = 0;
  readonly #backend: TextureBackend;
  readonly #bodies: Bodies;
  readonly #passes: Passes;
  readonly #grid: number[];
  readonly #scene: Texture;
  readonly #onOutOfMemory: () => void;
  /** There are two of each, which passes read and write in turn. */
  readonly #states: Texture[][];
  readonly #lists: Texture[][];
  readonly #poses: Texture[];
  #distances: Texture;
  #inputs: Texture[][] = [];
  #rounds = 0;

  constructor(backend: TextureBackend, openPasses: OpenPasses, bodies: Bodies, onOutOfMemory: () => void) {
    [this.#backend, this.#bodies, this.#onOutOfMemory] = [backend, bodies, onOutOfMemory];
    const rows = bodies.places.length / 4 / ROW;
    const create = (width = ROW, height = rows): Texture =>
      backend.createTexture('vector', width, height, onOutOfMemory);
    const twoOf = (length: number): Texture[][] => [0, 1].map(() => Array.from({ length }, () => create()));
    const size = Math.min(
      Math.max(2 ** Math.ceil(Math.log2(bodies.count * CELLS_A_BODY)), SMALLEST_GRID),
      LARGEST_GRID,
    );
    // An odd number of columns keeps the rows from lining up where the grid wraps.
    this.#grid = [
      Math.ceil(bodies.spread / CELL) | 1,
      Math.ceil((bodies.front - bodies.back) / CELL) + 1,
      size,
    ];
    this.#passes = openPasses(size, onOutOfMemory);
    [this.#states, this.#lists, this.#scene] = [twoOf(4), twoOf(3), create(SCENE_TEXELS, 1)];
    this.#poses = [(this.poses = create(2 * ROW))];
    this.#distances = backend.createTexture('word', 1, 1, onOutOfMemory);
    [bodies.places, bodies.turns, bodies.velocities, bodies.spins].forEach((values, at) =>
      this.#states[0][at].write(asWords(values), 0, ROW, rows),
    );
  }

  /** The memory of the bodies and of the grid. */
  get bytes(): number {
    const textures = [...this.#states, ...this.#lists, this.poses].flat();
    return textures.reduce((sum, { width, height }) => sum + width * height * 16, this.#grid[2] * 4);
  }

  /** Its length is a multiple of `WIDE_ROW`. */
  setDistances(distances: Float32Array): void {
    const rows = distances.length / WIDE_ROW;
    this.#distances.destroy();
    this.#distances = this.#backend.createTexture('word', WIDE_ROW, rows, this.#onOutOfMemory);
    this.#distances.write(asWords(distances), 0, WIDE_ROW, rows);
    this.#inputs = [];
  }

  /** Takes these steps, and brings the poses up to date. */
  run(steps: number, scene: Scene): void {
    const passes = this.#passes;
    const timing = { clock: this.clock, steps, grid: this.#grid };
    this.#scene.write(asWords(describe(scene, this.#bodies, timing)), 0, SCENE_TEXELS, 1);
    for (const end = this.clock + steps; this.clock < end; this.clock++) {
      if (this.clock % STEPS_A_ROUND === 0) {
        if ((this.#rounds + 1) % ROUNDS_UNTIL_WRAP === 0) passes.clearGrid();
        passes.scatter(this.#currentInputs);
        passes.run('gather', this.#currentInputs, this.#lists[(this.#rounds + 1) % 2]);
        this.#rounds++;
      }
      passes.run('advance', this.#currentInputs, this.#states[(this.clock + 1) % 2]);
    }
    passes.run('pose', this.#currentInputs, this.#poses);
  }

  /** Only one may be under way at a time. It gives nothing if the GPU is gone. */
  async summarize(): Promise<Summary | undefined> {
    const values = await this.#passes.summarize(this.#currentInputs);
    const all = (part: number): Float32Array => values!.filter((_, at) => at % 4 === part);
    return (
      values && {
        isAwake: all(0).some(Boolean),
        left: Math.min(...all(1)),
        right: Math.max(...all(2)),
        bottom: Math.min(...all(3)),
      }
    );
  }

  destroy(): void {
    this.#passes.destroy();
    for (const texture of [...this.#states, ...this.#lists, this.#scene, this.poses, this.#distances].flat())
      texture.destroy();
  }

  get #currentInputs(): Texture[] {
    const [state, list] = [this.clock % 2, this.#rounds % 2];
    return (this.#inputs[state * 2 + list] ??= [
      this.#scene,
      ...this.#states[state],
      ...this.#lists[list],
      this.#distances,
    ]);
  }
}
