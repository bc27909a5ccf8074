import { type PropertyValues, ReactiveElement } from '@lit/reactive-element';
import type { Point } from '../util/geometry.js';
import { warn } from '../util/failure.js';
import { clamp } from '../util/math.js';
import type { Field } from '../core/scene.js';
import type { SourceObject } from '../sources/open.js';
import { NAMES_BY_ATTRIBUTE, parseSetting, reassignOwnProperties, writeAttribute } from './attributes.js';
import { Engine } from './engine.js';
import type { PixelBlocksEventMap } from './events.js';
import { SETTING_NAMES, type Settings } from './settings.js';
import { View } from './view.js';

const MAX_FIELD_SIZE = 64;

export interface Stats {
  /** The cells that have a block. A video or canvas keeps them all. */
  blocks: number;
  columns: number;
  rows: number;
  /** Frames drawn so far. */
  frames: number;
  /** In the last frame: one for the moving blocks, and one for those that lie flat at home. */
  drawCalls: number;
  /** GPU memory, besides the render targets. */
  gpuBytes: number;
}

type Events = Omit<HTMLElementEventMap, keyof PixelBlocksEventMap> & PixelBlocksEventMap;

/** Elements that are made while the script first runs were in the page before it. */
let isScriptStarting = true;
queueMicrotask(() => (isScriptStarting = false));

// The class's static block defines a property for each setting.
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export interface PixelBlocks extends Settings {
  addEventListener<Type extends keyof Events>(
    type: Type,
    listener: (this: PixelBlocks, event: Events[Type]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof Events>(
    type: Type,
    listener: (this: PixelBlocks, event: Events[Type]) => unknown,
    options?: boolean | EventListenerOptions,
  ): void;
  removeEventListener(
    type: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | EventListenerOptions,
  ): void;
}

/**
 * Turns a picture, a text, a video or a model into lit 3D blocks, and moves them on the GPU.
 *
 * @tagname pixel-blocks
 * @slot - `<img>`, `<video>` and `<canvas>` elements: the sources, or the poster of `src`.
 * @csspart canvas - The blocks. It is larger than the box by the bleed.
 * @csspart poster - The plain picture.
 * @csspart alt - The text that shows when there is no picture.
 * @csspart control - The pause button.
 * @cssstate loading - The blocks are on their way.
 * @cssstate ready - The blocks are drawn.
 * @cssstate fallback - The plain picture shows in place of blocks.
 * @cssstate error - There is nothing to show.
 */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class PixelBlocks extends ReactiveElement {
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };
  /** Set to `false` to draw every block of every element as plain triangles, for comparison. */
  static fastPaths = true;

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...NAMES_BY_ATTRIBUTE.keys()];
  }

  static {
    for (const name of SETTING_NAMES) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: PixelBlocks) {
          const { trigger, sought, settings } = this.#engine;
          return name === 'progress' ? (trigger?.playback.progress ?? sought) : settings[name];
        },
        set(this: PixelBlocks, value: unknown) {
          if (name !== 'progress') return writeAttribute(this, name, value);
          // An eased tween overshoots, and means the end.
          const text = `${typeof value === 'number' ? clamp(value) : (value ?? '')}`;
          this.#engine.change(name, parseSetting(name, text));
        },
      });
    }
  }

  readonly #engine = new Engine(this, () => {
    this.requestUpdate();
    this.performUpdate();
  });
  readonly #internals = this.attachInternals?.();
  readonly #wasInPage = isScriptStarting;
  #view?: View;
  #field: Field | null = null;

  /** `true` once the latest source's blocks are drawn, `false` if they can't be. Reading it starts a lazy load. */
  get ready(): Promise<boolean> {
    return this.#asked().stage.ready;
  }

  /** A picture from script. It wins over `src`. */
  get source(): SourceObject | null {
    return this.#engine.sources.object ?? null;
  }
  set source(source: SourceObject | null | undefined) {
    this.#engine.sources.object = source ?? undefined;
    this.requestUpdate();
  }

  /** Scripted pointers, from 0 to 1 across and down the box, beside the real ones. */
  get pointers(): Point[] {
    return this.#engine.pointers.scripted;
  }
  set pointers(pointers: Point[] | null | undefined) {
    this.#engine.pointers.scripted = Array.isArray(pointers) ? pointers : [];
    this.#engine.animator.poke();
  }

  /** Your own field for `flow`, over a cube round the picture. Set it again after changing its data. */
  get field(): Field | null {
    return this.#field;
  }
  set field(field: Field | null | undefined) {
    const { size = 0, data } = field ?? {};
    const isValid =
      Number.isInteger(size) && size > 0 && size <= MAX_FIELD_SIZE && data?.length === size ** 3 * 4;
    if (field && !isValid) {
      warn(
        `field is ignored. It takes { size, data }: a size from 1 to ${MAX_FIELD_SIZE}, and four numbers for each of size³ voxels.`,
      );
    }
    this.#field = isValid ? field! : null;
    this.#engine.player.field = isValid
      ? { size, data: new Float32Array(data).map((value) => clamp(value, -1e3, 1e3) || 0) }
      : undefined;
  }

  /** The API that draws the blocks. */
  get currentBackend(): 'webgpu' | 'webgl2' | 'none' {
    return this.#engine.animator.backend?.name ?? 'none';
  }

  /** Which of several sources is showing. In a morph, it changes half-way. */
  get currentIndex(): number {
    return Math.max(this.#engine.stage.all.indexOf(this.#engine.current), 0);
  }

  /** What is drawn, and what that costs. */
  get stats(): Stats {
    const { blocks = 0, columns = 0, rows = 0 } = this.#engine.formation ?? {};
    const { frames, scene } = this.#engine.animator;
    return { blocks, columns, rows, frames, drawCalls: scene?.drawCalls ?? 0, gpuBytes: scene?.bytes ?? 0 };
  }

  /** Plays the timeline to its end. Resolves when the run ends or is interrupted. */
  play(): Promise<void> {
    return this.#run(1);
  }

  /** Plays the timeline back to its start. Resolves when the run ends or is interrupted. */
  reverse(): Promise<void> {
    return this.#run(0);
  }

  /** Sets `paused`. */
  pause(): void {
    this.paused = true;
    this.#engine.update();
  }

  /** Puts the clock, the timeline and every block back to where they were at the start. */
  reset(): void {
    const engine = this.#engine;
    const { animator } = engine;
    engine.isSeeking = false;
    engine.sought = 0;
    engine.update();
    engine.player.reset();
    engine.trigger?.arm();
    animator.scene?.calm();
    animator.invalidate();
  }

  /** Moves the clock on, also while paused, and draws one frame. Resolves when the GPU has finished. */
  async advance(seconds: number): Promise<void> {
    const length = Number(seconds ?? 0);
    const isValid = length >= 0 && length < Infinity;
    if (!isValid) warn(`advance() takes seconds from 0, not ${seconds}.`);
    const { stage, animator, isActive } = this.#asked();
    while (isActive && stage.isBusy) await stage.ready;
    if (stage.status === 'ready') await animator.drawNow(isValid ? length : 0);
  }

  /**
   * Adds x, y and z to each cell's position, row by row from the top left: x right, y up, z toward the
   * viewer, in lengths. The array is uploaded at once, and may then be reused.
   */
  setOffsets(offsets: Float32Array | null): void {
    const { player, animator, formation } = this.#engine;
    const length = formation && formation.columns * formation.rows * 3;
    if (offsets && length && offsets.length !== length) {
      const grid = `${formation.columns} × ${formation.rows} cells`;
      throw new RangeError(
        `setOffsets needs ${length} numbers, three for each of ${grid}, but got ${offsets.length}.`,
      );
    }
    player.offsets = offsets
      ? offsets instanceof Float32Array
        ? offsets
        : new Float32Array(offsets)
      : undefined;
    player.offsetsVersion++;
    animator.uploadOffsets();
  }

  /** The current frame, cut to the box; `null` if there are no blocks. */
  async toBlob(type?: string, quality?: number): Promise<Blob | null> {
    const { stage, animator, isActive } = this.#asked();
    while (isActive && stage.isBusy) await stage.ready;
    return stage.status === 'ready'
      ? new Promise((resolve) => animator.capture().toBlob(resolve, type, quality))
      : null;
  }

  /** @internal */
  override attributeChangedCallback(attribute: string, old: string | null, value: string | null): void {
    const name = NAMES_BY_ATTRIBUTE.get(attribute);
    if (!name) super.attributeChangedCallback(attribute, old, value);
    else if (value !== old || name === 'progress') this.#engine.change(name, parseSetting(name, value));
  }

  /** @internal */
  override connectedCallback(): void {
    reassignOwnProperties(this, PixelBlocks.prototype);
    super.connectedCallback();
    this.#view ??= new View(this.#engine, this.#wasInPage);
    this.#engine.connect(this.#view.box);
    // Styled and sized before the page's script can measure it.
    this.#view.render();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // Moving an element takes it out and puts it back, which should cost nothing.
    queueMicrotask(() => this.isConnected || this.#engine.disconnect());
  }

  protected override update(changes: PropertyValues): void {
    this.#engine.update();
    this.#view?.render();
    super.update(changes);
    const { status } = this.#engine.stage;
    const { states } = this.#internals;
    // A name that the page gives through ARIA needs a role to go with it.
    this.#internals.role = this.matches('[aria-label],[aria-labelledby]')
      ? this.controls
        ? 'group'
        : 'img'
      : null;
    if (states?.has(status)) return;
    states?.clear();
    states?.add(status);
  }

  /** Script wants the blocks, with the settings and the layout as they are now. */
  #asked(): Engine {
    const engine = this.#engine;
    engine.isAskedFor = true;
    if (engine.isActive) {
      this.performUpdate();
      engine.viewport.measure();
    }
    engine.update();
    return engine;
  }

  async #run(goal: number): Promise<void> {
    const engine = this.#asked();
    if (!engine.trigger) {
      this.paused = false;
      await engine.complete().catch(() => {});
      // Paused while the timeline's code was loading.
      if (this.paused) return;
    }
    const run = engine.trigger?.run(goal);
    this.paused = false;
    engine.update();
    engine.trigger?.playback.announce();
    return run;
  }
}
