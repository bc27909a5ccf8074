import type { Backend } from '../core/backend.js';
import { affordableShare } from '../core/calibrate.js';
import { place } from '../core/camera.js';
import { Scene } from '../core/scene.js';
import { isFlat, isHome, type Shot } from '../core/shot.js';
import { simulationOf } from '../playback/effects-in-force.js';
import { MAX_STEP_SECONDS } from '../playback/forces.js';
import type { Player } from '../playback/player.js';
import { stepsOf } from '../playback/steps.js';
import { createContext } from '../util/canvas.js';
import type { Point, Rect } from '../util/geometry.js';
import { memo } from '../util/memo.js';
import { type Blocks, slideOf } from './blocks.js';
import { type CanvasLayout, canvasLayoutFor } from './canvas-layout.js';
import { CompileStage, warmUp } from './compile.js';
import type { QualityPolicy } from './quality.js';
import type { FrameSummary, Request } from './types.js';

/** `erased` says that the canvas is about to lose its frame, or that this is out of date. It must be drawn again before the listener returns. */
export type RendererEvent = 'erased' | 'grid-too-large' | 'canvas-too-large';

/** Steps and draws one element's blocks on one back end. When to do so is the frame scheduler's business. */
export class Renderer {
  readonly backend: Backend;
  blocks: Blocks;
  request: Request;
  /** These two are set by the first frame. */
  canvas?: HTMLCanvasElement;
  frame?: FrameSummary;
  /** The part of the page that is in view, in CSS pixels from the corner of the box. */
  view?: Rect;
  readonly #player: Player;
  readonly #quality: QualityPolicy;
  readonly #emit: (event: RendererEvent) => void;
  readonly #compileStage = new CompileStage();
  readonly #layoutFor = memo(canvasLayoutFor);
  #scene?: Scene;
  #css = '';
  #offsets?: Float32Array;
  #offsetsVersion = 0;
  #isDestroyed = false;

  constructor(
    backend: Backend,
    blocks: Blocks,
    request: Request,
    player: Player,
    quality: QualityPolicy,
    emit: (event: RendererEvent) => void,
  ) {
    [this.backend, this.blocks, this.request] = [backend, blocks, request];
    [this.#player, this.#quality, this.#emit] = [player, quality, emit];
  }

  get drawCalls(): number {
    return this.#scene?.drawCalls ?? 0;
  }

  get gpuBytes(): number {
    return (this.#scene?.bytes ?? 0) + (this.#player.simulation?.bytes ?? 0);
  }

  get hasUntriedEffects(): boolean {
    return this.#compileStage.hasUntried(this.#player.linkedEffects.map(({ definition }) => definition));
  }

  get hasNewShaders(): boolean {
    return this.#compileStage.hasNewShaders;
  }

  compile(mayDefer = false): Promise<void> {
    const takeShot = (): Shot | undefined => (this.#isDestroyed ? undefined : this.#takeShot());
    return this.#compileStage.compile(this.#openScene(), takeShot, mayDefer);
  }

  uploadDetail(): void {
    this.#openScene().uploadDetail(this.#takeShot());
  }

  /** Has new shaders draw once. The canvas then needs a proper frame before the browser paints. */
  warmUp(): void {
    warmUp(this.#openScene(), this.#takeShot());
    this.#compileStage.hasNewShaders = false;
  }

  /** Starts to compile what the next frame needs. Returns nothing if all of it is ready. */
  prepare(): Promise<unknown> | undefined {
    return this.#openScene().prepare(this.#takeShot());
  }

  /** Times parts of the grid, and gives the share of its columns that the device can draw safely. */
  checkSpeed(signal: AbortSignal): Promise<number> {
    return affordableShare(this.#openScene(), this.#takeShot(), signal);
  }

  /** The array is uploaded at once, so that the caller may reuse it. */
  setOffsets(offsets?: Float32Array): void {
    this.#offsets = offsets;
    this.#offsetsVersion++;
    if (offsets) this.#openScene().uploadOffsets(this.#takeShot());
  }

  step(seconds: number, pointers: Map<unknown, Point>, waitsForSlide: boolean): void {
    const player = this.#player;
    this.#simulate(0, pointers);
    for (const length of stepsOf(seconds, () => player.forces.needsSteps)) {
      this.#layOut();
      const disturbance = player.step(length, pointers, waitsForSlide);
      if (disturbance)
        this.#openScene().simulate(this.#takeShot(), Math.min(length, MAX_STEP_SECONDS), disturbance);
    }
    this.#simulate(seconds, pointers);
  }

  draw(): void {
    const { formation, transition, playhead } = this.#player;
    this.#simulate(0, new Map());
    const shot = this.#takeShot();
    const canvas = this.#openScene().draw(shot);
    const { css } = this.#layOut();
    if (canvas !== this.canvas || css !== this.#css) canvas.style.cssText = this.#css = css;
    if (canvas !== this.canvas) canvas.part.value = 'canvas';
    this.canvas = canvas;
    this.frame = {
      slide: slideOf(this.blocks, formation),
      isHome: isHome(shot) && !transition.isRunning && !transition.isWaiting,
      isAway: !shot.action.isLocal || !!shot.offsets,
      isSimulated: !!shot.simulated,
      isPhoto: isFlat(shot) && !!formation?.detail && !formation.key,
      isInTransition: transition.isRunning,
      phase: playhead.phase,
    };
  }

  /** Copies the last frame, cut to the box. A canvas can be read only in the task that drew it. */
  copyFrame(): HTMLCanvasElement {
    const { width, height, canvas } = this.#layOut().framing;
    const context = createContext(width, height);
    if (this.canvas) context.drawImage(this.canvas, canvas.x, canvas.y);
    return context.canvas;
  }

  clearMotion(): void {
    this.#scene?.clearMotion();
  }

  /** Frees the render targets. The last frame stays on the canvas. */
  trim(): void {
    this.#scene?.trim();
  }

  /** Frees the canvas and all GPU memory. The next frame uploads the blocks again. */
  release(): void {
    this.#scene?.destroy();
    this.#player.simulation?.destroy();
    this.#scene = this.canvas = this.#player.simulation = undefined;
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.release();
  }

  #openScene(): Scene {
    // Memory runs out in the middle of a frame, and often several times in it, so that is reported once it is over.
    const later = (event: RendererEvent) => () =>
      queueMicrotask(() => scene === this.#scene && this.#emit(event));
    const scene: Scene = (this.#scene ??= new Scene(this.backend, {
      redraw: () => this.#emit('erased'),
      onGridTooLarge: later('grid-too-large'),
      onCanvasTooLarge: later('canvas-too-large'),
    }));
    return scene;
  }

  #simulate(seconds: number, pointers: Map<unknown, Point>): void {
    const [player, { settings, inForce, host }] = [this.#player, this.request];
    player.simulation ??= simulationOf(inForce)?.module?.create(this.backend, host, () =>
      this.#emit('erased'),
    );
    player.simulation?.step(seconds, { shot: this.#takeShot(), settings, pointers });
  }

  /** Also tells the player how large the box and the picture are, as it places pointers and heaps by those. */
  #layOut(): CanvasLayout {
    const [player, { request, blocks }] = [this.#player, this];
    const quality = this.#quality.forFrame(!request.settings.paused && player.isMoving);
    const layout = this.#layoutFor(
      request,
      blocks,
      this.#quality.memoryShare,
      quality,
      this.backend.maxTextureSize,
      this.view,
    );
    const { framing } = layout;
    player.box = { width: framing.width / framing.zoom, height: framing.height / framing.zoom };
    player.reach = place(player.visibleFormations[0], framing).reach;
    player.forces.height = player.reach[1] * 2;
    return layout;
  }

  #takeShot(): Shot {
    const { framing, sharpBox, look } = this.#layOut();
    const action = this.#player.action();
    const { columns, rows } = action.mapping.formations[action.here];
    const offsets = this.#offsets?.length === columns * rows * 3 ? this.#offsets : undefined;
    const simulated = this.#player.simulation?.texture;
    return { action, framing, sharpBox, look, simulated, offsets, offsetsVersion: this.#offsetsVersion };
  }
}
