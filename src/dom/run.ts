// What a call promises whether or not it gets blocks: the page's change runs once, and each element ends as was asked.
// This is in the first script, because it must hold when no other file arrives.
import { definitions } from '../effects/registry.js';
import { RUNTIME } from '../element/chunks.js';
import { warn } from '../util/failure.js';
import { clamp } from '../util/math.js';
import { Overrides, PAINT } from '../util/overrides.js';
import { TimeLimit } from '../util/time-limit.js';
import { BLOCKS, CAPTURE } from './chunks.js';
import { focusOneOf, holdsFocus, reveal, takeAway } from './elements.js';
import type { Handle, PageChange, TransferOptions } from './types.js';

/** Elements wait no longer than this for the code, the capture and the first frame of blocks together. */
const MAX_WAIT_MS = 3000;
/** The page's change waits no longer than this for the picture of what it replaces. */
const MAX_HOLD_UP_MS = 250;

/** The late code is handed what the page has only one of. */
export const TOOLS = { RUNTIME, CAPTURE, definitions };

type Name = 'disintegrate' | 'materialize' | 'transfer';

/** The latest call for each element that is leaving or arriving. */
const runs = new WeakMap<Element, Run>();

export function start(
  name: Name,
  from?: HTMLElement,
  to?: HTMLElement | PageChange,
  options?: TransferOptions,
): Handle {
  const earlier = runs.get((from ?? to) as Element);
  const joins = earlier?.name === name && name !== 'transfer' && !earlier.isOver;
  return (joins ? earlier : new Run(name, from, to, options ?? {})).handle;
}

export class Run {
  readonly handle: Handle;
  /** It aborts when the blocks have played, or are given up. */
  readonly stop = new AbortController();
  /** With a function as `to`, this is set once that has returned. */
  to?: HTMLElement;
  progress = 0;
  isPaused: boolean;
  /** It has been cancelled, or another call has taken over. */
  isOver = false;
  /** The blocks are ready, and their code now hides the elements. */
  hasBlocks = false;
  /** It is called when the handle has been used. */
  onChange?: () => void;
  readonly change?: PageChange;
  readonly #hiding = new Overrides(PAINT);
  readonly #waitLimit = new TimeLimit(MAX_WAIT_MS, () => this.#giveUp(MAX_WAIT_MS));
  #changing?: Promise<void>;
  #undoReveal?: () => void;
  #isCancelled = false;

  constructor(
    readonly name: Name,
    readonly from: HTMLElement | undefined,
    to: HTMLElement | PageChange | undefined,
    readonly options: TransferOptions,
  ) {
    if (typeof to === 'function') this.change = to;
    else this.to = to;
    this.isPaused = !!options.paused;
    const set = (values: Partial<Run>): Handle => (Object.assign(this, values).update(), this.handle);
    const methods = {
      play: () => set({ isPaused: false }),
      pause: () => set({ isPaused: true }),
      cancel: () => {
        this.#isCancelled ||= !this.isOver;
        this.#interrupt();
      },
    };
    this.handle = Object.defineProperty(Object.assign(this.#run() as Handle, methods), 'progress', {
      get: () => this.progress,
      set: (progress) => set({ progress: clamp(progress) || 0 }),
    });
  }

  /** Runs the function that was given as `to`, unless it has run. */
  changePage(): Promise<void> {
    return (this.#changing ??= (async () => {
      if (!this.change) return;
      const target = await this.change();
      this.to = target?.style ? target : this.from;
      if (!this.isOver) this.#takeTarget();
    })());
  }

  /** Without blocks, a handle that is scrubbed swaps the elements half-way. */
  update(): void {
    const hidden = !this.hasBlocks && !this.change && (this.progress < 0.5 ? this.to : this.from);
    this.#hiding.set(new Map(hidden && runs.get(hidden) === this ? [[hidden, { opacity: 0 }]] : []));
    this.#waitLimit.setRunning(
      !this.hasBlocks && !this.stop.signal.aborted && (!this.isPaused || !!this.change),
    );
    this.onChange?.();
  }

  async #run(): Promise<boolean> {
    const { name, from, options, stop } = this;
    const [lacksFrom, lacksTo] = [!from?.style, !this.to?.style && !this.change];
    if (name === 'transfer' ? lacksFrom || lacksTo : lacksFrom && lacksTo)
      throw new TypeError(`${name}() takes ${name === 'transfer' ? 'two elements' : 'an element'}.`);
    const hadFocus = holdsFocus(from);
    if (from && !options.keep) this.#take(from);
    if (this.to) this.#takeTarget();
    this.update();
    const timer = setTimeout(
      () => this.change && !this.#changing && this.#giveUp(MAX_HOLD_UP_MS),
      MAX_HOLD_UP_MS,
    );
    await new Promise((resolve) => {
      stop.signal.onabort = resolve;
      this.#showBlocks().then(resolve, (error) => resolve(stop.signal.aborted || warn(error.message)));
    });
    clearTimeout(timer);
    stop.abort();
    this.hasBlocks = false;
    this.update();
    try {
      await this.changePage();
      while (this.isPaused && !this.isOver) await new Promise<void>((resolve) => (this.onChange = resolve));
      this.#finish(hadFocus);
      return !this.isOver;
    } finally {
      for (const element of [from, this.to]) if (runs.get(element!) === this) runs.delete(element!);
      this.update();
    }
  }

  async #showBlocks(): Promise<void> {
    const { motion } = this.options;
    const prefersStill = matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (motion === 'never' || (motion !== 'always' && prefersStill)) return;
    RUNTIME.prefetch();
    if (!(this.from ?? this.to)!.matches('img,video,canvas,pixel-blocks')) CAPTURE.prefetch();
    await (await BLOCKS.load()).showBlocks(this, TOOLS);
  }

  #finish(hadFocus: boolean): void {
    const { from, to, options } = this;
    if (this.#isCancelled) return void (runs.get(to!) === this && this.#undoReveal?.());
    this.progress = 1;
    const heirs = [to, from?.nextElementSibling, from?.previousElementSibling, from?.parentElement];
    // The page's own change may have put `from` out of sight, and will then show it again in its own way.
    const isPutAway = this.change && !from!.getClientRects().length;
    const goes =
      runs.get(from!) === this && !isPutAway && !from!.contains(to ?? null) && !to?.contains(from!);
    const losesFocus = hadFocus || holdsFocus(from);
    if (goes) takeAway(from!, options.remove ?? !to);
    if (losesFocus && (document.activeElement === document.body || (goes && holdsFocus(from))))
      focusOneOf(heirs);
  }

  #take(element: HTMLElement): void {
    const earlier = runs.get(element);
    runs.set(element, this);
    if (earlier && earlier !== this) earlier.#interrupt();
  }

  #takeTarget(): void {
    if (this.options.absorb) return;
    this.#take(this.to!);
    const undo = reveal(this.to!);
    if (!this.change) this.#undoReveal = undo;
  }

  #interrupt(): void {
    this.isOver = true;
    this.stop.abort();
    // Changes of the page must run in the order of their calls. `#run` waits for this one, and reports its error.
    this.changePage().catch(() => {});
    this.update();
  }

  #giveUp(ms: number): void {
    warn(
      `${this.name}() goes on without blocks, which were not ready within ${ms} ms. Call preload() earlier.`,
    );
    this.stop.abort();
  }
}
