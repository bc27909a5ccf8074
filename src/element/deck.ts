import { openSource } from '../sources/open.js';
import { kindOf, type SourceInput } from '../sources/input.js';
import type { Source } from '../sources/source.js';
import { isSameList, wrap } from '../util/math.js';

/** A show of up to this many is held whole, and its start waits a while for them all. */
const SHORT_SHOW = 5;
const GRACE_MS = 2000;
/** The slides that are held otherwise, counted from the current one. */
const NEIGHBOURS = [0, 1, -1];
const SHOW_NEIGHBOURS = [0, 1, 2, -1];

/** Something to show. It is opened again when its `key` changes, whose first item names it. */
export interface Entry {
  origin: SourceInput;
  key: unknown[];
}

interface Slide extends Entry {
  source?: Source;
  abort?: AbortController;
}

/** The sources that are open at one moment. */
export interface Hand {
  /** In the order of the children, with gaps for those that are not held. */
  all: (Source | undefined)[];
  /** Those that the timeline goes through, with such gaps. */
  reel: (Source | undefined)[];
  /** The one that is to show now. */
  lead: Source;
  /** It stays the same from slide to slide, and changes with the content. */
  edition: object;
  isBackward: boolean;
}

/** Knows which of the element's sources is wanted, and holds only that one and its neighbours open. */
export class Deck {
  /** Resolves when what is needed now is open. Unset until something is wanted. */
  opening?: Promise<Hand>;
  readonly #onChange: () => void;
  #slides: Slide[] = [];
  /** Those that are not skipped. */
  #usable: Slide[] = [];
  #current?: Slide;
  #direction = 1;
  #isShow = false;
  #edition = {};
  #editionKey: unknown[] = [];
  #dealt: unknown[] = [];
  #resolve?: (hand: Hand) => void;
  #graceTimer = 0;
  #isGraceOver = false;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get length(): number {
    return this.#slides.length;
  }

  /** How many slides are not skipped, and which of those is wanted. */
  get count(): number {
    return this.#usable.length;
  }
  get position(): number {
    return Math.max(this.#usable.indexOf(this.#current!), 0);
  }

  /** The wanted slide's place among all. */
  get index(): number {
    return Math.max(this.#slides.indexOf(this.#current!), 0);
  }

  /** `isShow`: the timeline goes through the slides. */
  update(entries: Entry[], isShow: boolean): void {
    const { index } = this;
    const before = new Map(this.#slides.map((slide) => [slide.key[0], slide]));
    this.#slides = entries.map((entry) => {
      const slide: Slide = before.get(entry.key[0]) ?? entry;
      before.delete(entry.key[0]);
      if (!isSameList(slide.key, entry.key)) close(slide);
      return Object.assign(slide, entry);
    });
    before.forEach(close);
    this.#isShow = isShow;
    // A picture that can't become blocks still shows plainly, unless it would hold up a show.
    const sound = this.#slides.filter(({ source }) => !source?.failure || (source.poster && !isShow));
    // Asking for a poster may paint it, so only those of failed slides are asked for.
    const usable = sound.length ? sound : this.#slides.filter(({ source }) => source?.poster);
    this.#usable = usable.length ? usable : this.#slides.slice(0, 1);
    const kept = this.#slides.indexOf(this.#current!);
    this.#settle(kept < 0 ? Math.min(index, this.length - 1) : kept, this.#direction);
    if (!this.length) this.close();
  }

  /** A slide that has failed gives way to the next in that direction. */
  turnTo(index: number, direction: number): void {
    this.#dealt = [];
    this.#settle(index, direction);
  }

  #settle(index: number, direction: number): void {
    this.#direction = direction;
    for (let step = 0; step < this.length; step++) {
      this.#current = this.#slides[wrap(index + step * direction, this.length)];
      if (this.#usable.includes(this.#current)) return;
    }
  }

  /** Opens what is wanted and closes the rest. In a show, the timeline's `moment` says which slide that is. */
  deal(crossOrigin: string, moment: { source: number; change: number }): void {
    const usable = this.#usable;
    if (this.#isShow) this.#current = usable[moment.source % usable.length];
    const { position } = this;
    const at = (offset: number): Slide => usable[wrap(position + offset, usable.length)];
    const isShort = this.#isShow && usable.length <= SHORT_SHOW;
    const held = isShort ? usable : (this.#isShow ? SHOW_NEIGHBOURS : NEIGHBOURS).map(at);
    for (const slide of held) this.#open(slide, crossOrigin);
    for (const slide of this.#slides) if (!held.includes(slide) && !slide.source?.failure) close(slide);

    const [first] = this.#slides;
    const editionKey = this.length > 1 ? [first, (first.origin as HTMLImageElement).src] : [first.abort];
    if (!isSameList(editionKey, this.#editionKey)) this.#beginEdition(editionKey);
    const needed = isShort && !this.#isGraceOver ? held : [at(0), at(this.#isShow && moment.change ? 1 : 0)];
    if (needed.every(({ source }) => source)) return this.#publish();
    this.#dealt = [];
    if (!this.#resolve) this.opening = new Promise((resolve) => (this.#resolve = resolve));
    if (!isShort || this.#isGraceOver || !at(0).source) return;
    this.#graceTimer ||= window.setTimeout(() => {
      this.#isGraceOver = true;
      this.#onChange();
    }, GRACE_MS);
  }

  /** Has the sources that failed opened again, as an `<img>` does when its `src` is set. */
  retry(): void {
    for (const slide of this.#slides) if (slide.source?.failure) close(slide);
  }

  close(): void {
    this.#slides.forEach(close);
    this.#beginEdition([]);
    this.opening = this.#resolve = undefined;
    this.#dealt = [];
  }

  #beginEdition(key: unknown[]): void {
    clearTimeout(this.#graceTimer);
    this.#graceTimer = 0;
    this.#isGraceOver = false;
    this.#editionKey = key;
    this.#edition = {};
  }

  #publish(): void {
    const lead = this.#current!.source!;
    const all = this.#slides.map(({ source }) => source);
    const reel = this.#isShow ? this.#usable.map(({ source }) => source) : [lead];
    const dealt = [this.#edition, lead, this.index, ...reel, ...all.filter((source) => source?.failure)];
    this.#isGraceOver = true;
    if (isSameList(dealt, this.#dealt)) return;
    this.#dealt = dealt;
    const hand = {
      all,
      reel,
      lead,
      edition: this.#edition,
      isBackward: this.length > 1 && this.#direction < 0,
    };
    if (this.#resolve) this.#resolve(hand);
    else this.opening = Promise.resolve(hand);
    this.#resolve = undefined;
  }

  async #open(slide: Slide, crossOrigin: string): Promise<void> {
    if (slide.abort) return;
    const { origin } = slide;
    const { signal } = (slide.abort = new AbortController());
    // An element outside ours can change without our hearing of it.
    if (origin instanceof EventTarget)
      for (const type of ['load', 'loadeddata', 'resize'])
        origin.addEventListener(type, this.#onChange, { signal });
    if (kindOf(origin) === 'Canvas') {
      const observer = new MutationObserver(this.#onChange);
      observer.observe(origin as Node, { attributeFilter: ['width', 'height'] });
      signal.addEventListener('abort', () => observer.disconnect());
    }
    const image = origin as HTMLImageElement;
    if (image.loading === 'lazy' && !image.complete) image.loading = 'eager';
    const source = await openSource(origin, crossOrigin, signal);
    if (signal.aborted) return;
    slide.source = source;
    this.#onChange();
  }
}

function close(slide: Slide): void {
  slide.abort?.abort();
  slide.abort = slide.source = undefined;
}
