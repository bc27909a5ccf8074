import { FEATURE_BITS } from 'virtual:shaders/layout';
import type { Backend, DrawPass, FillPass, Job, Surface, SurfaceHooks, Texture } from './backend.js';
import type { Framing } from './camera.js';
import type { Cast } from './formation.js';
import { asWords, TextureStore } from './texture-store.js';
import { Tiles } from './tiles.js';
import type { Uniforms } from './uniforms.js';

/** Below this size, no block comes near enough to the eye to need triangles. */
const NEVER_LARGE_PIXELS = 2;

/** A vector field. Each voxel has a direction (x, y, z) and a power; x runs fastest, then y, then z. */
export interface Field {
  /** Voxels a side. */
  size: number;
  data: Float32Array;
}

/** What a frame shows, besides its uniforms. The scene knows no effect by name. */
export interface Shot {
  cast: Cast;
  /** Indices of the formation that blocks are on, and of the one that they fly to. */
  here: number;
  next: number;
  features: number;
  framing: Framing;
  /** The edge of a block at home, and the most that one measures in any direction. */
  blockPixels: number;
  longestPixels: number;
  /** The frame is just the picture. */
  isHome: boolean;
  /** A block that nothing disturbs looks just like its cell of the flat picture. */
  isFlat: boolean;
  /** Some blocks are held or moved by the simulation. */
  hasState: boolean;
  usesFastPaths: boolean;
  heap?: Float32Array;
  shape?: Float32Array;
  offsets?: Float32Array;
  offsetsVersion: number;
  /** The caller's field, or the size of one to fill. */
  field?: Field | number;
}

/** Where the simulation acts in one step. */
export interface Disturbance {
  /** Each is x and y of one end, then of the other, in cells. */
  stretches: number[][];
  radiusCells: number;
  calmSeconds: number;
}

/** One element's GPU resources, and the choice of the cheapest way to simulate and draw a shot. */
export class Scene {
  drawCalls = 0;
  readonly backend: Backend;
  readonly #uniforms: Uniforms;
  readonly #store: TextureStore;
  readonly #surface: Surface;
  #cast?: Cast;
  #tiles!: Tiles;
  /** The current state, then the one that the next step writes. */
  #states: Texture[] = [];
  #clock = 0;
  /** Until then, any block may be moving. */
  #allCalmAt = 0;
  #calmSeconds = 0;

  constructor(backend: Backend, uniforms: Uniforms, hooks: SurfaceHooks, onGridTooLarge: () => void) {
    this.backend = backend;
    this.#uniforms = uniforms;
    this.#store = new TextureStore(backend, onGridTooLarge);
    this.#surface = backend.createSurface(hooks);
  }

  get bytes(): number {
    return this.#store.bytes;
  }

  /** Compiles what the shot needs, at rest or disturbed. Returns nothing if all is ready. */
  prepare(shot: Shot): Promise<unknown> | undefined {
    const passes: (FillPass | DrawPass)[] = ['backdrop'];
    if (shot.features || !shot.isFlat) passes.push(this.#blockPass(shot));
    if (shot.features & FEATURE_BITS.state) passes.push('simulate');
    if (typeof shot.field === 'number') passes.push('field');
    const compiling = passes.map((pass) => this.backend.prepare(pass, this.#features(shot, pass)));
    return compiling.find(Boolean) && Promise.all(compiling);
  }

  uploadOffsets({ offsets, offsetsVersion }: Shot): Texture | undefined {
    return this.#store.list(offsets, offsetsVersion, 'offsets');
  }

  simulate(shot: Shot, seconds: number, { stretches, radiusCells, calmSeconds }: Disturbance): void {
    this.#follow(shot);
    this.#clock += seconds;
    this.#calmSeconds = calmSeconds;
    const calmAt = this.#clock + calmSeconds;
    if (!shot.isFlat) this.#allCalmAt = calmAt;
    else for (const stretch of stretches) this.#tiles.disturb(stretch, radiusCells, calmAt);
    this.#tiles.expire(this.#clock);

    if (!this.#states.length) this.#states = this.#createStates();
    this.#uniforms.set({ seconds });
    const job = this.#job(shot, 'simulate', this.#isSparse(shot));
    const { field } = job.textures;
    if (typeof shot.field === 'number') this.backend.fill('field', { ...job, textures: {} }, field!);
    if (job.tileCount) this.backend.fill('simulate', job, this.#states[1]);
    this.#states.reverse();
  }

  /** `maxTiles` draws a part only, to learn what the whole would cost. */
  draw(shot: Shot, maxTiles = Infinity): HTMLCanvasElement {
    this.#follow(shot);
    const { cast, framing } = shot;
    const isSparse = maxTiles === Infinity && this.#isSparse(shot);
    const pass = this.#blockPass(shot);
    const job = this.#job(shot, pass, isSparse, maxTiles);
    const passes: DrawPass[] = isSparse ? ['backdrop'] : [];
    if (job.tileCount) passes.push(pass);
    this.drawCalls = passes.length;
    const canvas = this.#surface.draw(
      passes,
      job,
      framing.width + 2 * framing.bleed,
      framing.height + 2 * framing.bleed,
    );
    this.#store.keepOnly([
      ...Object.values(job.textures),
      ...this.#states,
      ...cast.formations.flatMap((formation) => [formation, formation.samples?.points]),
      ...(cast.pairs ?? []),
      this.#tiles.all,
      this.#tiles.moving,
    ]);
    return canvas;
  }

  /** Forgets all stored motion. */
  calm(): void {
    this.#states = [];
    this.#allCalmAt = 0;
    this.#tiles?.expire(Infinity);
  }

  trim(): void {
    this.#surface.trim();
  }

  destroy(): void {
    this.#store.keepOnly([]);
    this.#surface.destroy();
  }

  /** Takes up a new cast. Its blocks take over the motion of those that were in their place. */
  #follow(shot: Shot): void {
    if (!shot.hasState) this.calm();
    const [before, { cast }] = [this.#cast, shot];
    if (cast === before) return;
    this.#cast = cast;
    this.#tiles = new Tiles(cast);
    if (!this.#states.length) return;
    const isEnteringPairs =
      cast.pairs && !before!.pairs && before!.formations[0] === cast.formations[shot.here];
    const features = FEATURE_BITS.carry | (isEnteringPairs ? FEATURE_BITS.paired : 0);
    const job = { ...this.#job(shot, 'simulate', false), features };
    this.#states = this.#createStates();
    this.backend.fill('simulate', job, this.#states[0]);
    this.#allCalmAt = this.#clock + this.#calmSeconds;
  }

  #createStates(): Texture[] {
    return [{}, {}].map((key) => this.#store.get(key, 'vector', this.#cast!.columns, this.#cast!.rows));
  }

  #isSparse(shot: Shot): boolean {
    return shot.isFlat && this.#clock >= this.#allCalmAt && (shot.usesFastPaths || !shot.hasState);
  }

  #blockPass({ shape, usesFastPaths, blockPixels, framing: { width, height, bleed } }: Shot): DrawPass {
    if (shape) return 'shape';
    const pixels = (width + 2 * bleed) * (height + 2 * bleed);
    return usesFastPaths && this.backend.suitsSmall(blockPixels, pixels) ? 'small' : 'cube';
  }

  #features(shot: Shot, pass: string): number {
    return (
      shot.features | (pass === 'small' && shot.longestPixels > NEVER_LARGE_PIXELS ? FEATURE_BITS.large : 0)
    );
  }

  #job(shot: Shot, pass: string, isSparse: boolean, maxTiles = Infinity): Job {
    const [store, tiles] = [this.#store, this.#tiles];
    const { cast, field } = shot;
    const [here, next] = [cast.formations[shot.here], cast.formations[shot.next]];
    const tileCount = Math.min(isSparse ? tiles.movingCount : tiles.all.length, maxTiles);
    const shapeVertices = (shot.shape?.length ?? 0) / 6;
    const { listShift } = store;
    this.#uniforms.set({
      slots: [cast.columns, cast.rows],
      tileCount,
      shapeVertices,
      listShift,
      backdrop: isSparse,
    });
    const textures = {
      colors: store.colors(here),
      nextColors: store.colors(next),
      points: store.list(here.samples?.points),
      nextPoints: store.list(next.samples?.points),
      pairs: store.list(cast.pairs?.[shot.here]),
      nextPairs: store.list(cast.pairs?.[shot.next]),
      states: this.#states[0],
      field: field ? this.#fieldTexture(field) : undefined,
      heap: store.list(shot.heap),
      shape: store.list(shot.shape),
      offsets: this.uploadOffsets(shot),
      tiles: isSparse
        ? store.list(tiles.moving, tiles.version, tiles.moving, tiles.movingCount)
        : store.list(tiles.all),
      tileMask: store.list(tiles.mask, tiles.version),
    };
    return {
      features: this.#features(shot, pass),
      uniforms: this.#uniforms.data,
      textures,
      tileCount,
      shapeVertices,
    };
  }

  /** Slices lie one below the other. */
  #fieldTexture(field: Field | number): Texture {
    const { size, data }: Partial<Field> & { size: number } =
      typeof field === 'number' ? { size: field } : field;
    const upload = data && ((texture: Texture): void => texture.write(asWords(data), 0, size, size * size));
    return this.#store.get(field, 'vector', size, size * size, upload);
  }
}
