import { LitElement, type TemplateResult } from 'lit';
import type { Field } from '../core/shot.js';
import type { Effect, EffectSetting } from '../effects/effect.js';
import { defineEffect } from '../effects/index.js';
import { hasPagePainted } from '../page/page-load.js';
import type { Runtime } from '../runtime/index.js';
import {
  allSettings,
  OBSERVED,
  parseSetting,
  reassignOwnProperties,
  textOf,
  writeAttribute,
} from '../settings/attributes.js';
import type { Settings } from '../settings/table.js';
import type { SourceObject } from '../sources/input.js';
import { warn } from '../util/failure.js';
import type { Point } from '../util/geometry.js';
import type { PixelBlocksEventMap } from './events.js';
import { checkedField } from './field.js';
import { reflectState } from './internals.js';
import { OVERLAY, SERVE, serverOf } from './marked-images.js';
import { template } from './template.js';
import { Updater } from './updater.js';

export interface Stats {
  /** The cells that have a block. A video or canvas keeps them all. */
  blocks: number;
  columns: number;
  rows: number;
  /** Frames drawn so far. */
  frames: number;
  /** In the last frame: one for the flat picture, one for the moving blocks, and a few for their edges and shadows. */
  drawCalls: number;
  /** GPU memory, besides the render targets. */
  gpuBytes: number;
}

const NO_STATS: Stats = { blocks: 0, columns: 0, rows: 0, frames: 0, drawCalls: 0, gpuBytes: 0 };
/** An update can ask for another, as when a new size needs new blocks. No chain of them is longer than this. */
const MAX_UPDATES_A_FLUSH = 4;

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
 * @slot - the sources: `<img>`, `<video>` and `<canvas>` elements, or a text. Words in the same line as a picture make one text with it. `data-pixel-blocks-slide` makes any child a slide.
 * @csspart canvas - The blocks, while they show. It is larger than the box by the bleed, or covers the window.
 * @csspart poster - The plain picture, unless that is a child or a marked image.
 * @csspart alt - The text that shows when there is no picture.
 * @csspart control - The pause button.
 * @csspart previous - The button that goes to the previous source.
 * @csspart next - The button that goes to the next source.
 * @cssstate loading - The blocks are on their way.
 * @cssstate ready - The blocks are drawn.
 * @cssstate fallback - The plain picture shows in place of blocks.
 * @cssstate error - There is nothing to show.
 */
// eslint-disable-next-line @typescript-eslint/no-unsafe-declaration-merging
export class PixelBlocks extends LitElement {
  static override shadowRootOptions: ShadowRootInit = { mode: 'open', delegatesFocus: true };

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...OBSERVED.keys()];
  }

  /** Adds an effect for all elements, those in the page already too. A bad definition throws a `TypeError`. */
  static defineEffect<const Table extends Record<string, EffectSetting>>(effect: Effect<Table>): void {
    defineEffect(effect, (property) => property in PixelBlocks.prototype);
    PixelBlocks.#defineProperties(PixelBlocks.prototype);
  }

  /** The element that serves a marked image, or `null` if the image has no mark. It is in the page only while its blocks show. */
  static for(image: HTMLImageElement): PixelBlocks | null {
    return serverOf(image, this) as PixelBlocks | null;
  }

  static #defineProperties(prototype: object): void {
    for (const named of allSettings()) {
      const { property } = named;
      Object.defineProperty(prototype, property, {
        configurable: true,
        get(this: PixelBlocks) {
          const { controller, script, settings } = this.#updater;
          return property === 'progress'
            ? (controller?.playback.playhead.progress ?? script.progress ?? 0)
            : Reflect.get(settings.values, property);
        },
        set(this: PixelBlocks, value: unknown) {
          if (property === 'progress') this.#seek(parseSetting(named, textOf(named, value)) as number);
          else writeAttribute(this, named, value);
        },
      });
    }
  }

  static {
    this.#defineProperties(this.prototype);
  }

  readonly #updater: Updater = new Updater(this, {
    // Listeners hear of an event only once our own work is done, so that what they do can't upset it.
    emit: (type, detail) =>
      queueMicrotask(() => {
        this.performUpdate();
        this.dispatchEvent(new CustomEvent(type, { detail }));
      }),
    onPrint: () => this.#flush(),
  });
  readonly #internals = this.attachInternals?.();
  readonly #wasInPage = isScriptStarting;
  #field: Field | null = null;

  /** `true` once the latest source's blocks are drawn and a touch would move them at once, `false` if they can't be. Reading it starts a lazy load. */
  get ready(): Promise<boolean> {
    this.#askForBlocks();
    return this.#updater.ready.promise;
  }

  /** A picture from script. It wins over `src`. */
  get source(): SourceObject | null {
    return this.#updater.script.object ?? null;
  }
  set source(source: SourceObject | null | undefined) {
    this.#updater.script.object = source ?? undefined;
    this.#retry();
  }

  /** Scripted pointers, from 0 to 1 across and down the box, beside the real ones. */
  get pointers(): Point[] {
    return this.#updater.script.pointers;
  }
  set pointers(pointers: Point[] | null | undefined) {
    this.#updater.script.pointers = Array.isArray(pointers) ? pointers : [];
    this.#updater.controller?.input.sendPointers();
  }

  /** Your own field for `flow`, over a cube round the picture. Set it again after changing its data. */
  get field(): Field | null {
    return this.#field;
  }
  set field(field: Field | null | undefined) {
    const checked = (this.#updater.script.field = field ? checkedField(field) : undefined);
    this.#field = checked ? field! : null;
    this.requestUpdate();
  }

  /** The share of the picture that `erase` has knocked out, from 0 to 1. Set it to 1 to knock out the rest. */
  get erased(): number {
    return this.#updater.script.erased;
  }
  set erased(share: number) {
    this.#updater.script.erased = +share;
    this.#askForBlocks();
  }

  /** `gap`, for tween libraries, which take that name for the CSS property. */
  get blockGap(): number {
    return this.gap;
  }
  set blockGap(gap: number) {
    this.gap = gap;
  }

  /** The API that draws the blocks. */
  get currentBackend(): 'webgpu' | 'webgl2' | 'none' {
    return this.#runtime?.report.backend ?? 'none';
  }

  /** Which of several sources is showing. It changes as a transition begins, and half-way through a step of the timeline. */
  get currentIndex(): number {
    return this.#updater.slides.current;
  }

  /** What is drawn, and what that costs. */
  get stats(): Stats {
    return this.#runtime?.stats ?? { ...NO_STATS };
  }

  /** Plays the timeline to its end. Resolves when the run ends or is interrupted. */
  play(): Promise<void> {
    return this.#run(1);
  }

  /** Plays the timeline back to its start. Resolves when the run ends or is interrupted. */
  reverse(): Promise<void> {
    return this.#run(0);
  }

  /** Goes to the next slide, wrapping round unless `end` is `last`. Resolves when it is there, or is interrupted. */
  next(): Promise<void> {
    return this.#move(() => this.#updater.slides.moveBy(1, this.end !== 'last'));
  }

  /** Goes to the previous source, with the transition played the other way. */
  previous(): Promise<void> {
    return this.#move(() => this.#updater.slides.moveBy(-1, this.end !== 'last'));
  }

  /** Goes to a source by its index, from 0. One that is out of range changes nothing, and warns. */
  goTo(index: number): Promise<void> {
    const { slides } = this.#updater;
    const wanted = typeof index === 'string' && index ? Number(index) : index;
    this.#askForBlocks();
    const last = Math.max(slides.length - 1, 0);
    if (Number.isInteger(wanted) && wanted >= 0 && wanted <= last)
      return this.#move(() => slides.moveTo(wanted));
    return Promise.resolve(warn(`goTo() takes an index from 0 to ${last}, not ${wanted}.`));
  }

  /** Starts a ring of `ripple`, from 0 to 1 across and down the box. A press has a `strength` of 1, and 5 is the most. */
  pulse(x: number, y: number, strength?: number): void {
    const values = [x, y, strength ?? 1].map(Number);
    if (!values.every(Number.isFinite)) return warn(`pulse() takes numbers, not ${x}, ${y}, ${strength}.`);
    this.#flush();
    this.#tellRuntime((runtime) => runtime.press({ x: values[0], y: values[1] }, values[2]));
  }

  /** Sets `paused`. */
  pause(): void {
    this.paused = true;
    this.#flush();
  }

  /** Puts the clock, the timeline and every block back to where they were at the start. */
  reset(): void {
    const { script } = this.#updater;
    script.progress = undefined;
    script.erased = 0;
    this.#updater.command(({ input, playback }) => {
      input.resetView();
      this.requestUpdate();
      this.#flush();
      this.#runtime?.reset();
      playback.trigger.reset();
      // If this had to wait for the runtime, a position may have been set since.
      if (script.progress !== undefined) this.#seek(script.progress);
      this.requestUpdate();
    });
  }

  /** Moves the clock on, also while paused, and draws one frame. Resolves when the GPU has finished. */
  async advance(seconds: number): Promise<void> {
    const length = Number(seconds ?? 0);
    const isValid = length >= 0 && length < Infinity;
    if (!isValid) warn(`advance() takes seconds from 0, not ${seconds}.`);
    for (let wait; (wait = this.#whatDelaysAFrame());) await wait;
    this.#updater.controller?.input.sendPointers();
    const isWaitingForSlide = await this.#runtime?.advance(isValid ? length : 0);
    if (length && isWaitingForSlide) await this.advance(0);
  }

  /**
   * Adds x, y and z to each cell's position, row by row from the top left: x right, y up, z toward the
   * viewer, in lengths. The array is uploaded at once, and may then be reused.
   */
  setOffsets(offsets: Float32Array | null): void {
    const { columns, rows } = this.stats;
    const length = columns * rows * 3;
    if (offsets && length && offsets.length !== length) {
      throw new RangeError(
        `setOffsets needs ${length} numbers, three for each of ${columns} × ${rows} cells, but got ${offsets.length}.`,
      );
    }
    const floats =
      offsets instanceof Float32Array ? offsets : offsets ? new Float32Array(offsets) : undefined;
    this.#tellRuntime((runtime) => runtime.setOffsets(floats));
  }

  /** The current frame, cut to the box; `null` if there are no blocks. */
  async toBlob(type?: string, quality?: number): Promise<Blob | null> {
    this.#askForBlocks();
    for (;;) {
      for (let wait; (wait = this.#whatDelaysAFrame());) await wait;
      if (this.#updater.state.report.status !== 'ready') return null;
      const { canvas, isValid } = this.#runtime!.copyFrame();
      if (await isValid) return new Promise((resolve) => canvas!.toBlob(resolve, type, quality));
    }
  }

  /** @internal */
  override attributeChangedCallback(attribute: string, old: string | null, value: string | null): void {
    const named = OBSERVED.get(attribute);
    if (!named) super.attributeChangedCallback(attribute, old, value);
    else if (attribute === 'progress') this.#seek(parseSetting(named, value) as number);
    else if (value !== old) this.#updater.settings.read(named, value);
    else if (attribute === 'src') this.#retry();
  }

  /** @internal */
  override connectedCallback(): void {
    if (!this.hasAttribute(OVERLAY)) this.#start();
    else if (!this.#updater.reader.markedImage) this.remove();
  }

  /** @internal */
  override disconnectedCallback(): void {
    if (!this.hasAttribute(OVERLAY)) this.#stop(() => this.isConnected);
  }

  /** @internal */
  [SERVE](image: HTMLImageElement, isActive: boolean): void {
    const { reader } = this.#updater;
    reader.markedImage = image;
    if (isActive && !reader.isStarted) this.#start();
    else if (isActive) this.requestUpdate();
    else this.#stop(() => reader.isStarted);
  }

  protected override willUpdate(): void {
    reassignOwnProperties(this, PixelBlocks.prototype);
    this.#updater.prepare();
  }

  protected override render(): TemplateResult {
    return template(this.#updater.plan, this.#updater.nodes);
  }

  protected override updated(): void {
    this.#updater.apply();
    reflectState(this.#internals, this.#updater.state);
  }

  get #runtime(): Runtime | undefined {
    return this.#updater.controller?.runtime;
  }

  #tellRuntime(command: (runtime: Runtime) => void): void {
    this.#updater.command((controller) => controller.tellRuntime(command));
  }

  /** Brings the element up to date before it returns, with whatever its observers have yet to report. */
  #flush(): void {
    const { settings, controller, state } = this.#updater;
    if (settings.values !== state?.settings || !controller || controller.details.hasChanged)
      this.requestUpdate();
    for (let count = 0; count < MAX_UPDATES_A_FLUSH && this.isUpdatePending; count++) this.performUpdate();
    controller?.playback.trigger.commitSeek();
  }

  /** Script wants the blocks, so a lazy element waits no longer. */
  #askForBlocks(): void {
    this.#updater.script.isAskedFor = true;
    this.requestUpdate();
    this.#flush();
  }

  /** Gives nothing if a frame can be drawn at once, or never will be. */
  #whatDelaysAFrame(): Promise<unknown> | undefined {
    const { script, ready, isActive } = this.#updater;
    if (script.isAskedFor) this.#flush();
    else this.#askForBlocks();
    return isActive && ready.isPending ? ready.promise : this.#runtime?.compileNewEffects();
  }

  #start(): void {
    const updater = this.#updater;
    const { reader, settings } = updater;
    super.connectedCallback();
    if (updater.isActive === undefined && this.#wasInPage && hasPagePainted()) {
      const image = reader.markedImage ?? this.querySelector('img');
      updater.hasShown = !!(image?.naturalWidth || this.textContent.trim());
    }
    updater.isActive = true;
    settings.start();
    reader.start();
    reader.content.srcImages.start();
    // The page's script may measure the element at once.
    this.requestUpdate();
    this.#flush();
    if (updater.plan.blocks?.showsBlocks) this.#runtime?.redraw();
  }

  /** Moving an element takes it out and puts it back, which should cost nothing. So the rest waits for a microtask. */
  #stop(isBack: () => boolean): void {
    const updater = this.#updater;
    updater.settings.stop();
    updater.reader.stop();
    updater.controller?.input.stop();
    queueMicrotask(() => {
      if (isBack() || !updater.isActive) return;
      updater.isActive = false;
      updater.reader.content.srcImages.stop();
      updater.controller?.playback.playhead.interrupt();
      this.requestUpdate();
      this.#flush();
    });
  }

  /** Setting the same source again tries it again if it has failed, as on an `<img>`. */
  #retry(): void {
    this.#updater.reader.content.srcImages.retry();
    this.#updater.retry();
  }

  #seek(progress: number): void {
    const { controller, script } = this.#updater;
    if (controller) return controller.seek(progress);
    script.progress = progress;
    this.requestUpdate();
  }

  #move(start: () => Promise<void>): Promise<void> {
    this.#askForBlocks();
    if (this.#updater.slides.length < 2) return Promise.resolve();
    const move = start();
    this.#updater.controller?.followMove();
    this.requestUpdate();
    this.#flush();
    return move;
  }

  #run(goal: number): Promise<void> {
    // A pause that was set in this same task must take effect first, or no event would tell of it or of its end.
    this.#flush();
    const wasPaused = this.paused;
    this.paused = false;
    this.#askForBlocks();
    const mustWait = !this.#updater.controller;
    return this.#updater.command((controller) => {
      const run = controller.run(goal, wasPaused);
      if (mustWait && this.paused) controller.playback.playhead.interrupt();
      this.requestUpdate();
      this.#flush();
      return run;
    });
  }
}
