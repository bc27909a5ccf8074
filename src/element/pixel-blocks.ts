import { LitElement, type TemplateResult } from 'lit';
import { resetGovernor } from '../core/loop.js';
import type { Field } from '../core/shot.js';
import type { Effect, EffectSetting } from '../effects/effect.js';
import { defineEffect } from '../effects/index.js';
import type { SourceObject } from '../sources/input.js';
import { warn } from '../util/failure.js';
import type { Point } from '../util/geometry.js';
import {
  allSettings,
  OBSERVED,
  parseSetting,
  reassignOwnProperties,
  textOf,
  writeAttribute,
} from './attributes.js';
import type { PixelBlocksEventMap } from './events.js';
import { checkedField } from './field.js';
import { markedImageOf } from './marked-images.js';
import type { Settings } from './settings.js';
import { template } from './template.js';
import { Wiring } from './wiring.js';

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

type Events = Omit<HTMLElementEventMap, keyof PixelBlocksEventMap> & PixelBlocksEventMap;

/** Elements that are made while the script first runs were in the page before it. */
let isScriptStarting = true;
queueMicrotask(() => (isScriptStarting = false));

let activeElements = 0;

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
 * @slot - `<img>`, `<video>` and `<canvas>` elements: the sources, or the poster of `src`. Without any, the text.
 * @csspart canvas - The blocks. It is larger than the box by the bleed.
 * @csspart poster - The plain picture.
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

  static #defineProperties(prototype: object): void {
    for (const named of allSettings()) {
      const { property } = named;
      Object.defineProperty(prototype, property, {
        configurable: true,
        get(this: PixelBlocks) {
          return property === 'progress'
            ? this.#wiring.player.playback.progress
            : Reflect.get(this.#wiring.settings.values, property);
        },
        set(this: PixelBlocks, value: unknown) {
          if (property !== 'progress') return writeAttribute(this, named, value);
          this.#wiring.trigger.seek(parseSetting(named, textOf(named, value)) as number);
        },
      });
    }
  }

  static {
    this.#defineProperties(this.prototype);
  }

  readonly #wiring = new Wiring(this, {
    updateNow: () => this.#updateNow(),
    // Listeners hear of an event once our own work is done, so that what they do can't upset it.
    emit: (type, detail) => queueMicrotask(() => this.dispatchEvent(new CustomEvent(type, { detail }))),
  });
  readonly #internals = this.attachInternals?.();
  readonly #wasInPage = isScriptStarting;
  #field: Field | null = null;

  /** `true` once the latest source's blocks are drawn, `false` if they can't be. Reading it starts a lazy load. */
  get ready(): Promise<boolean> {
    this.#ask();
    return this.#wiring.state.ready;
  }

  /** A picture from script. It wins over `src`. */
  get source(): SourceObject | null {
    return this.#wiring.sources.object ?? null;
  }
  set source(source: SourceObject | null | undefined) {
    this.#wiring.sources.object = source ?? undefined;
    this.#wiring.sources.deck.retry();
    this.requestUpdate();
  }

  /** Scripted pointers, from 0 to 1 across and down the box, beside the real ones. */
  get pointers(): Point[] {
    return this.#wiring.pointers.scripted;
  }
  set pointers(pointers: Point[] | null | undefined) {
    this.#wiring.pointers.scripted = Array.isArray(pointers) ? pointers : [];
    this.#wiring.frames.poke();
  }

  /** Your own field for `flow`, over a cube round the picture. Set it again after changing its data. */
  get field(): Field | null {
    return this.#field;
  }
  set field(field: Field | null | undefined) {
    this.#wiring.player.field = field ? checkedField(field) : undefined;
    this.#field = this.#wiring.player.field ? field! : null;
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
    return this.#wiring.frames.backend?.name ?? 'none';
  }

  /** Which of several sources is showing. It changes as a transition begins, and half-way through a step of the timeline. */
  get currentIndex(): number {
    return this.#wiring.slides.index;
  }

  /** What is drawn, and what that costs. */
  get stats(): Stats {
    const { blocks = 0, columns = 0, rows = 0 } = this.#wiring.formation ?? {};
    const { count: frames, scene } = this.#wiring.frames;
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

  /** Goes to the next of several sources, wrapping round. Resolves when it is there, or is interrupted. */
  next(): Promise<void> {
    this.#ask();
    return this.#move(this.#wantedIndex + 1, 1);
  }

  /** Goes to the previous source, with the transition played the other way. */
  previous(): Promise<void> {
    this.#ask();
    return this.#move(this.#wantedIndex - 1, -1);
  }

  /** Goes to a source by its index, from 0. One that is out of range changes nothing, and warns. */
  goTo(index: number): Promise<void> {
    const wanted = typeof index === 'string' && index ? Number(index) : index;
    this.#ask();
    if (!this.#wiring.slides.check(wanted)) return Promise.resolve();
    return this.#move(wanted, wanted < this.#wantedIndex ? -1 : 1);
  }

  /** Starts a ring of `ripple`, from 0 to 1 across and down the box. A press has a `strength` of 1, and 5 is the most. */
  pulse(x: number, y: number, strength?: number): void {
    const values = [x, y, strength ?? 1].map(Number);
    if (!values.every(Number.isFinite)) return warn(`pulse() takes numbers, not ${x}, ${y}, ${strength}.`);
    this.#updateControllers();
    this.#wiring.player.press({ x: values[0], y: values[1] }, values[2]);
    this.#wiring.frames.poke();
  }

  /** Sets `paused`. */
  pause(): void {
    this.paused = true;
    this.#updateControllers();
  }

  /** Puts the clock, the timeline and every block back to where they were at the start. */
  reset(): void {
    const { player, trigger, frames } = this.#wiring;
    this.#updateControllers();
    player.reset();
    trigger.reset();
    frames.scene?.clearMotion();
    this.#wiring.redraw();
  }

  /** Moves the clock on, also while paused, and draws one frame. Resolves when the GPU has finished. */
  async advance(seconds: number): Promise<void> {
    const { player, state, frames } = this.#wiring;
    const length = Number(seconds ?? 0);
    const isValid = length >= 0 && length < Infinity;
    if (!isValid) warn(`advance() takes seconds from 0, not ${seconds}.`);
    this.#catchUp();
    for (let wait; (wait = this.#whatDelaysAFrame());) await wait;
    if (state.status !== 'ready') return;
    await frames.drawNow(isValid ? length : 0);
    // A long show may have run on to a slide that was not held.
    if (length && player.isStarved) await this.advance(0);
  }

  /**
   * Adds x, y and z to each cell's position, row by row from the top left: x right, y up, z toward the
   * viewer, in lengths. The array is uploaded at once, and may then be reused.
   */
  setOffsets(offsets: Float32Array | null): void {
    const { columns = 0, rows = 0 } = this.#wiring.formation ?? {};
    const length = columns * rows * 3;
    if (offsets && length && offsets.length !== length) {
      throw new RangeError(
        `setOffsets needs ${length} numbers, three for each of ${columns} × ${rows} cells, but got ${offsets.length}.`,
      );
    }
    this.#wiring.frames.setOffsets(
      offsets instanceof Float32Array ? offsets : offsets ? new Float32Array(offsets) : undefined,
    );
  }

  /** The current frame, cut to the box; `null` if there are no blocks. */
  async toBlob(type?: string, quality?: number): Promise<Blob | null> {
    const { state, frames } = this.#wiring;
    this.#ask();
    for (;;) {
      for (let wait; (wait = this.#whatDelaysAFrame());) await wait;
      if (state.status !== 'ready') return null;
      const { backend } = frames;
      const canvas = frames.capture();
      // A GPU that has just been lost draws nothing, and says so only later.
      await backend?.finished();
      if (backend === frames.backend) return new Promise((resolve) => canvas.toBlob(resolve, type, quality));
    }
  }

  /** @internal */
  override attributeChangedCallback(attribute: string, old: string | null, value: string | null): void {
    const { settings, sources, trigger } = this.#wiring;
    const named = OBSERVED.get(attribute);
    if (!named) super.attributeChangedCallback(attribute, old, value);
    else if (attribute === 'progress') trigger.seek(parseSetting(named, value) as number);
    else if (value !== old) settings.read(named, value);
    else if (attribute === 'src') {
      sources.deck.retry();
      this.requestUpdate();
    }
  }

  /** @internal */
  override connectedCallback(): void {
    if (!this.hasUpdated)
      this.#wiring.poster.hasShown =
        this.#wasInPage && !!(markedImageOf(this) ?? this.querySelector('img') ?? this.textContent.trim());
    // The controllers need the shadow tree, and the page's script may measure the element at once.
    this.#updateNow();
    super.connectedCallback();
    if (!this.#wiring.isActive) activeElements++;
    this.#wiring.isActive = true;
    // WebKit drops the frame of a canvas that is moved.
    this.#wiring.redraw();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // Moving an element takes it out and puts it back, which should cost nothing.
    queueMicrotask(() => {
      if (this.isConnected || !this.#wiring.isActive) return;
      this.#wiring.close();
      this.#updateControllers();
      if (!--activeElements) resetGovernor();
    });
  }

  protected override willUpdate(): void {
    this.#updateControllers();
    const { status } = this.#wiring.state;
    const { states } = this.#internals;
    // A name that the page gives through ARIA needs a role to go with it.
    const role = this.controls ? 'group' : 'img';
    this.#internals.role = this.matches('[aria-label],[aria-labelledby]') ? role : null;
    // Chromium before 125 has the set, but throws on a name without dashes.
    if (!CSS.supports('selector(:state(ready))') || states.has(status)) return;
    states.clear();
    states.add(status);
  }

  protected override render(): TemplateResult {
    return template(this.#wiring.view());
  }

  /** The slide that a move counts from. A show is on the next one from half-way there. */
  get #wantedIndex(): number {
    const { player, sources, state } = this.#wiring;
    const { playback, flights } = player;
    return playback.timeline.sources > 1 && !flights.leg && !state.isBusy
      ? this.currentIndex
      : sources.deck.index;
  }

  #updateNow(): void {
    this.requestUpdate();
    this.performUpdate();
  }

  #updateControllers(): void {
    reassignOwnProperties(this, PixelBlocks.prototype);
    this.#wiring.update();
  }

  /** Script wants the blocks, with the settings and the layout as they are now. */
  #ask(): void {
    this.#wiring.isAskedFor = true;
    if (this.#wiring.isActive) {
      this.performUpdate();
      this.#wiring.size.measure();
    }
    this.#updateControllers();
  }

  /** As `#ask`, for script that draws every frame. Like the loop, it reads the page only if that has changed. */
  #catchUp(): void {
    const { settings, sources, size, trigger } = this.#wiring;
    if (this.#wiring.isActive) {
      settings.catchUp();
      sources.catchUp();
      sources.followChild(this.currentIndex);
      size.catchUp();
    }
    if (this.isUpdatePending || !this.#wiring.isActive || !this.#wiring.isAskedFor) this.#ask();
    trigger.catchUp();
  }

  /** Gives nothing if a frame can be drawn at once, or never. */
  #whatDelaysAFrame(): Promise<unknown> | undefined {
    const { frames, state, isActive } = this.#wiring;
    if (isActive && state.isBusy) return state.ready;
    const { compiler } = frames;
    if (state.status === 'ready' && compiler.hasUntriedEffects) return compiler.compile();
  }

  #move(index: number, direction: number): Promise<void> {
    const { player, sources, slides, pointers, trigger, state, isHalted } = this.#wiring;
    const { deck } = sources;
    if (deck.length < 2) return Promise.resolve();
    const move = slides.begin();
    const { timeline } = player.playback;
    player.startFrom([...pointers.read().values()][0]);
    deck.turnTo(index, direction);
    if (timeline.sources > 1) {
      if (player.transition && !isHalted && state.status === 'ready') player.takeOff();
      trigger.seek(timeline.positionOf(deck.position));
    }
    this.#updateNow();
    return move;
  }

  #run(goal: number): Promise<void> {
    const { player, pointers, trigger, state } = this.#wiring;
    const { playback } = player;
    this.#ask();
    player.startFrom([...pointers.read().values()][0]);
    const run = trigger.run(goal);
    if (!state.isBusy && state.status !== 'ready') playback.interrupt();
    this.paused = false;
    this.#updateControllers();
    playback.announce();
    return run;
  }
}
