import type { Backend } from '../core/backend.js';
import { Lease } from '../core/devices.js';
import type { Formation } from '../core/formation.js';
import type { Player } from '../playback/player.js';
import { DepthMap } from '../sources/depth-map.js';
import { ShapeCache } from '../sources/shape.js';
import type { Source } from '../sources/source.js';
import { asFailure, Failure, outOfMemory } from '../util/failure.js';
import type { Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { Capacity } from './capacity.js';
import { flyTo, reelOf } from './casting.js';
import type { Hand } from './deck.js';
import type { Emit } from './events.js';
import type { FrameController } from './frame-controller.js';
import { EMPTY_LINEUP, type Lineup } from './lineup.js';
import type { LoadState } from './load-state.js';
import { forgetFormation, formationOf, type Forming, isOutgrown, recipeFor } from './recipe.js';
import { inTurn, reviewTurns, type Urgency } from './turns.js';

/** The settings that decide which blocks there are. The rest only move them. */
const FORMING = [
  'backend',
  'grid',
  'keyColor',
  'keyTolerance',
  'shape',
  'quality',
  'dither',
  'depthMap',
] as const;
const OUT_OF_MEMORY_SHARE = 0.7;

export interface LoadInputs {
  settings: Forming;
  isEmpty: boolean;
  /** Unset while a lazy element waits. */
  opening?: Promise<Hand>;
  /** A child can show in place of the source. */
  hasChildPoster: boolean;
  hasEffects: boolean;
  /** A change of source may be made by an effect. */
  hasTransition: boolean;
  urgency: Urgency;
  /** Unset while the box has no area. */
  box?: Size;
}

interface LoadHooks {
  /** Brings the element and its controllers up to date before it returns. */
  updateNow(): void;
  /** The box as it is laid out now; or, while it is hidden, a stand-in. */
  measure(): Size;
  emit: Emit;
}

/**
 * Gets blocks on screen: sources, then a GPU, formations, and a first frame. Any change starts that again
 * from the top and drops the run before. What is still good is cached, so that is cheap. Every failure ends
 * in `fail`.
 */
export class LoadController {
  lineup = EMPTY_LINEUP;
  readonly #state: LoadState;
  readonly #player: Player;
  readonly #frames: FrameController;
  readonly #hooks: LoadHooks;
  readonly #lease = new Lease(() => this.#onLost());
  readonly #capacity = new Capacity();
  readonly #shapes = new ShapeCache();
  readonly #depthMap = new DepthMap();
  readonly #reported = new WeakSet<Source>();
  #inputs!: LoadInputs;
  #abort?: AbortController;
  #key: unknown[] = [];
  /** The box that the formations were made for. */
  #planned?: Size;
  #edition?: object;
  /** The edition that `load` was last fired for. */
  #announced?: object;
  /** The edition that sized the element, and the last failure that was told of it. */
  #sized?: object;
  #told: unknown[] = [];
  /** The run is past its wait for a turn. */
  #building?: AbortSignal;
  #isLowered = false;

  constructor(state: LoadState, player: Player, frames: FrameController, hooks: LoadHooks) {
    this.#state = state;
    this.#player = player;
    this.#frames = frames;
    this.#hooks = hooks;
  }

  update(inputs: LoadInputs): void {
    const isReordered = inputs.urgency !== this.#inputs?.urgency;
    const { settings, isEmpty, opening, box, urgency } = (this.#inputs = inputs);
    const state = this.#state;
    if (isReordered) reviewTurns();
    const hasBlocks = state.status === 'ready' || (state.isBusy && this.#building?.aborted === false);
    if (urgency === 'later' && hasBlocks) this.#giveBack();
    const forModels = this.lineup.all.some((source) => source?.isModel)
      ? [settings.sampling, settings.seed]
      : [];
    const key = [
      isEmpty,
      opening,
      this.#frames.gridShare,
      this.#player.pairing,
      ...FORMING.map((name) => settings[name]),
      JSON.stringify([settings.looks, settings.palette]),
      `${[...new Set(settings.fittings.map((fitting) => JSON.stringify(fitting)))]}`,
      ...forModels,
    ];
    const isMisfit = this.#planned && box && isOutgrown(this.#planned, box, settings);
    // An effect that is set later makes a grid costly that was cheap to draw flat.
    const isRisky = !state.isBusy && this.#needsCalibration;
    if (isSameList(key, this.#key) && !isMisfit && !isRisky) return;
    this.#key = key;
    this.#planned = undefined;
    this.#abort?.abort();
    state.begin();
    if (isEmpty) return this.#clear('empty');
    if (state.status === 'empty' || state.status === 'error' || isRisky) state.set('loading');
    if (!opening) return;
    this.#depthMap.follow(settings.depthMap.trim(), settings.crossOrigin);
    const { signal } = (this.#abort = new AbortController());
    this.#run(opening, signal).catch((error) => signal.aborted || this.fail(asFailure(error, 'load')));
  }

  fail(failure: Failure): void {
    this.#clear(this.hasPicture ? 'fallback' : 'error');
    this.#player.playback.interrupt();
    // What keeps one slide from becoming blocks is not told again for each of the others.
    const told = [this.#edition, failure.message];
    if (this.lineup.all.length < 2 || !isSameList(told, this.#told))
      this.#state.report(this.hasPicture, failure);
    this.#told = told;
  }

  /** The device ran out of memory for the grid, or would take too long over it. */
  shrink(share = OUT_OF_MEMORY_SHARE): void {
    this.#capacity.share *= share;
    if (this.#capacity.isExhausted) this.fail(outOfMemory());
    else this.restart();
  }

  restart(): void {
    this.#abort?.abort();
    this.#frames.attach();
    this.#key = [];
    this.#state.begin();
    this.#state.set(this.#state.status === 'ready' ? 'loading' : this.#state.status);
  }

  close(): void {
    this.#clear('empty');
    this.#lease.end();
    this.#shapes.clear();
    this.#depthMap.clear();
    this.#key = [];
  }

  get hasPicture(): boolean {
    return !!this.lineup.lead?.poster || this.#inputs.hasChildPoster;
  }

  get #needsCalibration(): boolean {
    const { settings, hasEffects } = this.#inputs;
    return settings.quality === 'auto' && hasEffects && this.#capacity.isUnproven(this.lineup.formations[0]);
  }

  async #run(opening: Promise<Hand>, signal: AbortSignal): Promise<void> {
    const acquiring = this.#lease.acquire(this.#inputs.settings.backend, signal);
    // A fault of the source is the one to report.
    acquiring.catch(() => {});
    const hand = await opening;
    signal.throwIfAborted();
    this.#takeSources(hand);
    const backend = await acquiring;
    await inTurn(
      () => this.#inputs.urgency,
      signal,
      () => this.#build(hand, backend, signal),
    );
  }

  async #build(hand: Hand, backend: Backend, signal: AbortSignal): Promise<void> {
    const [frames, player] = [this.#frames, this.#player];
    const after = async <T>(work: Promise<T>): Promise<T> => {
      const result = await work;
      signal.throwIfAborted();
      return result;
    };
    signal.throwIfAborted();
    this.#building = signal;
    const usable = hand.reel.filter((source): source is Source => !!source && !source.failure);
    const { formations, shape, isLowered } = await after(this.#form(usable, backend, signal));
    const formed = (source?: Source): Formation | undefined => formations[usable.indexOf(source!)];
    const target = formed(hand.lead)!;
    const reel = await after(reelOf(hand.reel.map(formed), player, signal));
    const flies =
      this.#flies(hand) || (this.#canFly && !!player.flights.leg && this.lineup.formations.includes(target));
    if (flies) await after(flyTo(target, hand.isBackward, player, signal));
    // A show goes on from where it is when a slide joins it.
    if (flies || (reel.formations.length > 1 && !player.flights.leg)) player.reel = reel;
    else player.show(reel);
    if (!isSameList(formations, this.lineup.formations)) player.forces.stir();
    const hasRegridded = this.lineup.formations[0]?.columns !== formations[0].columns;
    this.lineup = { ...this.lineup, shown: usable, formations, shape, looks: this.#inputs.settings.looks };
    if (backend !== frames.backend || this.#needsCalibration) this.#hideBlocks();
    frames.attach(backend);
    this.#lease.keepOnly(backend.name);
    this.#hooks.updateNow();

    await after(frames.compiler.compile(!this.#needsCalibration));
    if (this.#needsCalibration) {
      this.#hideBlocks();
      const share = await after(frames.calibrate(signal));
      this.#capacity.prove(formations[0]);
      if (share < 1) return this.shrink(share);
    }
    await after(frames.drawNow());

    const isNew = this.#announced !== hand.edition;
    this.#announced = hand.edition;
    this.#told = [];
    this.#state.set('ready');
    this.#hooks.updateNow();
    if (signal.aborted) return;
    this.#state.finish(true);
    frames.compiler.warmUp();
    if (hasRegridded && (isLowered || this.#isLowered)) frames.announceQuality();
    this.#isLowered = isLowered;
    if (isNew) this.#hooks.emit('load');
  }

  /** Sizes the element, and tells of the sources that have failed. */
  #takeSources(hand: Hand): void {
    const { all, lead, edition } = hand;
    const resizes = edition !== this.#sized && (lead.failure || !this.#flies(hand));
    this.#edition = this.#sized = edition;
    this.lineup = { ...this.lineup, all, lead, sizing: resizes ? lead : this.lineup.sizing };
    if (lead.failure) {
      this.#reported.add(lead);
      throw lead.failure;
    }
    for (const source of all) {
      if (!source?.failure || this.#reported.has(source)) continue;
      this.#reported.add(source);
      this.#state.report(!!source.poster, source.failure);
    }
    this.#hooks.updateNow();
  }

  get #canFly(): boolean {
    return this.#inputs.hasTransition && !!this.#player.transition && this.#state.status === 'ready';
  }

  /** Whether the blocks fly to the hand's lead. Those of a show do only if script has asked for a slide. */
  #flies({ reel, lead }: Hand): boolean {
    return this.#canFly && (reel.length > 1 ? this.#player.flights.isWaiting : lead !== this.lineup.shown[0]);
  }

  async #form(
    usable: Source[],
    backend: Backend,
    signal: AbortSignal,
  ): Promise<Pick<Lineup, 'formations' | 'shape'> & { isLowered: boolean }> {
    const { settings } = this.#inputs;
    const box = (this.#planned = this.#hooks.measure());
    this.#capacity.follow(settings.grid, backend.name);
    const share = this.#capacity.share * this.#frames.gridShare;
    const recipes = usable.map((source) => {
      const fitting = settings.fittings[this.lineup.all.indexOf(source)] ?? settings.fittings[0];
      return recipeFor(source, settings, fitting, box, share, backend.maxTextureSize);
    });
    const formations = [];
    for (const [index, source] of usable.entries())
      formations.push(await formationOf(source, recipes[index], this.#depthMap, signal));
    const isBox = settings.shape === 'cube' || settings.shape === 'tile';
    const shape = isBox ? undefined : await this.#shapes.open(settings.shape, recipes[0].columns, signal);
    return { formations, shape, isLowered: recipes.some(({ isLowered }) => isLowered) };
  }

  /** Frees the blocks, or stops making them. The poster shows until their turn comes again. */
  #giveBack(): void {
    this.restart();
    this.#player.show();
    this.lineup.shown.forEach(forgetFormation);
    this.lineup = { ...this.lineup, shown: [], formations: [] };
  }

  #onLost(): void {
    const wasShowing = this.#state.status === 'ready';
    this.restart();
    if (!wasShowing) return;
    this.#announced = undefined;
    this.#state.set(this.hasPicture ? 'fallback' : 'error');
    const failure = new Failure('device-lost', 'The GPU was lost. The blocks will be back when it is.');
    this.#state.report(this.hasPicture, failure);
  }

  #hideBlocks(): void {
    if (this.#state.status === 'ready') this.#state.set('loading');
  }

  #clear(status: 'empty' | 'fallback' | 'error'): void {
    this.#abort?.abort();
    this.#frames.attach();
    this.#player.show();
    this.#lease.keepOnly();
    this.lineup = status === 'empty' ? EMPTY_LINEUP : { ...this.lineup, shown: [], formations: [] };
    this.#planned = this.#announced = undefined;
    if (status !== 'fallback') this.#sized = undefined;
    this.#state.set(status);
    this.#state.finish(false);
  }
}
