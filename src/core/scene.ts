import { FEATURE } from 'virtual:shaders/layout';
import { memo } from '../util/memo.js';
import type { Backend, Job, Surface, Texture } from './backend.js';
import { place, detailLayoutFor } from './camera.js';
import type { Mapping, Formation } from './formation.js';
import { heapOf } from './heap.js';
import { shadowMapFor } from './lighting.js';
import type { Program } from './link.js';
import type { DrawPass, FillPass } from './passes.js';
import { canDrawSparsely } from './paths.js';
import { type Plan, planFor, stillPlan } from './plan.js';
import { type Disturbance, type Field, formationsOf, isFlat, isHome, type Shot } from './shot.js';
import { ShotWriter } from './shot-writer.js';
import { asWords, TextureStore } from './texture-store.js';
import { Tiles } from './tiles.js';

export interface SceneHooks {
  /** Called when the canvas is about to lose its pixels, so the last frame must be drawn again. */
  redraw(): void;
  onCanvasTooLarge(): void;
  onGridTooLarge(): void;
}

/** Owns one element's GPU resources, and simulates and draws its blocks. */
export class Scene {
  drawCalls = 0;
  readonly backend: Backend;
  readonly #writer = new ShotWriter();
  readonly #shadowMapFor = memo(shadowMapFor);
  readonly #store: TextureStore;
  readonly #surface: Surface;
  readonly #redraw: () => void;
  #mapping?: Mapping;
  #tiles!: Tiles;
  /** Two textures with the blocks' motion. A step reads the first and writes the second, and then they swap. */
  #states: Texture[] = [];
  #clock = 0;
  /** Until this time on `#clock`, any block may be moving, and not only those near a pointer. */
  #allCalmAt = 0;
  #calmSeconds = 0;

  constructor(backend: Backend, { redraw, onCanvasTooLarge, onGridTooLarge }: SceneHooks) {
    this.backend = backend;
    this.#redraw = redraw;
    this.#store = new TextureStore(backend, onGridTooLarge);
    this.#surface = backend.createSurface({ redraw, onOutOfMemory: onCanvasTooLarge });
  }

  get bytes(): number {
    return this.#store.bytes;
  }

  /** Compiles the shaders that the shot needs, both at rest and in motion. Returns `undefined` if all are ready. */
  prepare(shot: Shot): Promise<unknown> | undefined {
    const { program, shadowPasses, drawPasses } = planFor(shot, this.backend, isFlat(shot));
    const passes: (FillPass | DrawPass)[] = [];
    if (program.effects.length || !isFlat(shot) || !isHome(shot)) passes.push(...shadowPasses, ...drawPasses);
    if (program.features & FEATURE.state) passes.push('simulate');
    if (typeof shot.action.field === 'number') passes.push('field');
    const compiling = [this.prepareStill(shot), ...passes.map((pass) => this.backend.prepare(pass, program))];
    return compiling.find(Boolean) && Promise.all(compiling);
  }

  /** Compiles only the shader of the flat picture. */
  prepareStill(shot: Shot): Promise<unknown> | undefined {
    return isFlat(shot) ? this.backend.prepare('backdrop', stillPlan(shot).program) : undefined;
  }

  /** Paints and uploads the photo, which the next frame would otherwise do. */
  uploadDetail(shot: Shot): void {
    this.#detailOf(formationsOf(shot.action)[0], shot);
  }

  uploadOffsets({ offsets, offsetsVersion }: Shot): Texture | undefined {
    return this.#store.list(offsets, offsetsVersion, 'offsets');
  }

  simulate(shot: Shot, seconds: number, { radius, calmSeconds }: Disturbance): void {
    this.#follow(shot);
    this.#clock += seconds;
    const calmAt = this.#clock + calmSeconds;
    if (calmSeconds > this.#calmSeconds) this.#prolong(calmAt);
    this.#calmSeconds = calmSeconds;
    if (isFlat(shot)) this.#disturbTiles(shot, radius, calmAt);
    else this.#allCalmAt = calmAt;
    this.#tiles.expire(this.#clock);

    if (!this.#states.length) this.#states = this.#createStates();
    const isSparse = this.#isSparse(shot);
    const job = this.#job(shot, planFor(shot, this.backend, isSparse).program, isSparse);
    job.uniforms.set({ seconds });
    this.#fillField(shot, job);
    if (job.tileCount) this.backend.fill('simulate', job, this.#states[1]);
    this.#states.reverse();
  }

  /**
   * Draws a frame, and returns its canvas. `maxTiles` limits it to a part of the grid, for estimating what the whole
   * would cost.
   */
  draw(shot: Shot, maxTiles = Infinity): HTMLCanvasElement {
    this.#follow(shot);
    const { framing } = shot;
    const { mapping } = shot.action;
    const isSparse = maxTiles === Infinity && this.#isSparse(shot);
    const plan = planFor(shot, this.backend, isSparse);
    const job = this.#job(shot, plan.program, isSparse, maxTiles);
    // Without a force there is no simulation step to fill the vector field, but other effects may still read it.
    if (!shot.action.hasState) this.#fillField(shot, job);
    const { program, shadowPasses, drawPasses } = isSparse && !job.tileCount ? stillPlan(shot) : plan;
    const maps = this.#castShadows(shadowPasses, job);
    const passes = job.tileCount || isSparse ? drawPasses : [];
    this.drawCalls = shadowPasses.length + passes.length;
    const canvas = this.#surface.draw(
      passes,
      { ...job, program, textures: { ...job.textures, shadowMap: maps[0] } },
      framing.canvas.width,
      framing.canvas.height,
    );
    this.#store.keepOnly([
      ...Object.values(job.textures),
      ...this.#states,
      ...maps,
      ...mapping.formations.flatMap((formation) => [formation, formation.samples?.points]),
      ...(mapping.pairs ?? []),
      this.#tiles.all,
      this.#tiles.moving,
    ]);
    return canvas;
  }

  /** Forgets all stored motion. */
  clearMotion(): void {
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

  /**
   * Switches to the shot's mapping if that is new. Each new block inherits the motion of the old block that was in its
   * place.
   */
  #follow(shot: Shot): void {
    if (!shot.action.hasState) this.clearMotion();
    const [before, { mapping }] = [this.#mapping, shot.action];
    if (mapping === before) return;
    this.#mapping = mapping;
    this.#tiles = new Tiles(mapping);
    if (!this.#states.length) return;
    const isEnteringPairs =
      mapping.pairs && !before!.pairs && before!.formations[0] === mapping.formations[shot.action.here];
    const program = { features: FEATURE.inherit | (isEnteringPairs ? FEATURE.paired : 0), effects: [] };
    const job = this.#job(shot, program, false);
    this.#states = this.#createStates();
    this.backend.fill('simulate', job, this.#states[0]);
    this.#allCalmAt = this.#clock + this.#calmSeconds;
  }

  /** Called when the return time has grown. Blocks that are already on their way home will also arrive later. */
  #prolong(calmAt: number): void {
    this.#tiles.prolong(calmAt);
    if (this.#allCalmAt > this.#clock) this.#allCalmAt = calmAt;
  }

  #disturbTiles({ action, framing }: Shot, radius: number, calmAt: number): void {
    const { reach, cell } = place(formationsOf(action)[0], framing);
    const inCells = (value: number, at: number): number =>
      at % 2 ? (reach[1] - value) / cell[1] : (reach[0] + value) / cell[0];
    const radiusCells = radius / Math.min(cell[0], cell[1]) + 1;
    for (const trail of action.trails) this.#tiles.disturb(trail.map(inCells), radiusCells, calmAt);
  }

  #fillField(shot: Shot, job: Job): void {
    if (typeof shot.action.field !== 'number') return;
    this.backend.fill('field', { ...job, textures: {} }, job.textures.field!);
  }

  /** Draws and blurs the shadow map. Returns it, followed by the scratch texture of the blur if there is one. */
  #castShadows(passes: Plan['shadowPasses'], job: Job): Texture[] {
    const { width, height } = job.shadowSize;
    const sides = [width, height];
    // The blur swaps rows and columns.
    const maps = passes
      .slice(0, 2)
      .map((key, at) => this.#store.get(key, 'shadow', sides[at], sides[1 - at]));
    passes.forEach((pass, at) => {
      const textures = at ? { shadowMap: maps[(at - 1) % 2] } : job.textures;
      this.backend.fill(pass, { ...job, textures }, maps[at % 2]);
    });
    return maps;
  }

  #createStates(): Texture[] {
    return [{}, {}].map((key) => this.#store.get(key, 'vector', this.#mapping!.columns, this.#mapping!.rows));
  }

  #isSparse(shot: Shot): boolean {
    return canDrawSparsely(shot, this.#clock < this.#allCalmAt);
  }

  #job(shot: Shot, program: Program, isSparse: boolean, maxTiles = Infinity): Job {
    const [store, tiles] = [this.#store, this.#tiles];
    const { action, look } = shot;
    const { mapping, field } = action;
    const [here, next] = formationsOf(action);
    const allTiles = action.hasCopies ? tiles.withCopies : tiles.all;
    const tileCount = Math.min(isSparse ? tiles.movingCount : allTiles.length, maxTiles);
    const shapeVertices = (look.shape?.length ?? 0) / 6;
    const shadowSize = this.#shadowMapFor(here, look, shot.framing, this.backend.maxTextureSize);
    const { uniforms, data } = this.#writer;
    this.#writer.write(shot, shadowSize);
    uniforms.set({ tileCount, shapeVertices, listShift: store.listShift, backdrop: isSparse });
    const detail = this.#detailOf(here, shot);
    const textures = {
      colors: store.colors(here),
      nextColors: store.colors(next),
      points: store.list(here.samples?.points ?? here.heights),
      nextPoints: store.list(next.samples?.points ?? next.heights),
      detail,
      nextDetail: next === here ? detail : this.#detailOf(next, shot),
      pairs: store.list(mapping.pairs?.[action.here]),
      nextPairs: store.list(mapping.pairs?.[action.next]),
      states: this.#states[0],
      simulated: shot.simulated,
      effectData: store.list(data.numbers, data.version),
      field: field ? this.#fieldTexture(field) : undefined,
      heap: action.readsHeap ? store.list(heapOf(here)) : undefined,
      shape: store.list(look.shape),
      offsets: this.uploadOffsets(shot),
      tiles: isSparse
        ? store.list(tiles.moving, tiles.version, tiles.moving, tiles.movingCount)
        : store.list(allTiles),
      tileMask: store.list(tiles.mask, tiles.version),
    };
    return { program, uniforms, textures, tileCount, shapeVertices, shadowSize };
  }

  #detailOf(formation: Formation, { sharpBox, look }: Shot): Texture | undefined {
    const { detail } = formation;
    return (
      detail &&
      this.#store.detail(detail, detailLayoutFor(formation, sharpBox, look.isPixelated), this.#redraw)
    );
  }

  /** The 3D field is stored in a 2D texture, with its slices one below the other. */
  #fieldTexture(field: Field | number): Texture {
    const { size, data }: Partial<Field> & { size: number } =
      typeof field === 'number' ? { size: field } : field;
    const upload = data && ((texture: Texture): void => texture.write(asWords(data), 0, size, size * size));
    return this.#store.get(field, 'vector', size, size * size, upload);
  }
}
