import type { ReactiveElement } from 'lit';
import type { Formation } from '../core/formation.js';
import { isTimed } from '../effects/index.js';
import { Flights } from '../playback/flights.js';
import { Playback } from '../playback/playback.js';
import { Player, type Repertoire } from '../playback/player.js';
import { type Fitting, FILLED, keepsShape } from '../sources/fitting.js';
import type { Source } from '../sources/source.js';
import type { Point, Size } from '../util/geometry.js';
import { clamp } from '../util/math.js';
import { BoxStyle } from './box-style.js';
import { ColorController } from './color-controller.js';
import { controlsOf } from './controls.js';
import type { Emit } from './events.js';
import { FrameController } from './frame-controller.js';
import { currentSource } from './lineup.js';
import { LoadController } from './load-controller.js';
import { LoadState } from './load-state.js';
import { looksOf } from './look.js';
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
import type { View } from './template.js';
import { TriggerController } from './trigger-controller.js';
import type { Urgency } from './turns.js';
import { VisibilityController } from './visibility-controller.js';

/** The element's own members, for what the visitor does as script would. */
interface Host extends ReactiveElement {
  paused: boolean;
  next(): unknown;
  previous(): unknown;
  pulse(x: number, y: number): void;
}

interface WiringHooks {
  /** Brings the element and its controllers up to date before it returns. */
  updateNow(): void;
  emit: Emit;
}

/** Makes an element's controllers, and hands each what it needs of the others' results. Only the element knows it. */
export class Wiring {
  readonly player: Player;
  readonly state: LoadState;
  readonly settings: SettingsController;
  readonly poster = new PosterController();
  readonly size: SizeController;
  readonly sources: SourceController;
  readonly slides: SlidesController;
  readonly pointers: PointerController;
  readonly trigger: TriggerController;
  readonly frames: FrameController;
  readonly loader: LoadController;
  /** The element is in a document, or was taken out a moment ago and is perhaps only being moved. */
  isActive = false;
  /** Script has asked for the blocks, so a lazy element waits no longer. */
  isAskedFor = false;
  /** The visitor has pressed the pause button, so slides change plainly. */
  isHalted = false;

  readonly #host: Host;
  readonly #emit: Emit;
  readonly #colors: ColorController;
  readonly #sheet: SheetController;
  readonly #boxStyle: BoxStyle;
  readonly #visibility: VisibilityController;
  readonly #overlay: OverlayController;
  readonly #orbit: OrbitController;
  #repertoire: Repertoire = { effects: [], isStill: false };
  #fittings: Fitting[] = [FILLED];
  #wasPaused?: boolean;

  constructor(host: Host, { updateNow, emit }: WiringHooks) {
    let box: HTMLElement | null;
    const getBox = (): HTMLElement => (box ??= host.renderRoot.querySelector('.box'))!;
    const requestUpdate = (): void => host.requestUpdate();
    const player = (this.player = new Player(new Playback(emit), new Flights(emit)));
    const stir = (): void => {
      player.forces.stir();
      this.frames.invalidate();
    };

    this.#host = host;
    this.#emit = emit;
    this.state = new LoadState(requestUpdate, emit);
    this.settings = new SettingsController(host, (property) => {
      if (property === 'paused') this.frames.sharpen();
      else this.frames.invalidate();
      requestUpdate();
    });
    this.#colors = new ColorController(() => host.renderRoot.querySelector('.colors'));
    this.#sheet = new SheetController(host);
    this.#boxStyle = new BoxStyle(host, this.#sheet);
    this.size = new SizeController(host, getBox, () => this.redraw());
    this.#visibility = new VisibilityController(host, updateNow);
    this.sources = new SourceController(host, this.#sheet);
    this.#overlay = new OverlayController(host, () => this.size.measure(true));
    this.slides = new SlidesController(this.sources.deck, emit);
    this.pointers = new PointerController(
      host,
      () => (this.#overlay.follow(), getBox()),
      () => this.frames.poke(),
      ({ x, y }) => host.paused || host.pulse(x, y),
    );
    this.trigger = new TriggerController(host, getBox, player.playback, {
      readMoment: () => player.moment,
      onSeek: stir,
      onTurn: (point) => player.startFrom(point && withinBox(this.pointers.place(point))),
    });
    this.#orbit = new OrbitController(host, getBox, player.orbit, stir);
    this.frames = new FrameController(player, {
      onTick: () => this.sources.followChild(this.slides.index),
      readPointers: () => (this.#overlay.follow(), this.pointers.read()),
      onChange: requestUpdate,
      onFailure: (failure) => this.loader.fail(failure),
      onGridTooLarge: () => this.loader.shrink(),
      onCanvasTooLarge: () => this.loader.restart(),
      emit,
    });
    this.loader = new LoadController(this.state, player, this.frames, {
      updateNow,
      measure: () => {
        this.size.measure();
        return this.#box;
      },
      emit,
    });
  }

  /** The blocks of the source that shows. */
  get formation(): Formation | undefined {
    const { formations, shown } = this.loader.lineup;
    return formations[shown.indexOf(this.#source!)];
  }

  redraw(): void {
    this.frames.invalidate();
    this.#host.requestUpdate();
  }

  /** The element has left its document, and is not just being moved. */
  close(): void {
    this.isActive = false;
    this.sources.deck.close();
    this.loader.close();
    this.frames.close();
    this.player.playback.interrupt();
  }

  /** Each step needs the results of those before it. */
  update(): void {
    const settings = this.settings.values;
    this.#updatePlayer(settings);
    this.#updateSources(settings);
    if (this.isActive) this.#updateLoader(settings);
    this.#updateMotion(settings);
    this.#notePause(settings.paused);
  }

  /** What the template shows. The style sheet and the overlay are brought in line with it. */
  view(): View {
    const settings = this.settings.values;
    const { status } = this.state;
    const { lineup } = this.loader;
    const { usesMedia, media, loadedImage, underlay, text, object, deck } = this.sources;
    const { timeline, progress, isRunning } = this.player.playback;
    const { kind, control, isAway } = this.trigger;

    const naturalWidth = this.#updateStyles(settings);
    const poster = this.poster.view({
      status,
      source: this.#source,
      childImage: loadedImage,
      hasLiveChild:
        usesMedia && timeline.sources < 2 && !this.slides.index && !!media[0] && media[0].localName !== 'img',
      hasUnderlay: !!underlay,
      awaited: lineup.lead || media.length || object ? undefined : settings.src.trim(),
      capture: () => this.frames.capture(),
      restsOnImage: this.frames.restsOnImage,
      isPrinting: this.#visibility.isPrinting,
      isScattered: !timeline.at(progress).isHome,
    });
    this.#overlay.update(
      underlay && { element: underlay, ink: lineup.lead?.ink, isCovered: !poster.showsChildren },
    );
    const controls = controlsOf({
      settings,
      status,
      name: this.#name,
      hasUnderlay: !!underlay,
      gesture: (kind === 'hover' || kind === 'click') && !control ? kind : undefined,
      isAway,
      hasSlides: deck.length > 1,
      isShowRunning: timeline.sources > 1 && isRunning,
      isLive: !!this.#source?.watch,
      isStill: this.#repertoire.isStill,
      press: {
        previous: () => this.#host.previous(),
        next: () => this.#host.next(),
        control: () => this.#togglePaused(),
      },
    });
    return {
      naturalWidth,
      isError: status === 'error',
      canvas: this.frames.canvas,
      hasUnderlay: !!underlay,
      copy: text.copy,
      ...poster,
      ...controls,
    };
  }

  #updatePlayer(settings: Settings): void {
    const wasStill = this.#repertoire.isStill;
    const { isStill } = (this.#repertoire = repertoireOf(settings, this.#visibility.prefersStill));
    this.player.configure(settings, this.#repertoire, settings.paused || !this.frames.count);
    if (isStill && !wasStill) this.player.reset();
    if (isStill !== wasStill) this.frames.invalidate();
    this.isHalted &&= settings.paused;
  }

  #updateSources(settings: Settings): void {
    const { sources } = this;
    const { effects, isStill } = this.#repertoire;
    const { deck } = sources;
    const { position } = deck;
    const isShow = effects.some(({ kind }) => kind === 'changing');
    sources.update(settings, isShow, this.size.size);
    this.#fittings = sources.fittings(this.#isStated('fit') ? settings.fit : undefined);
    this.#visibility.update(this.#subject);
    this.trigger.update({
      settings,
      timed: effects.filter(isTimed),
      subject: this.#subject,
      sourceCount: deck.count || 1,
      sourceShift: deck.position - position,
      isStill,
      isReady: this.state.status === 'ready',
    });
    // `text` costs no download, and the element has no size without it.
    const isWanted =
      this.isAskedFor ||
      this.#visibility.hasBeenNear ||
      settings.loading === 'eager' ||
      sources.textFrom === 'attribute';
    if (this.isActive && isWanted && deck.length) deck.deal(settings.crossOrigin, this.player.moment);
  }

  #updateLoader(settings: Settings): void {
    const { sources, size } = this;
    const { palette } = settings;
    const [keyColor = 'none'] = this.#colors.resolve('key-color', [settings.keyColor]);
    this.loader.update({
      settings: {
        ...settings,
        keyColor,
        fittings: this.#fittings,
        looks: looksOf(settings, this.#isStated),
        palette:
          typeof palette === 'number' ? palette : this.#colors.resolve('palette', paletteColors(palette)),
      },
      isEmpty: !sources.deck.length,
      opening: sources.deck.opening,
      hasChildPoster: (!sources.usesMedia && sources.media.length > 0) || sources.textFrom === 'children',
      hasEffects: this.#repertoire.effects.length > 0,
      hasTransition: !this.isHalted && !(sources.textFrom && sources.text.isReflowed),
      urgency: this.#urgency,
      box: size.hasArea ? size.size : undefined,
    });
  }

  #updateMotion(settings: Settings): void {
    const { player, size, state } = this;
    const { lineup } = this.loader;
    const { isStill } = this.#repertoire;
    const isSeen = this.isActive && this.#visibility.isSeen && size.hasArea;
    const wantsPointers =
      this.#reads('pointers') || this.#reads('presses') || settings.sweep === 'pointer' || !!settings.tilt;
    this.pointers.update(isSeen && !isStill && wantsPointers, this.#subject);
    this.#orbit.update(isSeen && settings.orbit, !isStill && !settings.paused);
    player.orbit.isFree = !!this.#source?.isModel;
    this.frames.update({
      settings,
      lineup,
      box: this.#box,
      snapped: size.hasArea ? size.snapped : this.#box,
      offset: size.offset,
      keepsShape: keepsShape(this.#fittings[0]),
      prefersPlain: this.#prefersPlain,
      pixelRatio: size.pixelRatio,
      isPixelated: size.isPixelated,
      isStated: this.#isStated,
      isReady: state.status === 'ready',
      isSeen,
      isStill,
    });

    const isFlying = player.flights.isFlying && isSeen && !settings.paused;
    const isLoading = this.isActive && state.isBusy;
    const showing = lineup.lead ? lineup.all.indexOf(this.#source ?? lineup.lead) : 0;
    this.slides.update(showing, !isFlying && !isLoading);
  }

  #notePause(paused: boolean): void {
    if (paused !== (this.#wasPaused ?? paused)) {
      // A hole that the visitor's pointer has made would stay for good.
      if (paused && this.pointers.wereReal) {
        if (this.player.release()) this.frames.scene?.clearMotion();
        this.frames.invalidate();
      }
      this.player.playback.notePause(paused);
      this.#emit(paused ? 'pause' : 'play');
    }
    this.#wasPaused = paused;
  }

  #togglePaused(): void {
    this.#host.paused = this.isHalted = !this.#host.paused;
    if (this.#host.paused) this.player.land();
    this.redraw();
  }

  /** Returns the natural width, which an element that lies over an image or a text does not have. */
  #updateStyles(settings: Settings): number {
    const { underlay } = this.sources;
    if (underlay) {
      this.#sheet.update(`${styles}${underlay === this.#host ? overText : overImage}`);
      return 0;
    }
    return this.#boxStyle.update({
      natural: naturalSize(settings, this.loader.lineup.sizing, this.sources),
      box: this.size.size,
      fitting: this.#fittings[this.slides.index] ?? this.#fittings[0],
      childFit: settings.fit,
      takesSwipes:
        settings.orbit ||
        (this.#reads('pointers') && !(this.#visibility.isSeen && scrollsSideways(this.#host))),
    });
  }

  readonly #isStated = (attribute: string): boolean => !!this.#host.getAttribute(attribute)?.trim();

  #reads(input: 'pointers' | 'presses'): boolean {
    return this.#repertoire.effects.some(({ reads }) => reads?.includes(input));
  }

  /** What the visitor sees and points at. */
  get #subject(): HTMLElement {
    return this.sources.markedImage ?? this.#host;
  }

  get #source(): Source | undefined {
    return currentSource(this.loader.lineup, this.player.formation);
  }

  /** The box; or, while it is hidden, a stand-in. */
  get #box(): Size {
    const { sizing } = this.loader.lineup;
    return this.size.hasArea
      ? this.size.size
      : { width: sizing?.width || 400, height: sizing?.height || 300 };
  }

  get #name(): string {
    const { alt, text } = this.settings.values;
    if (this.#host.hasAttribute('alt')) return alt;
    const child = this.sources.media[this.sources.usesMedia ? this.slides.index : 0];
    return text || (child?.getAttribute('alt') ?? child?.getAttribute('aria-label') ?? '');
  }

  /** What is on screen is built first. What has gone by is not built, and what is far away is given back. */
  get #urgency(): Urgency {
    const { isSeen, isNear, isFar } = this.#visibility;
    if (this.isAskedFor || isSeen) return 'now';
    if (isNear || this.settings.values.loading === 'eager') return 'soon';
    if (this.state.status !== 'ready') return 'later';
    const { moment, flights, forces } = this.player;
    const isAtRest = moment.isHome && !flights.isFlying && !forces.holdsBlocks && !this.frames.offsets;
    const isSpare = isFar && isAtRest && this.loader.hasPicture && !this.#host.matches(':focus-within');
    return isSpare ? 'later' : 'soon';
  }

  /** A marked image stays the page's own. A transform blurs a canvas, where it draws an image anew. */
  get #prefersPlain(): boolean {
    if (this.#isStated('rest')) return false;
    if (this.sources.underlay) return this.sources.usesMedia && !this.#isStated('fit');
    const source = this.size.isDistorted ? this.#source : undefined;
    return !source?.refresh && source?.poster?.().localName === 'img';
  }
}

function withinBox({ x, y }: Point): Point {
  return { x: clamp(x) || 0, y: clamp(y) || 0 };
}
