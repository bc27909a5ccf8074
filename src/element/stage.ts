import type { Backend } from '../core/backend.js';
import type { Size } from '../util/geometry.js';
import { Lease } from '../core/devices.js';
import { asFailure, Failure, warn } from '../util/failure.js';
import type { Formation } from '../core/formation.js';
import { isSameList } from '../util/math.js';
import { loadExtras } from '../load-extras.js';
import type { Source } from '../sources/source.js';
import { castOf, formationOf, isOutgrown, recipeFor } from './casting.js';
import type { Engine } from './engine.js';

export type Status = 'empty' | 'loading' | 'ready' | 'fallback' | 'error';

/** The settings that decide what is on stage. The rest only move it. */
const STAGED = ['backend', 'grid', 'fit', 'keyColor', 'keyTolerance', 'shape', 'quality'] as const;
/** One frame of more cells than this might trip a weak GPU's watchdog. */
const SAFE_CELLS = 1_100_000;
const SHRINK = 0.7;
const SMALLEST_SHARE = 0.004;

/**
 * Gets blocks on screen: sources, then a GPU, formations, and a first frame. Any change starts that again
 * from the top and drops the run before. What is still good is cached, so that is cheap.
 */
export class Stage {
  status: Status = 'empty';
  ready!: Promise<boolean>;
  /** All sources, with those that failed, and the ones that became blocks. */
  all: (Source | undefined)[] = [];
  shown: Source[] = [];
  /** The source that sizes the element. */
  sizing?: Source;
  /** The latest source, or the first good one of several. */
  lead?: Source;
  formations: Formation[] = [];
  readonly #engine: Engine;
  readonly #lease = new Lease(() => this.#onLost());
  readonly #reported = new WeakSet<Source>();
  #settle?: (isDrawn: boolean) => void;
  #abort?: AbortController;
  #key: unknown[] = [];
  #planned?: Size;
  #announced?: Source;
  #isLowered = false;
  /** This run has yet to load what the settings need, so a new need doesn't start another. */
  #isCompleting = false;
  /** The share of the asked grid that the device can hold, and the most cells that it is known to draw. */
  #capacity = { grid: 0 as unknown, share: 1, cells: SAFE_CELLS };

  constructor(engine: Engine) {
    this.#engine = engine;
    this.#begin();
  }

  get isBusy(): boolean {
    return !!this.#settle;
  }

  update(): void {
    const { settings, sources, viewport, animator } = this.#engine;
    const forModels = this.all.some((source) => source?.isModel) ? [settings.sampling, settings.seed] : [];
    const key = [
      sources.isEmpty,
      sources.opening,
      animator.quality.grid,
      ...STAGED.map((name) => settings[name]),
      ...forModels,
    ];
    const isMisfit = this.#planned && viewport.hasArea && isOutgrown(this.#planned, viewport.size, settings);
    if (isSameList(key, this.#key) && !isMisfit && (this.#isCompleting || this.#engine.isComplete)) return;
    this.#key = key;
    this.#planned = undefined;
    this.#abort?.abort();
    this.#begin();
    if (sources.isEmpty) return this.#clear('empty');
    if (this.status === 'empty' || this.status === 'error') this.#setStatus('loading');
    this.#isCompleting = true;
    if (!sources.opening) return;
    const { signal } = (this.#abort = new AbortController());
    this.#run(sources.opening, signal).catch(
      (error) => signal.aborted || this.fail(asFailure(error, 'load')),
    );
  }

  fail(failure: Failure): void {
    this.#clear(this.#plainStatus());
    this.#engine.trigger?.playback.interrupt();
    this.#report(this.status, failure);
  }

  /** The device ran out of memory, or would take too long. */
  shrink(share = SHRINK): void {
    this.#capacity.share *= share;
    if (this.#capacity.share < SMALLEST_SHARE)
      this.fail(new Failure('no-gpu', 'The GPU is out of memory. Close other tabs.'));
    else this.#restart();
  }

  close(): void {
    this.#clear('empty');
    this.#lease.end();
    this.#key = [];
  }

  async #run(opening: Promise<(Source | undefined)[]>, signal: AbortSignal): Promise<void> {
    const engine = this.#engine;
    const { animator } = engine;
    const after = async <T>(work: Promise<T>): Promise<T> => {
      const result = await work;
      signal.throwIfAborted();
      return result;
    };
    const acquiring = this.#lease.acquire(engine.settings.backend, signal);
    // A fault of the source is the one to report.
    acquiring.catch(() => {});
    const usable = this.#takeSources(await after(opening));
    const flies = this.#flies(usable);
    const backend = await after(acquiring);
    await after(engine.complete(backend));
    this.#isCompleting = false;

    const { formations, shape, isLowered } = await after(this.#form(usable, backend, signal));
    if (!isSameList(formations, this.formations)) {
      const from = flies && engine.trigger?.player.takeOff();
      const cast = await after(castOf(from ? [from, ...formations] : formations, signal));
      if (from) engine.trigger!.player.fly(cast, Math.max([engine.settings.duration].flat()[0], 1e-6));
      else engine.player.show(cast);
    }
    const hasRegridded = this.formations[0]?.columns !== formations[0].columns;
    this.formations = formations;
    this.shown = usable;
    engine.player.shape = shape;
    if (backend !== animator.backend) this.#hideBlocks();
    animator.attach(backend);
    this.#lease.keepOnly(backend.name);
    engine.update();

    await after(animator.compile());
    const cells = formations[0].columns * formations[0].rows;
    if (engine.settings.quality === 'auto' && cells > this.#capacity.cells && engine.effects.length) {
      this.#hideBlocks();
      const share = await after(animator.calibrate(signal));
      this.#capacity.cells = cells;
      if (share < 1) return this.shrink(share);
    }
    await after(animator.drawNow());

    const isNew = this.#announced !== this.lead;
    this.#announced = this.lead;
    this.#setStatus('ready');
    engine.renderNow();
    if (signal.aborted) return;
    this.#finish(true);
    if (hasRegridded && (isLowered || this.#isLowered)) animator.announceQuality();
    this.#isLowered = isLowered;
    if (isNew) engine.emit('load');
  }

  /** Sizes the element, and returns the sources that can become blocks. */
  #takeSources(all: (Source | undefined)[]): Source[] {
    const usable = all.filter((source): source is Source => !!source && !source.failure);
    this.all = all;
    this.lead = usable[0] ?? all[0];
    if (!this.#flies(usable) && this.lead !== this.#announced) this.sizing = this.lead;
    if (!usable.length) throw this.lead!.failure;
    for (const source of all) {
      if (!source?.failure || this.#reported.has(source)) continue;
      this.#reported.add(source);
      this.#report(source.poster ? 'fallback' : 'error', source.failure);
    }
    this.#engine.renderNow();
    return usable;
  }

  #flies(usable: Source[]): boolean {
    const { settings, isStill } = this.#engine;
    return (
      settings.transition === 'morph' &&
      !isStill &&
      this.status === 'ready' &&
      usable.length === 1 &&
      usable[0] !== this.shown[0]
    );
  }

  async #form(
    usable: Source[],
    backend: Backend,
    signal: AbortSignal,
  ): Promise<{ formations: Formation[]; shape?: Float32Array; isLowered: boolean }> {
    const { settings, viewport, animator } = this.#engine;
    viewport.measure();
    const box = (this.#planned = animator.size);
    if (this.#capacity.grid !== settings.grid)
      this.#capacity = { grid: settings.grid, share: 1, cells: SAFE_CELLS };
    const share = this.#capacity.share * animator.quality.grid;
    const recipes = usable.map((source) => recipeFor(source, settings, box, share, backend.maxTextureSize));
    const formations = [];
    for (const [index, source] of usable.entries())
      formations.push(await formationOf(source, recipes[index], signal));
    const isBox = settings.shape === 'cube' || settings.shape === 'tile';
    const shape = isBox
      ? undefined
      : await (await loadExtras()).openShape(settings.shape, recipes[0].columns, signal);
    return { formations, shape, isLowered: recipes.some(({ isLowered }) => isLowered) };
  }

  #onLost(): void {
    const wasShowing = this.status === 'ready';
    this.#restart();
    if (!wasShowing) return;
    this.#announced = undefined;
    this.#setStatus(this.#plainStatus());
    this.#report(
      this.status,
      new Failure('device-lost', 'The GPU was lost. The blocks will be back when it is.'),
    );
  }

  #restart(): void {
    this.#abort?.abort();
    this.#engine.animator.attach();
    this.#hideBlocks();
    this.#key = [];
    this.#begin();
    this.#engine.refresh();
  }

  #hideBlocks(): void {
    if (this.status === 'ready') this.#setStatus('loading');
  }

  #clear(status: Status): void {
    const { player, animator } = this.#engine;
    this.#abort?.abort();
    animator.attach();
    player.show();
    this.#lease.keepOnly();
    this.shown = [];
    this.formations = [];
    this.#planned = this.#announced = undefined;
    if (status === 'empty') {
      this.all = [];
      this.lead = this.sizing = undefined;
    }
    this.#setStatus(status);
    this.#begin();
    this.#finish(false);
  }

  #plainStatus(): Status {
    const { sources } = this.#engine;
    return this.lead?.poster || (!sources.usesMedia && sources.media.length) ? 'fallback' : 'error';
  }

  #report(status: Status, { code, message }: Failure): void {
    warn(message);
    this.#engine.emit(status === 'error' ? 'error' : 'fallback', { code, message });
  }

  #setStatus(status: Status): void {
    this.status = status;
    this.#engine.refresh();
  }

  #begin(): void {
    if (!this.#settle) this.ready = new Promise((resolve) => (this.#settle = resolve));
  }

  #finish(isDrawn: boolean): void {
    this.#settle?.(isDrawn);
    this.#settle = undefined;
  }
}
