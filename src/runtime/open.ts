// The first stage: from what the page holds to sources whose pixels can be read.
import type { SlideInput } from '../sources/input.js';
import { openSource } from '../sources/open.js';
import type { Source } from '../sources/source.js';
import { IdleTimer } from '../util/idle-timer.js';
import { isSameList } from '../util/math.js';
import type { OpenSlide, Request } from './types.js';

/** A slideshow that is loaded as a whole waits this long for its other slides before it starts. */
const START_WAIT_MS = 2000;

interface Entry extends SlideInput {
  abort: AbortController;
  source?: Source;
}

/** The sources to make blocks of. The same object is given for as long as nothing in it changes. */
export interface Selection {
  /** The slide that is to show. */
  target: OpenSlide;
  /** The slides that the timeline goes through, with gaps for those that are not open. */
  sequence: (OpenSlide | undefined)[];
  failed: Source[];
  /** It stays the same from slide to slide, and changes when the element gets other content. */
  contentId: object;
}

/** Keeps the slides open that the request asks for, and closes the rest. */
export class OpenStage {
  readonly #onOpened: () => void;
  readonly #entries = new Map<unknown, Entry>();
  readonly #startTimer = new IdleTimer(START_WAIT_MS, () => {
    this.#start = 'due';
    this.#onOpened();
  });
  #start: 'early' | 'waiting' | 'due' = 'early';
  #content = { id: {}, key: [] as unknown[] };
  #selected?: { selection: Selection; key: unknown[] };

  constructor(onOpened: () => void) {
    this.#onOpened = onOpened;
  }

  get sources(): Source[] {
    return [...this.#entries.values()].flatMap(({ source }) => source ?? []);
  }

  get brokenIds(): unknown[] {
    return [...this.#entries].flatMap(([id, { source }]) => (source?.failure && !source.poster ? [id] : []));
  }

  sourceOf(input?: SlideInput): Source | undefined {
    return this.#entries.get(input?.id)?.source;
  }

  /** `isChanging` says that the timeline is between the target and the next slide. Gives nothing until those are open. */
  update(request: Request, isChanging: boolean): Selection | undefined {
    const { inputs, slides, settings } = request;
    const wanted = slides.loaded.map((index) => inputs[index]);
    for (const [id, entry] of this.#entries) {
      const input = inputs.find((each) => each.id === id);
      // A failure is remembered, so that the slide is not fetched again each time that its turn comes.
      const isKept =
        input && isSameList(input.key, entry.key) && (wanted.includes(input) || entry.source?.failure);
      if (!isKept) this.#close(id);
    }
    for (const input of wanted) if (!this.#entries.has(input.id)) this.#open(input, settings.crossOrigin);
    this.#followContent(inputs);
    return this.#isOpenEnough(request, isChanging) ? this.#select(request) : (this.#selected = undefined);
  }

  /** Has the sources that failed opened again, as an `<img>` does when its `src` is set. */
  forgetFailures(): void {
    for (const [id, { source }] of this.#entries) if (source?.failure) this.#close(id);
  }

  close(): void {
    for (const id of this.#entries.keys()) this.#close(id);
    this.#followContent([]);
    this.#selected = undefined;
  }

  #followContent([first, second]: SlideInput[]): void {
    const key = second ? [first.id, (first.input as HTMLImageElement).src] : [this.#entries.get(first?.id)];
    if (isSameList(key, this.#content.key)) return;
    this.#content = { id: {}, key };
    this.#start = 'early';
    this.#startTimer.stop();
  }

  #isOpenEnough({ inputs, slides }: Request, isChanging: boolean): boolean {
    const { sequence, target, loaded } = slides;
    const isOpen = (index: number): boolean => !!this.sourceOf(inputs[index]);
    const next = sequence[(sequence.indexOf(target) + 1) % sequence.length];
    if (!isOpen(target)) return false;
    // If all slides are open, they share one mapping of blocks, and none has to be made while the show plays.
    const isWhole = sequence.every((index) => loaded.includes(index));
    if (this.#start !== 'due' && isWhole && !sequence.every(isOpen)) {
      if (this.#start === 'early') this.#startTimer.restart();
      this.#start = 'waiting';
      return false;
    }
    this.#start = 'due';
    this.#startTimer.stop();
    return !isChanging || isOpen(next);
  }

  #select({ inputs, slides }: Request): Selection {
    const slideAt = (index: number): OpenSlide | undefined => {
      const source = this.sourceOf(inputs[index]);
      return source && { id: inputs[index].id, key: inputs[index].key, source };
    };
    const [target, sequence] = [slideAt(slides.target)!, slides.sequence.map(slideAt)];
    const failed = this.sources.filter(({ failure, standsInFor }) => failure ?? standsInFor);
    const contentId = this.#content.id;
    const key = [
      contentId,
      slides.moves,
      target.source,
      ...sequence.map((slide) => slide?.source),
      ...failed,
    ];
    if (!this.#selected || !isSameList(key, this.#selected.key))
      this.#selected = { key, selection: { target, sequence, failed, contentId } };
    return this.#selected.selection;
  }

  async #open(slide: SlideInput, crossOrigin: string): Promise<void> {
    const entry: Entry = { ...slide, abort: new AbortController() };
    const { signal } = entry.abort;
    this.#entries.set(slide.id, entry);
    let source = await openSource(slide.input, crossOrigin, signal);
    // The blocks of the poster keep the show going.
    if (source.failure && slide.poster)
      source = { ...(await openSource(slide.poster, crossOrigin, signal)), standsInFor: source.failure };
    if (signal.aborted) return;
    entry.source = source;
    this.#onOpened();
  }

  #close(id: unknown): void {
    this.#entries.get(id)!.abort.abort();
    this.#entries.delete(id);
  }
}
