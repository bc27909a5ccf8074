// Sets an element's resolution, its shadows and its grid, from all the reasons that there are to lower them.
import type { Formation } from '../core/formation.js';
import { FULL_QUALITY, type Quality } from '../core/governor.js';
import { STREAM_GAP_MS } from '../core/loop.js';
import { IdleTimer } from '../util/idle-timer.js';

/** When memory runs out, the grid or the resolution is tried again at this share, down to the smallest. */
const OUT_OF_MEMORY_SHARE = 0.7;
const SMALLEST_GRID_SHARE = 0.004;
const SMALLEST_RESOLUTION_SHARE = 0.03;
const FIRST_RETRY_MS = 10_000;
/** One frame of more cells than this might take so long that a weak GPU's driver resets it. */
const SAFE_CELLS = 1_100_000;

/** Three things lower the quality: the page's governor when frames are slow, a lack of memory, and a huge grid that fails its speed check. */
export class QualityPolicy {
  /** `quality="auto"` lets the governor have a say. */
  isGoverned = false;
  /** The share of the display's resolution that there is memory for. */
  memoryShare = 1;
  readonly #onRaised: (isLasting: boolean) => void;
  #governed = FULL_QUALITY;
  /** The share of the asked grid that the device has proved able to hold and draw. */
  #deviceGridShare = 1;
  #safeCells = SAFE_CELLS;
  #gridKey = '';
  /** Frames are following each other closely, as in a scroll, a tween or a video. */
  #isStreaming = false;
  #lastFrameMs = -Infinity;
  readonly #streamTimer = new IdleTimer(STREAM_GAP_MS, () => {
    this.#lastFrameMs = -Infinity;
    this.#onRaised(false);
  });
  #retryTimer = 0;
  #retryMs = FIRST_RETRY_MS;

  /** `onRaised` says that the last frame should be drawn again, and whether moving blocks gain too. */
  constructor(onRaised: (isLasting: boolean) => void) {
    this.#onRaised = onRaised;
  }

  /** The share of the display's resolution that moving blocks are drawn at. */
  get resolutionShare(): number {
    return this.#inMotion.resolution * this.memoryShare;
  }

  /** The share of the asked columns that blocks are made with. */
  get gridShare(): number {
    return this.#inMotion.grid * this.#deviceGridShare;
  }

  /** The governor's part of `gridShare`. */
  get governedGridShare(): number {
    return this.#inMotion.grid;
  }

  /** A frame that stays on screen is worth the full resolution, however slow the device is. */
  forFrame(isMoving: boolean): Quality {
    return isMoving || this.#isStreaming ? this.#inMotion : FULL_QUALITY;
  }

  /** What was learnt of one grid on one back end says nothing of another, so it is forgotten when either changes. */
  setGrid(grid: number | 'auto', backend: string): void {
    if (this.#gridKey === `${grid} ${backend}`) return;
    this.#gridKey = `${grid} ${backend}`;
    this.#deviceGridShare = 1;
    this.#safeCells = SAFE_CELLS;
  }

  /** Takes the governor's level. Offsets and a simulation that is under way count on the grid, which is then kept. */
  govern(level: Quality, keepsGrid: boolean): void {
    const { grid } = this.#governed;
    this.#governed = keepsGrid && level.grid !== grid ? { ...level, grid } : level;
  }

  /** The loop is about to draw a frame. Once such frames stop coming, the last one is drawn again in full. */
  noteLoopFrame(): void {
    const now = performance.now();
    this.#isStreaming = now - this.#lastFrameMs < STREAM_GAP_MS;
    this.#lastFrameMs = now;
    if (this.#isStreaming && !this.#inMotion.hasSoftShadows) this.#streamTimer.restart();
    else this.#streamTimer.stop();
  }

  noteScriptFrame(): void {
    this.#isStreaming = false;
  }

  /** Whether a formation is so large that parts of it should be timed before it is drawn whole. */
  needsSpeedCheck({ columns, rows }: Formation): boolean {
    return this.isGoverned && columns * rows > this.#safeCells;
  }

  noteSpeedCheck({ columns, rows }: Formation): void {
    this.#safeCells = columns * rows;
  }

  /** Returns whether a grid of any use is left. */
  lowerGrid(share = OUT_OF_MEMORY_SHARE): boolean {
    this.#deviceGridShare *= share;
    return this.#deviceGridShare >= SMALLEST_GRID_SHARE;
  }

  /** Returns whether a canvas of any use is left. Memory may come free, so the full resolution is tried again later. */
  lowerResolution(): boolean {
    if (this.memoryShare === 1) {
      this.#retryTimer = window.setTimeout(() => this.restoreResolution(), this.#retryMs);
      this.#retryMs *= 2;
    }
    this.memoryShare *= OUT_OF_MEMORY_SHARE;
    return this.memoryShare > SMALLEST_RESOLUTION_SHARE;
  }

  restoreResolution(): void {
    clearTimeout(this.#retryTimer);
    if (this.memoryShare === 1) return;
    this.memoryShare = 1;
    this.#onRaised(true);
  }

  close(): void {
    this.#streamTimer.stop();
    clearTimeout(this.#retryTimer);
    this.memoryShare = 1;
  }

  get #inMotion(): Quality {
    return this.isGoverned ? this.#governed : FULL_QUALITY;
  }
}
