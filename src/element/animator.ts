import type { Backend } from '../core/backend.js';
import { frame, type Framing } from '../core/camera.js';
import { type Size } from '../util/geometry.js';
import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import { FULL_QUALITY, type Quality } from '../core/governor.js';
import { type Animated, cancelFrame, requestFrame } from '../core/loop.js';
import { Scene, type Shot } from '../core/scene.js';
import { MAX_STEP_SECONDS } from '../effects/player.js';
import { loadExtras } from '../load-extras.js';
import type { Engine } from './engine.js';

/** After this long without a frame, what can be made again is freed. */
const IDLE_MS = 2000;
/** Of a long `advance`, only the start and the end are simulated: a spring forgets what lies between. */
const [SIMULATED_START_SECONDS, SIMULATED_END_SECONDS] = [30, 10];

/** Steps and draws the element's scene, when there is something new to show and someone to see it. */
export class Animator implements Animated {
  backend?: Backend;
  scene?: Scene;
  canvas?: HTMLCanvasElement;
  frames = 0;
  /** The last frame was just the picture. */
  isHome = true;
  readonly #engine: Engine;
  #framing?: Framing;
  #governed = FULL_QUALITY;
  #isStale = false;
  #isPoked = false;
  #isPolling = false;
  #wasMoving = false;
  #idleTimer = 0;
  /** Lowered when the device has no memory for the canvas. */
  #resolution = 1;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get isGoverned(): boolean {
    return this.#engine.settings.quality === 'auto';
  }

  get quality(): Quality {
    return this.isGoverned ? this.#governed : FULL_QUALITY;
  }

  /** The box; or, while it is hidden, a stand-in. */
  get size(): Size {
    const { viewport, stage } = this.#engine;
    return viewport.hasArea
      ? viewport.size
      : { width: stage.sizing?.width || 400, height: stage.sizing?.height || 300 };
  }

  attach(backend?: Backend): void {
    if (backend === this.backend) return;
    this.#release();
    this.backend = backend;
    this.#engine.player.stir();
    this.update();
  }

  /** What the canvas shows is out of date. */
  readonly invalidate = (): void => {
    this.#isStale = true;
    this.#schedule();
  };

  /** A pointer has changed, which the next step will notice. */
  poke(): void {
    this.#isPoked = true;
    this.#schedule();
  }

  update(): void {
    const { settings, stage, player, viewport, isStill } = this.#engine;
    const isPlaying = viewport.isSeen && !settings.paused && !isStill;
    const showing = stage.shown.length
      ? stage.shown.filter((_, at) => player.showing.includes(stage.formations[at]))
      : [stage.lead];
    const polled = stage.all.map((source) =>
      source?.watch?.(isPlaying && showing.includes(source) ? this.invalidate : undefined),
    );
    this.#isPolling = isPlaying && polled.includes(true);
    this.#schedule();
  }

  tick(seconds: number, draws: number, quality: Quality): boolean {
    if (!draws) return true;
    let isCompiling = false;
    this.#guard(() => {
      if (this.isGoverned) this.#setQuality(quality);
      const compiling = this.#open().prepare(this.#shoot());
      isCompiling = !!compiling;
      if (compiling) return compiling.then(this.invalidate);
      if (!this.#engine.settings.paused) this.#step(seconds);
      for (let extra = 1; extra < draws; extra++) this.scene?.draw(this.#shoot());
      this.#draw(this.#isPolling);
    });
    return !isCompiling && this.#isWaiting;
  }

  async compile(): Promise<void> {
    await this.#open().prepare(this.#shoot());
  }

  async calibrate(signal: AbortSignal): Promise<number> {
    const { affordableShare } = await loadExtras();
    signal.throwIfAborted();
    return affordableShare(this.#open(), this.#shoot(), signal);
  }

  /** Submits the steps and one frame before it returns. */
  async drawNow(seconds = 0): Promise<void> {
    const { backend } = this;
    this.#guard(() => {
      if (seconds) this.#step(seconds);
      this.#draw(true);
    });
    await backend?.finished();
  }

  /** The canvas can be read only in the task that drew it. */
  capture(): HTMLCanvasElement {
    this.#guard(() => this.#draw(false));
    const { width, height, bleed } = this.#framing!;
    const context = createContext(width, height);
    if (this.canvas) context.drawImage(this.canvas, -bleed, -bleed);
    return context.canvas;
  }

  uploadOffsets(): void {
    if (this.backend) this.#open().uploadOffsets(this.#shoot());
    this.invalidate();
  }

  announceQuality(): void {
    const { columns, rows } = this.#engine.stage.formations[0];
    this.#engine.emit('qualitychange', {
      resolution: this.quality.resolution * this.#resolution,
      columns,
      rows,
    });
  }

  get #isWaiting(): boolean {
    const { stage, viewport, settings, player } = this.#engine;
    if (!this.backend || stage.status !== 'ready' || !viewport.isSeen || !this.#engine.isComplete)
      return false;
    return this.#isStale || (!settings.paused && (this.#isPoked || this.#isPolling || player.isMoving));
  }

  #schedule(): void {
    if (this.#isWaiting) requestFrame(this);
    else cancelFrame(this);
  }

  #setQuality(wanted: Quality): void {
    const before = this.quality;
    // A page that computes offsets counts on its grid.
    this.#governed = this.#engine.player.offsets ? { ...wanted, grid: before.grid } : wanted;
    if (this.quality.grid !== before.grid) this.#engine.refresh();
    if (this.quality.resolution !== before.resolution) this.announceQuality();
  }

  /** A live source can turn unreadable at any frame. */
  #guard(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      const code = (error as Error).name === 'SecurityError' ? 'cors' : 'unsupported';
      this.#engine.stage.fail(new Failure(code, `The source can no longer be read. ${error}`));
    }
  }

  #open(): Scene {
    const { player, stage } = this.#engine;
    // These come in the middle of a frame, and several at once.
    const later = (action: () => void) => () => queueMicrotask(() => scene === this.scene && action());
    const onOutOfMemory = later(() => {
      this.#resolution *= 0.7;
      stage.shrink();
    });
    const hooks = { redraw: () => this.#guard(() => this.#draw(false)), onOutOfMemory };
    const scene: Scene = (this.scene ??= new Scene(
      this.backend!,
      player.uniforms,
      hooks,
      later(() => stage.shrink()),
    ));
    return scene;
  }

  #release(): void {
    clearTimeout(this.#idleTimer);
    this.scene?.destroy();
    this.scene = this.canvas = undefined;
    this.#engine.refresh();
  }

  #frame(): Framing {
    const { settings, viewport, stage, player } = this.#engine;
    const { width = 0, height = 1 } = stage.sizing ?? {};
    const aspect = settings.fit === 'contain' ? width / height || 0 : 0;
    // A frame that stays is worth its full resolution.
    const resolution = this.#resolution * (player.isMoving && !settings.paused ? this.quality.resolution : 1);
    return frame(
      this.size,
      viewport.pixelRatio * resolution,
      aspect,
      settings.bleed,
      this.backend!.maxTextureSize,
    );
  }

  #shoot(): Shot {
    return this.#engine.player.shoot(this.#frame(), this.#engine.usesFastPaths);
  }

  #step(seconds: number): void {
    const { player, pointers } = this.#engine;
    const places = pointers.read();
    const stride = seconds / Math.ceil(seconds / MAX_STEP_SECONDS - 1e-9);
    this.#isPoked = false;
    for (let left = seconds, steps = 0; left > 1e-9; steps++) {
      const skippable = seconds - left > SIMULATED_START_SECONDS ? left - SIMULATED_END_SECONDS : 0;
      // Motion without state needs no steps, once the first has seen the pointers.
      const length = steps && !player.isRestless ? left : Math.min(Math.max(stride, skippable), left);
      this.#wasMoving ||= player.isMoving;
      const disturbance = player.step(length, places, this.#frame());
      if (disturbance) this.#open().simulate(this.#shoot(), Math.min(length, MAX_STEP_SECONDS), disturbance);
      left -= length;
    }
  }

  #draw(rereads: boolean): void {
    const { player, stage, refresh, emit } = this.#engine;
    if (rereads) for (const source of stage.shown) source.refresh?.();
    const shot = this.#shoot();
    const canvas = this.#open().draw(shot);
    const { width, height, bleed } = shot.framing;
    if (
      canvas !== this.canvas ||
      !Object.entries(shot.framing).every(([name, value]) => this.#framing?.[name as 'zoom'] === value)
    ) {
      const [across, down] = [(100 * bleed) / width, (100 * bleed) / height];
      canvas.part.value = 'canvas';
      canvas.style.cssText = `inset:${-down}% ${-across}%;width:${100 + 2 * across}%;height:${100 + 2 * down}%`;
    }
    if (canvas !== this.canvas || shot.isHome !== this.isHome || stage.shown.length > 1) refresh();
    this.canvas = canvas;
    this.#framing = shot.framing;
    this.isHome = shot.isHome;
    this.#isStale = false;
    this.frames++;
    this.#schedule();

    clearTimeout(this.#idleTimer);
    this.#idleTimer = window.setTimeout(
      () => (this.#engine.restsOnImage ? this.#release() : this.scene?.trim()),
      IDLE_MS,
    );
    if (this.#wasMoving && !player.isMoving) emit('settle');
    this.#wasMoving = player.isMoving;
  }
}
