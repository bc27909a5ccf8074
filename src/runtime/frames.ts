import type { Backend } from '../core/backend.js';
import type { Quality } from '../core/governor.js';
import { type Animated, cancelFrame, requestFrame } from '../core/loop.js';
import { MAX_STEP_SECONDS } from '../playback/forces.js';
import type { Player } from '../playback/player.js';
import { asFailure, type Failure } from '../util/failure.js';
import type { Point } from '../util/geometry.js';
import { IdleTimer } from '../util/idle-timer.js';
import { isSameList } from '../util/math.js';
import type { Blocks } from './blocks.js';
import type { QualityPolicy } from './quality.js';
import { Renderer, type RendererEvent } from './renderer.js';
import type { Request } from './types.js';

/** After this long without a frame, what can be made again is freed. */
const IDLE_MS = 2000;
/** Compiling keeps the GPU's process busy, so it waits until the first frame has had time to reach the screen. */
const COMPILE_DELAY_MS = 150;

export type FrameEvent =
  | { type: 'changed' | 'drawn' | 'settle' | 'resolution' | Exclude<RendererEvent, 'erased'> }
  | { type: 'failed'; failure: Failure };

/** Has a frame drawn when there is something new to show and someone to see it, or when script asks for one. */
export class FrameScheduler implements Animated {
  renderer?: Renderer;
  count = 0;
  offsets?: Float32Array;
  /** A live source can't tell when it has changed, so it is read at every frame. */
  isPolling = false;
  /** A slideshow's clock stops while its next slide is on its way, but not for one that will never have blocks. */
  waitsForSlide = true;
  readonly #player: Player;
  readonly #quality: QualityPolicy;
  readonly #emit: (event: FrameEvent) => void;
  readonly #idleTimer = new IdleTimer(IDLE_MS, () => this.#freeMemory());
  readonly #compileTimer = new IdleTimer(COMPILE_DELAY_MS, () =>
    this.#guard((renderer) => renderer.prepare()),
  );
  #request!: Request;
  #pointers = new Map<unknown, Point>();
  #isRunning = false;
  #isSuspended = false;
  #isStale = false;
  #hasNewInput = false;
  #wasMoving = false;
  #drawnProgress = 0;

  constructor(player: Player, quality: QualityPolicy, emit: (event: FrameEvent) => void) {
    [this.#player, this.#quality, this.#emit] = [player, quality, emit];
  }

  get isGoverned(): boolean {
    return this.#quality.isGoverned;
  }

  update(request: Request): void {
    const before = this.#request ?? request;
    const drawn = ({ settings, box, inForce }: Request): unknown[] => [
      settings,
      box,
      inForce.isMotionReduced,
    ];
    this.#request = request;
    this.#isSuspended = false;
    if (this.renderer) this.renderer.request = request;
    this.#isStale ||=
      !isSameList(drawn(request), drawn(before)) || this.#drawnProgress !== this.#player.playhead.progress;
    this.#isStale ||= request.showsBlocks && !this.renderer?.canvas;
    // The canvas is about to replace the page's picture, so its frame must be right before the browser paints.
    if (this.#isStale && request.showsBlocks && !before.showsBlocks && request.isSeen) this.redraw();
    this.#schedule();
  }

  /** Takes new blocks. The loop draws them if it is running already, and otherwise after `start`. */
  attach(backend: Backend, blocks: Blocks): Renderer {
    if (this.renderer?.backend === backend) return Object.assign(this.renderer, { blocks });
    this.detach();
    this.#player.forces.wake();
    this.renderer = new Renderer(backend, blocks, this.#request, this.#player, this.#quality, (type) =>
      type === 'erased' ? this.#guard((renderer) => this.#draw(renderer, false)) : this.#emit({ type }),
    );
    this.renderer.setOffsets(this.offsets);
    return this.renderer;
  }

  /** Lets the loop draw, and compiles what the first frame of a paused element did without. */
  start(): void {
    this.#isRunning = true;
    this.#compileTimer.restart();
    this.#schedule();
  }

  stop(): void {
    this.#isRunning = false;
    this.#schedule();
  }

  suspend(): void {
    this.#isSuspended = true;
    this.#schedule();
  }

  detach(): void {
    this.stop();
    this.#idleTimer.stop();
    this.#compileTimer.stop();
    this.renderer?.destroy();
    this.renderer = undefined;
  }

  /** What the canvas shows is out of date. */
  readonly invalidate = (): void => {
    this.#isStale = true;
    this.#schedule();
  };

  /** Has the clock take a step, so that it notices a press or a pointer. */
  wakeForInput(): void {
    this.#hasNewInput = true;
    this.#schedule();
  }

  setPointers(pointers: Map<unknown, Point>): void {
    const flat = (map: typeof pointers): unknown[] => [...map].flatMap(([id, { x, y }]) => [id, x, y]);
    if (!isSameList(flat(pointers), flat(this.#pointers))) this.wakeForInput();
    this.#pointers = pointers;
  }

  setOffsets(offsets?: Float32Array): void {
    this.offsets = offsets;
    this.renderer?.setOffsets(offsets);
    this.invalidate();
  }

  /** The page's frame loop calls this. It returns whether it wants the next frame too. */
  tick(seconds: number, draws: number, level: Quality): boolean {
    if (!draws) return true;
    let isCompiling = false;
    this.#guard((renderer) => {
      const { paused } = this.#request.settings;
      if (this.isGoverned) this.#govern(level);
      if (paused) this.#dropUnlistedEffects(renderer);
      isCompiling = !!renderer.prepare()?.then(this.invalidate);
      if (isCompiling) return;
      this.#quality.noteLoopFrame();
      // A simulation costs by the second, so a slow device shows it in slow motion, or each frame would take longer than the last.
      if (this.#player.simulation?.isMoving) seconds = Math.min(seconds, MAX_STEP_SECONDS);
      if (!paused) this.#step(renderer, seconds, this.waitsForSlide);
      for (let extra = 1; extra < draws; extra++) renderer.draw();
      // A live source is not watched while the page's picture shows, so its last frame may be old.
      this.#draw(renderer, this.isPolling || !this.#request.showsBlocks);
    });
    return !isCompiling && this.#wantsFrame;
  }

  /** Moves the clock on and submits one frame before it returns. Resolves when the GPU has finished. */
  async drawNow(seconds = 0, readsSources = true): Promise<void> {
    const backend = this.renderer?.backend;
    this.#quality.noteScriptFrame();
    this.#guard((renderer) => {
      if (seconds) this.#step(renderer, seconds, false);
      else if (this.#request.settings.paused) this.#dropUnlistedEffects(renderer);
      this.#draw(renderer, readsSources);
    });
    await backend?.finished();
  }

  /** Uploads the photo ahead of the first frame, as the two together would make a long task. */
  async upload(): Promise<void> {
    this.#guard((renderer) => renderer.uploadDetail());
    await this.renderer?.backend.finished();
  }

  /** Makes sure that the first touch waits for no shader. Resolves when the GPU has finished. */
  warmUp(): Promise<void> {
    this.#guard((renderer) => renderer.warmUp());
    return this.drawNow(0, false);
  }

  /** Draws the present frame again at once, unless its shaders are still compiling. */
  redraw(): void {
    if (this.#isRunning)
      this.#guard((renderer) =>
        renderer.hasUntriedEffects ? this.invalidate() : this.#draw(renderer, false),
      );
  }

  get #wantsFrame(): boolean {
    if (!this.#isRunning || this.#isSuspended || !this.#request.isSeen) return false;
    const isMoving = this.#hasNewInput || this.isPolling || this.#player.isMoving;
    return this.#isStale || (isMoving && !this.#request.settings.paused);
  }

  #schedule(): void {
    if (this.#wantsFrame) requestFrame(this);
    else cancelFrame(this);
  }

  #govern(level: Quality): void {
    const { governedGridShare, resolutionShare } = this.#quality;
    this.#quality.govern(level, !!(this.offsets || this.#player.simulation?.texture));
    if (this.#quality.governedGridShare !== governedGridShare) this.#emit({ type: 'changed' });
    if (this.#quality.resolutionShare !== resolutionShare) this.#emit({ type: 'resolution' });
  }

  /** A source that turns unreadable throws a failure that says so. Anything else is a fault of the drawing. */
  #guard(work: (renderer: Renderer) => unknown): void {
    try {
      if (this.renderer) work(this.renderer);
    } catch (error) {
      this.#emit({ type: 'failed', failure: asFailure(error, 'draw', 'A frame could not be drawn. ') });
    }
  }

  #dropUnlistedEffects(renderer: Renderer): void {
    if (this.#player.effects.dropUnlisted()) renderer.clearMotion();
  }

  #step(renderer: Renderer, seconds: number, waitsForSlide: boolean): void {
    this.#hasNewInput = false;
    this.#wasMoving ||= this.#player.isMoving;
    renderer.step(seconds, this.#pointers, waitsForSlide);
  }

  #draw(renderer: Renderer, readsSources: boolean): void {
    const { isMoving } = this.#player;
    const shown = (): unknown[] => [renderer.canvas, ...Object.values(renderer.frame ?? {})];
    const before = shown();
    if (readsSources) for (const { source } of renderer.blocks.slides) source.refresh?.();
    renderer.draw();
    this.#isStale = false;
    this.#drawnProgress = this.#player.playhead.progress;
    this.count++;
    this.#schedule();
    this.#idleTimer.restart();
    if (!isSameList(shown(), before)) this.#emit({ type: 'changed' });
    this.#emit({ type: 'drawn' });
    if (this.#wasMoving && !isMoving) this.#emit({ type: 'settle' });
    this.#wasMoving = isMoving;
  }

  #freeMemory(): void {
    const { showsBlocks, inForce, inputs } = this.#request;
    // Once the page has replaced a picture, only the GPU still has the old one for a transition to start from.
    const isOnlyCopy = inputs.length === 1 && !!inForce.transition;
    if (showsBlocks || isOnlyCopy) return this.renderer?.trim();
    this.renderer?.release();
    this.#emit({ type: 'changed' });
  }
}
