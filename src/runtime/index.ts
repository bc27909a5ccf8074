// All that needs a GPU is reached through this module.
import { resetGovernor } from '../core/loop.js';
import { Player } from '../playback/player.js';
import type { Playhead } from '../playback/playhead.js';
import { outOfMemory } from '../util/limits.js';
import type { Point, Rect } from '../util/geometry.js';
import { slideOf } from './blocks.js';
import { type FrameEvent, FrameScheduler } from './frames.js';
import { Loader } from './loader.js';
import { PlainClock } from './plain-clock.js';
import { QualityPolicy } from './quality.js';
import type { Report, Request, RuntimeEvent } from './types.js';

const activeRuntimes = new Set<Runtime>();

/** Makes and draws one element's blocks. It takes requests and commands, and tells what has happened by events. */
export class Runtime {
  readonly #emit: (event: RuntimeEvent) => void;
  readonly #player: Player;
  readonly #quality: QualityPolicy;
  readonly #frames: FrameScheduler;
  readonly #loader: Loader;
  readonly #plainClock: PlainClock;
  #request?: Request;

  constructor(playhead: Playhead, emit: (event: RuntimeEvent) => void) {
    this.#emit = emit;
    this.#player = new Player(playhead, (type) => emit({ type }));
    this.#quality = new QualityPolicy((isLasting) => {
      if (isLasting) this.#reportResolution();
      this.#frames.invalidate();
    });
    this.#frames = new FrameScheduler(this.#player, this.#quality, (event) => this.#onFrameEvent(event));
    this.#loader = new Loader(this.#player, this.#frames, this.#quality, emit);
    this.#plainClock = new PlainClock(playhead, () => emit({ type: 'changed' }));
  }

  get report(): Report {
    const { status, isBusy, isOutdated, sizedBy, selection, openStage } = this.#loader;
    const { canvas, backend, frame: lastFrame } = this.#frames.renderer ?? {};
    const frame = status === 'ready' ? lastFrame : undefined;
    return {
      status,
      isBusy,
      slide: frame?.slide ?? selection?.target,
      sizedBy,
      brokenIds: openStage.brokenIds,
      frame,
      canvas,
      backend: backend?.name,
      isOutdated,
      isTransitionRunning: this.#player.transition.isRunning,
    };
  }

  get stats(): Record<'blocks' | 'columns' | 'rows' | 'frames' | 'drawCalls' | 'gpuBytes', number> {
    const { renderer, count: frames } = this.#frames;
    const { blocks: made, drawCalls = 0, gpuBytes = 0 } = renderer ?? {};
    const slide = made && slideOf(made, this.#player.formation);
    const index = made?.slides.findIndex(({ source }) => source === slide!.source);
    const { blocks = 0, columns = 0, rows = 0 } = made?.formations[index!] ?? {};
    return { blocks, columns, rows, frames, drawCalls, gpuBytes };
  }

  update(request: Request): void {
    const { settings, inForce, box, isSeen } = request;
    const isResized = this.#request && box !== this.#request.box;
    this.#request = request;
    activeRuntimes.add(this);
    this.#player.field = request.field;
    this.#player.effectState = request.effectState;
    this.#player.element = request.host;
    this.#player.configure(settings, inForce, settings.paused || !this.#frames.count);
    this.#quality.isGoverned = settings.quality === 'auto';
    if (isResized) this.#quality.restoreResolution();
    this.#loader.update(request);
    this.#followLiveSources(request);
    this.#frames.waitsForSlide = !this.#isNextSlidePlain;
    this.#frames.update(request);
    this.#plainClock.setRunning(this.#isOnPlainSlide && isSeen && !settings.paused);
  }

  /** Keeps the last frame, and draws no other until the next `update`. */
  suspend(): void {
    this.#frames.suspend();
  }

  /** Frees everything. A later `update` starts from the beginning. */
  close(): void {
    this.#loader.close();
    this.#quality.close();
    this.#plainClock.setRunning(false);
    if (activeRuntimes.delete(this) && !activeRuntimes.size) resetGovernor();
  }

  /** Has the sources that failed opened again at the next update. */
  retry(): void {
    this.#loader.openStage.forgetFailures();
  }

  /** Points are from 0 to 1 across and down the box. Each pointer keeps its key from one call to the next. */
  setPointers(pointers: Map<unknown, Point>): void {
    this.#frames.setPointers(pointers);
  }

  /** Says what part of the page is in view, for `bleed="page"`. It is in CSS pixels from the corner of the box. */
  setView(view?: Rect): void {
    const { renderer } = this.#frames;
    if (!renderer || JSON.stringify(view) === JSON.stringify(renderer.view)) return;
    renderer.view = view;
    this.#frames.invalidate();
  }

  press(point: Point, strength: number): void {
    this.#player.press(point, strength);
    this.#frames.wakeForInput();
  }

  /** Brings home the blocks that pointers have moved, which would otherwise stay away for as long as it is paused. */
  undoPointers(): void {
    if (this.#player.effects.undoPointers()) this.#frames.renderer?.clearMotion();
    this.#frames.invalidate();
  }

  /** Says where the next timed step starts from. */
  startFrom(point?: Point): void {
    this.#player.startFrom(point);
  }

  /** The playhead has been moved or started from outside. */
  notePlayhead(): void {
    this.#player.forces.wake();
    this.#frames.invalidate();
  }

  /** Call this before a slideshow's playhead jumps, so that the blocks go there by a transition. */
  holdForTransition(): void {
    if (this.#loader.status === 'ready' && this.#player.transitionEffect) this.#player.beginTransition();
  }

  /** Holds the transition at a share of its way, short of its end. Without one, it runs on by itself. */
  dragTransition(share?: number): void {
    this.#player.transition.heldAt = share;
  }

  finishTransition(): void {
    this.dragTransition();
    this.#player.finishTransition();
    this.#frames.invalidate();
  }

  reset(): void {
    this.#player.reset();
    this.#frames.renderer?.clearMotion();
    this.#frames.invalidate();
  }

  setOffsets(offsets?: Float32Array): void {
    this.#frames.setOffsets(offsets);
  }

  /** Draws the present frame again at once. WebKit drops the frame of a canvas that is moved in the tree. */
  redraw(): void {
    this.#frames.redraw();
  }

  /** Compiles the effects that were added since the last build. Returns nothing if there are none. */
  compileNewEffects(): Promise<void> | undefined {
    const { renderer } = this.#frames;
    return this.#loader.status === 'ready' && renderer?.hasUntriedEffects ? renderer.compile() : undefined;
  }

  /** Submits a frame before it returns. Resolves to whether a slideshow has run on to a slide that has no blocks yet. */
  async advance(seconds: number): Promise<boolean> {
    if (this.#isOnPlainSlide) this.#plainClock.tick(seconds);
    else if (this.#loader.status === 'ready') await this.#frames.drawNow(seconds);
    return this.#player.locator.isWaitingForSlide;
  }

  /** Copies the present frame, cut to the box. `isValid` resolves to false if the GPU turns out to have been lost. */
  copyFrame(): { canvas?: HTMLCanvasElement; isValid: Promise<boolean> } {
    const { renderer } = this.#frames;
    const view = renderer?.view;
    // A part of the box may be out of view.
    this.setView();
    const drawing = this.#frames.drawNow(0, !this.#request!.showsBlocks);
    const canvas = renderer?.copyFrame();
    this.setView(view);
    if (view) this.redraw();
    return { canvas, isValid: drawing.then(() => renderer === this.#frames.renderer) };
  }

  get #isOnPlainSlide(): boolean {
    return this.#player.playhead.timeline.slideCount > 1 && !!this.#loader.selection?.target.source.failure;
  }

  get #isNextSlidePlain(): boolean {
    const { sequence = [], target } = this.#loader.selection ?? {};
    const next = sequence[(sequence.findIndex((slide) => slide?.id === target?.id) + 1) % sequence.length];
    return !!next?.source.failure;
  }

  /** A video of ours plays while it is seen. Frames are read from a live source only while its blocks show. */
  #followLiveSources({ isSeen, settings, inForce, showsBlocks }: Request): void {
    const { selection, openStage } = this.#loader;
    const blocks = this.#frames.renderer?.blocks;
    const inView = blocks && this.#player.visibleFormations.map((formation) => slideOf(blocks, formation));
    const sources = (inView ?? [selection?.target]).map((slide) => slide?.source);
    const polled = openStage.sources.map((source) => {
      const isPlaying = isSeen && !settings.paused && !inForce.isMotionReduced && sources.includes(source);
      const isWatched = isPlaying && showsBlocks;
      source.play?.(isPlaying);
      return source.watch?.(isWatched ? this.#frames.invalidate : undefined) && isWatched;
    });
    this.#frames.isPolling = polled.includes(true);
  }

  #onFrameEvent(event: FrameEvent): void {
    const { type } = event;
    if (type === 'failed') this.#loader.fail(event.failure);
    else if (type === 'grid-too-large') this.#loader.lowerGrid();
    else if (type === 'canvas-too-large') this.#lowerResolution();
    else if (type === 'resolution') this.#reportResolution();
    else this.#emit({ type });
  }

  #lowerResolution(): void {
    if (!this.#quality.lowerResolution()) return this.#loader.fail(outOfMemory());
    this.#reportResolution();
    this.#loader.restart();
  }

  #reportResolution(): void {
    const { columns, rows } = this.stats;
    if (columns) this.#emit({ type: 'quality', resolution: this.#quality.resolutionShare, columns, rows });
  }
}
