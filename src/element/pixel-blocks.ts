import { LitElement, type TemplateResult } from 'lit';
import { resetGovernor } from '../core/loop.js';
import type { Formation } from '../core/formation.js';
import type { Field } from '../core/shot.js';
import type { Effect, EffectSetting } from '../effects/effect.js';
import { defineEffect, isTimed } from '../effects/index.js';
import { Flights } from '../playback/flights.js';
import { Playback } from '../playback/playback.js';
import { Player, type Repertoire } from '../playback/player.js';
import { type Fitting, FILLED, keepsShape } from '../sources/fitting.js';
import type { SourceObject } from '../sources/origin.js';
import type { Source } from '../sources/source.js';
import { warn } from '../util/failure.js';
import type { Point, Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import {
  allSettings,
  OBSERVED,
  parseSetting,
  reassignOwnProperties,
  textOf,
  writeAttribute,
} from './attributes.js';
import { BoxStyle } from './box-style.js';
import { ColorController } from './color-controller.js';
import type { Emit, PixelBlocksEventMap } from './events.js';
import { checkedField } from './field.js';
import { FrameController } from './frame-controller.js';
import { currentSource } from './lineup.js';
import { LoadController } from './load-controller.js';
import { LoadState } from './load-state.js';
import { looksOf } from './look.js';
import { markedImageOf } from './marked-images.js';
import { naturalSize } from './natural-size.js';
import { OrbitController } from './orbit-controller.js';
import { OverlayController } from './overlay-controller.js';
import { paletteColors } from './palette-setting.js';
import { PointerController } from './pointer-controller.js';
import { PosterController } from './poster-controller.js';
import { repertoireOf } from './repertoire.js';
import { scrollsSideways } from './scroll.js';
import type { Settings } from './settings.js';
import { SettingsController } from './settings-controller.js';
import { SheetController } from './sheet-controller.js';
import { SizeController } from './size-controller.js';
import { SlidesController } from './slides-controller.js';
import { SourceController } from './source-controller.js';
import { overImage, overText, styles } from './styles.js';
import { type Button, template } from './template.js';
import { TriggerController } from './trigger-controller.js';
import type { Urgency } from './turns.js';
import { VisibilityController } from './visibility-controller.js';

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
  /** Set to `false` to draw every block of every element as plain triangles, for comparison. */
  static fastPaths = true;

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
            ? this.#player.playback.progress
            : Reflect.get(this.#settings.values, property);
        },
        set(this: PixelBlocks, value: unknown) {
          if (property !== 'progress') return writeAttribute(this, named, value);
          this.#trigger.seek(parseSetting(named, textOf(named, value)) as number);
        },
      });
    }
  }

  static {
    this.#defineProperties(this.prototype);
  }

  /** Listeners hear of an event once our own work is done, so that what they do can't upset it. */
  readonly #emit: Emit = (type, detail) =>
    queueMicrotask(() => this.dispatchEvent(new CustomEvent(type, { detail })));
  #boxElement?: HTMLElement | null;
  readonly #getBox = (): HTMLElement => (this.#boxElement ??= this.renderRoot.querySelector('.box'))!;
  readonly #updateNow = (): void => {
    this.requestUpdate();
    this.performUpdate();
  };
  readonly #redraw = (): void => {
    this.#frames.invalidate();
    this.requestUpdate();
  };

  readonly #isStated = (attribute: string): boolean => !!this.getAttribute(attribute)?.trim();
  readonly #stir = (): void => {
    this.#player.forces.stir();
    this.#frames.invalidate();
  };

  readonly #player = new Player(new Playback(this.#emit), new Flights(this.#emit));
  readonly #state = new LoadState(() => this.requestUpdate(), this.#emit);
  readonly #settings = new SettingsController(this, (property) => {
    if (property === 'paused') this.#frames.sharpen();
    else this.#frames.invalidate();
    this.requestUpdate();
  });
  readonly #colors = new ColorController(() => this.renderRoot.querySelector('.colors'));
  readonly #sheet = new SheetController(this);
  readonly #boxStyle = new BoxStyle(this, this.#sheet);
  readonly #poster = new PosterController();
  readonly #size = new SizeController(this, this.#getBox, this.#redraw);
  readonly #visibility = new VisibilityController(this, this.#updateNow);
  readonly #sources = new SourceController(this, this.#sheet);
  readonly #overlay = new OverlayController(this, () => this.#size.measure(true));
  readonly #slides = new SlidesController(this.#sources.deck, this.#emit);
  readonly #pointers = new PointerController(
    this,
    () => (this.#overlay.follow(), this.#getBox()),
    () => this.#frames.poke(),
    ({ x, y }) => this.paused || this.pulse(x, y),
  );
  readonly #trigger = new TriggerController(this, this.#getBox, this.#player.playback, {
    readMoment: () => this.#player.moment,
    onSeek: this.#stir,
    onTurn: (point) => {
      const place = point && this.#pointers.place(point);
      this.#player.startFrom(place && { x: clamp(place.x) || 0, y: clamp(place.y) || 0 });
    },
  });
  readonly #orbit = new OrbitController(this, this.#getBox, this.#player.orbit, this.#stir);
  readonly #frames: FrameController = new FrameController(this.#player, {
    onTick: () => this.#sources.followChild(this.currentIndex),
    readPointers: () => (this.#overlay.follow(), this.#pointers.read()),
    usesFastPaths: () => (this.constructor as typeof PixelBlocks).fastPaths,
    onChange: () => this.requestUpdate(),
    onFailure: (failure) => this.#loader.fail(failure),
    onGridTooLarge: () => this.#loader.shrink(),
    onCanvasTooLarge: () => this.#loader.restart(),
    emit: this.#emit,
  });
  readonly #loader = new LoadController(this.#state, this.#player, this.#frames, {
    updateNow: this.#updateNow,
    measure: () => {
      this.#size.measure();
      return this.#box;
    },
    emit: this.#emit,
  });

  readonly #internals = this.attachInternals?.();
  readonly #wasInPage = isScriptStarting;
  #repertoire: Repertoire = { effects: [], isStill: false };
  #field: Field | null = null;
  #fittings: Fitting[] = [FILLED];
  /** It is in a document, or was taken out a moment ago and is perhaps only being moved. */
  #isActive = false;
  /** Script has asked for the blocks, so a lazy element waits no longer. */
  #isAskedFor = false;
  #wasPaused?: boolean;
  /** The visitor has pressed the pause button, so slides change plainly. */
  #isHalted = false;

  /** `true` once the latest source's blocks are drawn, `false` if they can't be. Reading it starts a lazy load. */
  get ready(): Promise<boolean> {
    this.#ask();
    return this.#state.ready;
  }

  /** A picture from script. It wins over `src`. */
  get source(): SourceObject | null {
    return this.#sources.object ?? null;
  }
  set source(source: SourceObject | null | undefined) {
    this.#sources.object = source ?? undefined;
    this.#sources.deck.retry();
    this.requestUpdate();
  }

  /** Scripted pointers, from 0 to 1 across and down the box, beside the real ones. */
  get pointers(): Point[] {
    return this.#pointers.scripted;
  }
  set pointers(pointers: Point[] | null | undefined) {
    this.#pointers.scripted = Array.isArray(pointers) ? pointers : [];
    this.#frames.poke();
  }

  /** Your own field for `flow`, over a cube round the picture. Set it again after changing its data. */
  get field(): Field | null {
    return this.#field;
  }
  set field(field: Field | null | undefined) {
    this.#player.field = field ? checkedField(field) : undefined;
    this.#field = this.#player.field ? field! : null;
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
    return this.#frames.backend?.name ?? 'none';
  }

  /** Which of several sources is showing. It changes as a transition begins, and half-way through a step of the timeline. */
  get currentIndex(): number {
    return this.#slides.index;
  }

  /** What is drawn, and what that costs. */
  get stats(): Stats {
    const { blocks = 0, columns = 0, rows = 0 } = this.#formation ?? {};
    const { count: frames, scene } = this.#frames;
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
    if (!this.#slides.check(wanted)) return Promise.resolve();
    return this.#move(wanted, wanted < this.#wantedIndex ? -1 : 1);
  }

  /** Starts a ring of `ripple`, from 0 to 1 across and down the box. A press has a `strength` of 1, and 5 is the most. */
  pulse(x: number, y: number, strength?: number): void {
    const values = [x, y, strength ?? 1].map(Number);
    if (!values.every(Number.isFinite)) return warn(`pulse() takes numbers, not ${x}, ${y}, ${strength}.`);
    this.#updateControllers();
    this.#player.press({ x: values[0], y: values[1] }, values[2]);
    this.#frames.poke();
  }

  /** Sets `paused`. */
  pause(): void {
    this.paused = true;
    this.#updateControllers();
  }

  /** Puts the clock, the timeline and every block back to where they were at the start. */
  reset(): void {
    this.#updateControllers();
    this.#player.reset();
    this.#trigger.reset();
    this.#frames.scene?.calm();
    this.#redraw();
  }

  /** Moves the clock on, also while paused, and draws one frame. Resolves when the GPU has finished. */
  async advance(seconds: number): Promise<void> {
    const length = Number(seconds ?? 0);
    const isValid = length >= 0 && length < Infinity;
    if (!isValid) warn(`advance() takes seconds from 0, not ${seconds}.`);
    this.#catchUp();
    for (let wait; (wait = this.#whatDelaysAFrame());) await wait;
    if (this.#state.status !== 'ready') return;
    await this.#frames.drawNow(isValid ? length : 0);
    // A long show may have run on to a slide that was not held.
    if (length && this.#player.isStarved) await this.advance(0);
  }

  /**
   * Adds x, y and z to each cell's position, row by row from the top left: x right, y up, z toward the
   * viewer, in lengths. The array is uploaded at once, and may then be reused.
   */
  setOffsets(offsets: Float32Array | null): void {
    const { columns = 0, rows = 0 } = this.#formation ?? {};
    const length = columns * rows * 3;
    if (offsets && length && offsets.length !== length) {
      throw new RangeError(
        `setOffsets needs ${length} numbers, three for each of ${columns} × ${rows} cells, but got ${offsets.length}.`,
      );
    }
    this.#frames.setOffsets(
      offsets instanceof Float32Array ? offsets : offsets ? new Float32Array(offsets) : undefined,
    );
  }

  /** The current frame, cut to the box; `null` if there are no blocks. */
  async toBlob(type?: string, quality?: number): Promise<Blob | null> {
    this.#ask();
    for (;;) {
      for (let wait; (wait = this.#whatDelaysAFrame());) await wait;
      if (this.#state.status !== 'ready') return null;
      const { backend } = this.#frames;
      const canvas = this.#frames.capture();
      // A GPU that has just been lost draws nothing, and says so only later.
      await backend?.finished();
      if (backend === this.#frames.backend)
        return new Promise((resolve) => canvas.toBlob(resolve, type, quality));
    }
  }

  /** @internal */
  override attributeChangedCallback(attribute: string, old: string | null, value: string | null): void {
    const named = OBSERVED.get(attribute);
    if (!named) super.attributeChangedCallback(attribute, old, value);
    else if (attribute === 'progress') this.#trigger.seek(parseSetting(named, value) as number);
    else if (value !== old) this.#settings.read(named, value);
    else if (attribute === 'src') {
      this.#sources.deck.retry();
      this.requestUpdate();
    }
  }

  /** @internal */
  override connectedCallback(): void {
    if (!this.hasUpdated)
      this.#poster.hasShown =
        this.#wasInPage && !!(markedImageOf(this) ?? this.querySelector('img') ?? this.textContent.trim());
    // The controllers need the shadow tree, and the page's script may measure the element at once.
    this.#updateNow();
    super.connectedCallback();
    if (!this.#isActive) activeElements++;
    this.#isActive = true;
    // WebKit drops the frame of a canvas that is moved.
    this.#redraw();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // Moving an element takes it out and puts it back, which should cost nothing.
    queueMicrotask(() => {
      if (this.isConnected || !this.#isActive) return;
      this.#isActive = false;
      this.#sources.deck.close();
      this.#loader.close();
      this.#frames.close();
      this.#player.playback.interrupt();
      this.#updateControllers();
      if (!--activeElements) resetGovernor();
    });
  }

  protected override willUpdate(): void {
    this.#updateControllers();
    const { status } = this.#state;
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
    const settings = this.#settings.values;
    const { status } = this.#state;
    const { lineup } = this.#loader;
    const { usesMedia, media, loadedImage, underlay, text } = this.#sources;
    const { timeline, progress } = this.#player.playback;
    const { kind, control, isAway } = this.#trigger;

    const naturalWidth = this.#updateStyles();
    const poster = this.#poster.view({
      status,
      source: this.#source,
      childImage: loadedImage,
      hasLiveChild:
        usesMedia && timeline.sources < 2 && !this.currentIndex && !!media[0] && media[0].localName !== 'img',
      hasUnderlay: !!underlay,
      awaited: lineup.lead || media.length || this.source ? undefined : settings.src.trim(),
      capture: () => this.#frames.capture(),
      restsOnImage: this.#frames.restsOnImage,
      isPrinting: this.#visibility.isPrinting,
      isScattered: !timeline.at(progress).isHome,
    });
    this.#overlay.update(
      underlay && { element: underlay, ink: lineup.lead?.ink, isCovered: !poster.showsChildren },
    );

    const isTrigger = status === 'ready' && (kind === 'hover' || kind === 'click') && !control;
    const orbits = status === 'ready' && settings.orbit;
    const { playLabel } = settings;
    const isSelfPlaying = timeline.sources > 1 && this.#player.playback.isRunning && !settings.paused;
    return template({
      naturalWidth,
      // An image or a text in the page speaks for itself.
      name: underlay && !isTrigger && !orbits ? '' : this.#name || (isTrigger ? playLabel : ''),
      isError: status === 'error',
      // Decoration is hidden from those who would find it by the keyboard.
      isFocusable: isTrigger || (orbits && !!this.#name),
      orbits,
      isPressed: isTrigger && kind === 'click' ? isAway : undefined,
      canvas: this.#frames.canvas,
      hasUnderlay: !!underlay,
      copy: text.copy,
      ...poster,
      isAnnounced: settings.controls && this.#sources.deck.length > 1 && !isSelfPlaying,
      buttons: settings.controls ? this.#buttons : [],
    });
  }

  /** Returns the natural width, which an element that lies over an image or a text does not have. */
  #updateStyles(): number {
    const { underlay } = this.#sources;
    if (underlay) {
      this.#sheet.update(`${styles}${underlay === this ? overText : overImage}`);
      return 0;
    }
    return this.#boxStyle.update({
      natural: naturalSize(this.#settings.values, this.#loader.lineup.sizing, this.#sources),
      box: this.#size.size,
      fitting: this.#fittings[this.currentIndex] ?? this.#fittings[0],
      childFit: this.fit,
      takesSwipes: this.orbit || (this.#readsPointers && !(this.#visibility.isSeen && scrollsSideways(this))),
    });
  }

  get #buttons(): Button[] {
    const { paused, playLabel, pauseLabel, previousLabel, nextLabel } = this.#settings.values;
    const hasSlides = this.#sources.deck.length > 1;
    const buttons: Button[] = [];
    if (hasSlides) {
      buttons.push({ part: 'previous', label: previousLabel, press: () => this.previous() });
      buttons.push({ part: 'next', label: nextLabel, press: () => this.next() });
    }
    const canMove = this.#state.status === 'ready' || this.#source?.watch;
    if (canMove && !(hasSlides && this.#repertoire.isStill))
      buttons.push({
        part: 'control',
        label: paused ? playLabel : pauseLabel,
        isPaused: paused,
        press: this.#togglePaused,
      });
    return buttons;
  }

  get #source(): Source | undefined {
    return currentSource(this.#loader.lineup, this.#player.formation);
  }

  /** The slide that a move counts from. A show is on the next one from half-way there. */
  get #wantedIndex(): number {
    const { playback, flights } = this.#player;
    return playback.timeline.sources > 1 && !flights.leg && !this.#state.isBusy
      ? this.currentIndex
      : this.#sources.deck.index;
  }

  /** What is on screen is built first. What has gone by is not built, and what is far away is given back. */
  get #urgency(): Urgency {
    const { isSeen, isNear, isFar } = this.#visibility;
    if (this.#isAskedFor || isSeen) return 'now';
    if (isNear || this.loading === 'eager') return 'soon';
    if (this.#state.status !== 'ready') return 'later';
    const { moment, flights, forces } = this.#player;
    const isAtRest = moment.isHome && !flights.isFlying && !forces.holdsBlocks && !this.#frames.offsets;
    return isFar && isAtRest && this.#loader.hasPicture && !this.matches(':focus-within') ? 'later' : 'soon';
  }

  get #formation(): Formation | undefined {
    const { formations, shown } = this.#loader.lineup;
    return formations[shown.indexOf(this.#source!)];
  }

  /** The box; or, while it is hidden, a stand-in. */
  get #box(): Size {
    const { sizing } = this.#loader.lineup;
    return this.#size.hasArea
      ? this.#size.size
      : { width: sizing?.width || 400, height: sizing?.height || 300 };
  }

  get #name(): string {
    if (this.hasAttribute('alt')) return this.alt;
    const child = this.#sources.media[this.#sources.usesMedia ? this.currentIndex : 0];
    return this.text || (child?.getAttribute('alt') ?? child?.getAttribute('aria-label') ?? '');
  }

  /** A marked image stays the page's own. A transform blurs a canvas, where it draws an image anew. */
  get #prefersPlain(): boolean {
    if (this.#isStated('rest')) return false;
    if (this.#sources.underlay) return this.#sources.usesMedia && !this.#isStated('fit');
    const source = this.#size.isDistorted ? this.#source : undefined;
    return !source?.refresh && source?.poster?.localName === 'img';
  }

  get #readsPointers(): boolean {
    return this.#repertoire.effects.some(({ reads }) => reads?.includes('pointers'));
  }

  /** A press or the place of a pointer would start something. */
  get #awaitsPresses(): boolean {
    const { effects } = this.#repertoire;
    return this.sweep === 'pointer' || effects.some(({ reads }) => reads?.includes('presses'));
  }

  readonly #togglePaused = (): void => {
    this.paused = this.#isHalted = !this.paused;
    if (this.paused) this.#player.land();
    this.#redraw();
  };

  /** Hands each controller what it needs, in the order in which their results are needed. */
  #updateControllers(): void {
    reassignOwnProperties(this, PixelBlocks.prototype);
    const settings = this.#settings.values;
    const { paused, palette } = settings;
    const [player, sources, size] = [this.#player, this.#sources, this.#size];
    const wasStill = this.#repertoire.isStill;
    const { effects, isStill } = (this.#repertoire = repertoireOf(settings, this.#visibility.prefersStill));
    player.configure(settings, this.#repertoire, paused || !this.#frames.count);
    if (isStill && !wasStill) player.reset();
    if (isStill !== wasStill) this.#frames.invalidate();

    this.#isHalted &&= paused;

    const { deck } = sources;
    const { position } = deck;
    sources.update(
      settings,
      effects.some(({ kind }) => kind === 'changing'),
      size.size,
    );
    const subject = sources.markedImage ?? this;
    const fit = this.#isStated('fit') ? settings.fit : undefined;
    const fittings = (this.#fittings = sources.fittings(fit));
    this.#visibility.update(subject);
    this.#trigger.update({
      settings,
      timed: effects.filter(isTimed),
      subject,
      sourceCount: deck.count || 1,
      sourceShift: deck.position - position,
      isStill,
      isReady: this.#state.status === 'ready',
    });
    // `text` costs no download, and the element has no size without it.
    const isWanted =
      this.#isAskedFor ||
      this.#visibility.hasBeenNear ||
      settings.loading === 'eager' ||
      sources.textFrom === 'attribute';
    if (this.#isActive && isWanted && deck.length) deck.deal(settings.crossOrigin, player.moment);
    if (this.#isActive) {
      const [keyColor = 'none'] = this.#colors.resolve('key-color', [settings.keyColor]);
      this.#loader.update({
        settings: {
          ...settings,
          keyColor,
          fittings,
          looks: looksOf(settings, this.#isStated),
          palette:
            typeof palette === 'number' ? palette : this.#colors.resolve('palette', paletteColors(palette)),
        },
        isEmpty: !deck.length,
        opening: deck.opening,
        hasChildPoster: (!sources.usesMedia && sources.media.length > 0) || sources.textFrom === 'children',
        hasEffects: effects.length > 0,
        hasTransition: !this.#isHalted && !(sources.textFrom && sources.text.isReflowed),
        urgency: this.#urgency,
        box: size.hasArea ? size.size : undefined,
      });
    }

    const { lineup } = this.#loader;
    const isReady = this.#state.status === 'ready';
    const isSeen = this.#isActive && this.#visibility.isSeen && size.hasArea;
    this.#pointers.update(
      isSeen && !isStill && (this.#readsPointers || this.#awaitsPresses || !!settings.tilt),
      subject,
    );
    this.#orbit.update(isSeen && settings.orbit, !isStill && !paused);
    player.orbit.isFree = !!this.#source?.isModel;
    this.#frames.update({
      settings,
      lineup,
      box: this.#box,
      snapped: size.hasArea ? size.snapped : this.#box,
      offset: size.offset,
      keepsShape: keepsShape(fittings[0]),
      prefersPlain: this.#prefersPlain,
      pixelRatio: size.pixelRatio,
      isPixelated: size.isPixelated,
      isStated: this.#isStated,
      isReady,
      isSeen,
      isStill,
    });

    const isFlying = player.flights.isFlying && isSeen && !paused;
    const isLoading = this.#isActive && this.#state.isBusy;
    this.#slides.update(
      lineup.lead ? lineup.all.indexOf(this.#source ?? lineup.lead) : 0,
      !isFlying && !isLoading,
    );

    if (paused !== (this.#wasPaused ?? paused)) {
      // A hole that the visitor's pointer has made would stay for good.
      if (paused && this.#pointers.wereReal) {
        if (player.release()) this.#frames.scene?.calm();
        this.#frames.invalidate();
      }
      player.playback.notePause(paused);
      this.#emit(paused ? 'pause' : 'play');
    }
    this.#wasPaused = paused;
  }

  /** Script wants the blocks, with the settings and the layout as they are now. */
  #ask(): void {
    this.#isAskedFor = true;
    if (this.#isActive) {
      this.performUpdate();
      this.#size.measure();
    }
    this.#updateControllers();
  }

  /** As `#ask`, for script that draws every frame. Like the loop, it reads the page only if that has changed. */
  #catchUp(): void {
    if (this.#isActive) {
      this.#settings.catchUp();
      this.#sources.catchUp();
      this.#sources.followChild(this.currentIndex);
      this.#size.catchUp();
    }
    if (this.isUpdatePending || !this.#isActive || !this.#isAskedFor) this.#ask();
    this.#trigger.catchUp();
  }

  /** Gives nothing if a frame can be drawn at once, or never. */
  #whatDelaysAFrame(): Promise<unknown> | undefined {
    if (this.#isActive && this.#state.isBusy) return this.#state.ready;
    const { compiler } = this.#frames;
    if (this.#state.status === 'ready' && compiler.hasUntriedEffects) return compiler.compile();
  }

  #move(index: number, direction: number): Promise<void> {
    const [player, { deck }] = [this.#player, this.#sources];
    if (deck.length < 2) return Promise.resolve();
    const move = this.#slides.begin();
    const { timeline } = player.playback;
    player.startFrom([...this.#pointers.read().values()][0]);
    deck.turnTo(index, direction);
    if (timeline.sources > 1) {
      if (player.transition && !this.#isHalted && this.#state.status === 'ready') player.takeOff();
      this.#trigger.seek(timeline.positionOf(deck.position));
    }
    this.#updateNow();
    return move;
  }

  #run(goal: number): Promise<void> {
    const { playback } = this.#player;
    this.#ask();
    this.#player.startFrom([...this.#pointers.read().values()][0]);
    const run = this.#trigger.run(goal);
    if (!this.#state.isBusy && this.#state.status !== 'ready') playback.interrupt();
    this.paused = false;
    this.#updateControllers();
    playback.announce();
    return run;
  }
}
