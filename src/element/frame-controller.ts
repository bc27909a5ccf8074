import type { Backend } from '../core/backend.js';
import { affordableShare } from '../core/calibrate.js';
import { type Framing, place } from '../core/camera.js';
import { FULL_QUALITY, type Quality } from '../core/governor.js';
import { type Animated, cancelFrame, requestFrame } from '../core/loop.js';
import { Scene } from '../core/scene.js';
import { isFlat, isHome, type Shot } from '../core/shot.js';
import { MAX_STEP_SECONDS } from '../playback/forces.js';
import type { Player } from '../playback/player.js';
import { stepsOf } from '../playback/steps.js';
import { createContext } from '../util/canvas.js';
import { asFailure, type Failure, outOfMemory } from '../util/failure.js';
import type { Point } from '../util/geometry.js';
import { IdleTimer } from '../util/idle-timer.js';
import { isSameList } from '../util/math.js';
import { memo } from '../util/memo.js';
import { Compiler } from './compiler.js';
import type { Emit } from './events.js';
import { currentSource } from './lineup.js';
import { Resolution } from './resolution.js';
import { type Staging, stagingFor, type StagingInputs } from './staging.js';

/** After this long without a frame, what can be made again is freed. */
const IDLE_MS = 2000;

export interface FrameInputs extends StagingInputs {
  /** The page's own image or text shows whenever the blocks would look just like it. */
  prefersPlain: boolean;
  isReady: boolean;
  isSeen: boolean;
  isStill: boolean;
}

interface FrameHooks {
  /** The loop is about to draw a frame. */
  onTick(): void;
  readPointers(): Map<unknown, Point>;
  /** Something has changed that the template or the other controllers show. */
  onChange(): void;
  onFailure(failure: Failure): void;
  onGridTooLarge(): void;
  /** The resolution has been lowered, and the scene must be made again. */
  onCanvasTooLarge(): void;
  emit: Emit;
}

/**
 * Steps and draws the element's scene, when there is something new to show and someone to see it. A frame
 * begins in `tick`, or in `drawNow` if script asks for it.
 */
export class FrameController implements Animated {
  backend?: Backend;
  scene?: Scene;
  canvas?: HTMLCanvasElement;
  count = 0;
  offsets?: Float32Array;
  readonly compiler = new Compiler({
    linked: () => this.#player.linked.map(({ definition }) => definition),
    openScene: () => this.#open(),
    shoot: () => this.#shoot(),
    onWarmUp: () => this.#guard(() => this.scene?.prepare(this.#shoot())),
  });
  readonly #player: Player;
  readonly #hooks: FrameHooks;
  readonly #resolution = new Resolution((wasOutOfMemory) => {
    if (wasOutOfMemory) this.announceQuality();
    this.invalidate();
  });
  readonly #idleTimer = new IdleTimer(IDLE_MS, () =>
    this.restsOnImage ? this.#release() : this.scene?.trim(),
  );
  #stagingFor = memo(stagingFor);
  #inputs!: FrameInputs;
  #framing?: Framing;
  #layout = '';
  #offsetsVersion = 0;
  /** The last frame was just the picture. */
  #isHome = true;
  #isPhoto = false;
  #isStale = false;
  #isPoked = false;
  #isPolling = false;
  #wasMoving = false;
  /** What the last frame showed of several sources. */
  #slides: unknown[] = [];

  constructor(player: Player, hooks: FrameHooks) {
    this.#player = player;
    this.#hooks = hooks;
  }

  get isGoverned(): boolean {
    return this.#inputs?.settings.quality === 'auto';
  }

  /** The share of the asked grid that the governor allows. */
  get gridShare(): number {
    return this.#quality.grid;
  }

  /** The sharp source shows in place of the blocks. */
  get restsOnImage(): boolean {
    const { settings, lineup, prefersPlain } = this.#inputs;
    if (prefersPlain && this.#isHome && this.#isPhoto) return true;
    const source = currentSource(lineup, this.#player.formation);
    return settings.rest === 'image' && this.#isHome && !!source && !source.refresh && !source.isModel;
  }

  update(inputs: FrameInputs): void {
    const { settings, lineup, isSeen, isStill } = inputs;
    const isResized = this.#inputs && !isSameList(Object.values(inputs.box), Object.values(this.#inputs.box));
    this.#inputs = inputs;
    if (isResized) this.#resolution.recover();
    const isPlaying = isSeen && !settings.paused && !isStill;
    const showing = lineup.shown.length
      ? lineup.shown.filter((_, at) => this.#player.showing.includes(lineup.formations[at]))
      : [lineup.lead];
    for (const source of lineup.all) source?.play?.(isPlaying && showing.includes(source));
    const polled = lineup.all.map((source) =>
      source?.watch?.(isPlaying && showing.includes(source) ? this.invalidate : undefined),
    );
    this.#isPolling = isPlaying && polled.includes(true);
    this.#schedule();
  }

  attach(backend?: Backend): void {
    if (backend === this.backend) return;
    this.#release();
    this.backend = backend;
    this.compiler.reset();
    this.#player.forces.stir();
    this.#schedule();
  }

  close(): void {
    this.#resolution.close();
  }

  /** What the canvas shows is out of date. */
  readonly invalidate = (): void => {
    this.#isStale = true;
    this.#schedule();
  };

  /** `paused` has changed. A frame that stays is worth its full resolution. */
  sharpen(): void {
    if (this.#quality !== FULL_QUALITY) this.invalidate();
  }

  /** A pointer has changed, which the next step will notice. */
  poke(): void {
    this.#isPoked = true;
    this.#schedule();
  }

  tick(seconds: number, draws: number, quality: Quality): boolean {
    if (!draws) return true;
    this.#hooks.onTick();
    let isCompiling = false;
    this.#guard(() => {
      const { paused } = this.#inputs.settings;
      if (this.isGoverned) this.#govern(quality);
      if (paused) this.#dropUnlisted();
      const compiling = this.#open().prepare(this.#shoot());
      isCompiling = !!compiling;
      if (compiling) return compiling.then(this.invalidate);
      this.#resolution.noteFrame();
      if (!paused) this.#step(seconds, true);
      for (let extra = 1; extra < draws; extra++) this.scene?.draw(this.#shoot());
      this.#draw(this.#isPolling);
    });
    return !isCompiling && this.#isWaiting;
  }

  calibrate(signal: AbortSignal): Promise<number> {
    return affordableShare(this.#open(), this.#shoot(), signal);
  }

  /** Submits the steps and one frame before it returns. */
  async drawNow(seconds = 0): Promise<void> {
    const { backend } = this;
    this.#resolution.isStreaming = false;
    this.#guard(() => {
      if (seconds) this.#step(seconds);
      else if (this.#inputs.settings.paused) this.#dropUnlisted();
      this.#draw(true);
    });
    await backend?.finished();
  }

  /** The present frame, cut to the box. A canvas can be read only in the task that drew it. */
  capture(): HTMLCanvasElement {
    this.#resolution.isStreaming = false;
    this.#guard(() => {
      if (this.#inputs.settings.paused) this.#dropUnlisted();
      this.#draw(false);
    });
    const { width, height, bleed } = this.#framing!;
    const context = createContext(width, height);
    if (this.canvas) context.drawImage(this.canvas, -bleed, -bleed);
    return context.canvas;
  }

  /** The array is uploaded at once, so that the caller may reuse it. */
  setOffsets(offsets?: Float32Array): void {
    this.offsets = offsets;
    this.#offsetsVersion++;
    if (this.backend) this.#open().uploadOffsets(this.#shoot());
    this.invalidate();
  }

  announceQuality(): void {
    const [formation] = this.#inputs.lineup.formations;
    const resolution = this.#quality.resolution * this.#resolution.affordable;
    if (formation)
      this.#hooks.emit('qualitychange', { resolution, columns: formation.columns, rows: formation.rows });
  }

  get #quality(): Quality {
    return this.isGoverned ? this.#resolution.governed : FULL_QUALITY;
  }

  get #isWaiting(): boolean {
    if (!this.backend || !this.#inputs.isReady || !this.#inputs.isSeen) return false;
    const isRunning = this.#isPoked || this.#isPolling || this.#player.isMoving;
    return this.#isStale || (isRunning && !this.#inputs.settings.paused);
  }

  #schedule(): void {
    if (this.#isWaiting) requestFrame(this);
    else cancelFrame(this);
  }

  #govern(wanted: Quality): void {
    const before = this.#quality;
    // A page that computes offsets counts on its grid.
    this.#resolution.governed = this.offsets ? { ...wanted, grid: before.grid } : wanted;
    if (this.#quality.grid !== before.grid) this.#hooks.onChange();
    if (this.#quality.resolution !== before.resolution) this.announceQuality();
  }

  /** A source that turns unreadable throws a failure that says so. Anything else is a fault of the drawing. */
  #guard(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      this.#hooks.onFailure(asFailure(error, 'draw', 'A frame could not be drawn. '));
    }
  }

  #dropUnlisted(): void {
    if (this.#player.dropUnlisted()) this.scene?.clearMotion();
  }

  #open(): Scene {
    // These come in the middle of a frame, and several at once.
    const later = (action: () => void) => () => queueMicrotask(() => scene === this.scene && action());
    const scene: Scene = (this.scene ??= new Scene(this.backend!, {
      redraw: () => this.#guard(() => this.#draw(false)),
      onGridTooLarge: later(this.#hooks.onGridTooLarge),
      onCanvasTooLarge: later(() => {
        if (!this.#resolution.lowerForMemory()) return this.#hooks.onFailure(outOfMemory());
        this.announceQuality();
        this.#hooks.onCanvasTooLarge();
      }),
    }));
    return scene;
  }

  #release(): void {
    this.#idleTimer.stop();
    this.scene?.destroy();
    this.scene = this.canvas = undefined;
    // It would keep the blocks in memory.
    this.#stagingFor = memo(stagingFor);
    this.#hooks.onChange();
  }

  get #staging(): Staging {
    const { affordable, isStreaming } = this.#resolution;
    const isInMotion = isStreaming || (!this.#inputs.settings.paused && this.#player.isMoving);
    const quality = isInMotion ? this.#quality : FULL_QUALITY;
    return this.#stagingFor(this.#inputs, affordable, quality, this.backend!.maxTextureSize);
  }

  /** Also tells the player the size of its stage. */
  #stage(): Staging {
    const staging = this.#staging;
    const { framing } = staging;
    this.#player.box = { width: framing.width / framing.zoom, height: framing.height / framing.zoom };
    this.#player.forces.height = place(this.#player.showing[0], framing).reach[1] * 2;
    return staging;
  }

  #shoot(): Shot {
    const { framing, sharpBox, look } = this.#stage();
    const action = this.#player.action();
    const { columns, rows } = action.mapping.formations[action.here];
    return {
      action,
      framing,
      sharpBox,
      look,
      offsets: this.offsets?.length === columns * rows * 3 ? this.offsets : undefined,
      offsetsVersion: this.#offsetsVersion,
    };
  }

  /** `waitsForSlides`: a show stands still until its next slide is there. */
  #step(seconds: number, waitsForSlides = false): void {
    const player = this.#player;
    const pointers = this.#hooks.readPointers();
    this.#isPoked = false;
    for (const length of stepsOf(seconds, () => player.forces.isRestless)) {
      this.#stage();
      this.#wasMoving ||= player.isMoving;
      const disturbance = player.step(length, pointers, waitsForSlides);
      if (disturbance) this.#open().simulate(this.#shoot(), Math.min(length, MAX_STEP_SECONDS), disturbance);
    }
  }

  #draw(rereads: boolean): void {
    const { shown } = this.#inputs.lineup;
    const { isMoving } = this.#player;
    if (rereads) for (const source of shown) source.refresh?.();
    const shot = this.#shoot();
    const canvas = this.#open().draw(shot);
    const isNew = canvas !== this.canvas;
    const { layout } = this.#staging;
    if (isNew || layout !== this.#layout) canvas.style.cssText = this.#layout = layout;
    if (isNew) canvas.part.value = 'canvas';
    const { formation, flights, moment } = this.#player;
    const slides = [formation, flights.isFlying, moment.source, !moment.change];
    const isPhoto = isFlat(shot) && !!formation?.detail && !formation.key;
    if (
      isNew ||
      isHome(shot) !== this.#isHome ||
      isPhoto !== this.#isPhoto ||
      !isSameList(slides, this.#slides)
    )
      this.#hooks.onChange();
    this.#slides = slides;
    this.canvas = canvas;
    this.#framing = shot.framing;
    this.#isHome = isHome(shot);
    this.#isPhoto = isPhoto;
    this.#isStale = false;
    this.count++;
    this.#schedule();

    this.#idleTimer.restart();
    if (this.#wasMoving && !isMoving) this.#hooks.emit('settle');
    this.#wasMoving = isMoving;
  }
}
