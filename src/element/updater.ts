import type { ReactiveElement } from 'lit';
import type { Field } from '../core/shot.js';
import { PageReader } from '../page/page-reader.js';
import type { PageState } from '../page/page-state.js';
import { effectsInForce } from '../playback/effects-in-force.js';
import { Playback } from '../playback/playback.js';
import type { RuntimeEvent } from '../runtime/types.js';
import { SettingsStore } from '../settings/store.js';
import type { SourceObject } from '../sources/input.js';
import { type Failure, warn } from '../util/failure.js';
import type { Point } from '../util/geometry.js';
import { TimeLimit } from '../util/time-limit.js';
import { chunksFor, prefetchFor, RUNTIME } from './chunks.js';
import type { Emit } from './events.js';
import { PageWriter } from './page-writer.js';
import { type Plan, planOf, requestOf } from './plan.js';
import { Ready } from './ready.js';
import { RuntimeHandle } from './runtime-handle.js';
import type { State } from './state.js';
import type { Nodes } from './template.js';

/** An intro holds the picture back, which keeps it hidden until the blocks are ready. This limits that wait. */
const MAX_HOLD_BACK_MS = 3000;
/** One slow advertisement can keep a page loading, so our own downloads wait no longer than this for it. */
const MAX_PAGE_WAIT_MS = 3000;

/** A chunk that fails does so for every element of the page, and one warning is enough. */
const warnedOf = new WeakSet<Failure>();

interface UpdaterEvents {
  /** An event for the page. */
  emit: Emit;
  /** A frame was drawn, or the page has moved under the blocks. */
  onMoved(): void;
  /** The page is about to be laid out for paper, so the element must be brought up to date at once. */
  onPrint(): void;
}

/**
 * Runs an element's updates. `prepare` reads the page and derives a plan, the template renders that, and `apply`
 * carries out the rest of it. The parts know nothing of each other: whatever changes only asks for another update.
 */
export class Updater {
  readonly settings: SettingsStore;
  readonly reader: PageReader;
  readonly playback: Playback;
  readonly runtime: RuntimeHandle;
  readonly ready = new Ready();
  /** These are the results of the last `prepare`. */
  state!: State;
  plan!: Plan;
  nodes!: Nodes;
  /** What script has given the element besides its attributes. */
  script: { object?: SourceObject; field?: Field; pointers: Point[]; isAskedFor: boolean } = {
    pointers: [],
    isAskedFor: false,
  };
  /** The element is in a page, or serves an image that is. It is unset until it first has been. */
  isActive?: boolean;
  /** The visitor has seen the picture, so no intro may hide it any more. */
  hasShown = false;
  readonly #host: ReactiveElement;
  readonly #events: UpdaterEvents;
  readonly #holdBack = new TimeLimit(MAX_HOLD_BACK_MS, () => {
    this.hasShown = true;
    if (!this.state.settings.paused) this.playback.trigger.skipIntro();
    this.#host.requestUpdate();
  });
  readonly #pageWait = new TimeLimit(MAX_PAGE_WAIT_MS, () => this.#host.requestUpdate());
  #writer?: PageWriter;
  #showedBlocks = false;
  #phase = '';
  #printedFrame?: HTMLCanvasElement;

  constructor(host: ReactiveElement, events: UpdaterEvents) {
    const requestUpdate = (): void => host.requestUpdate();
    this.#host = host;
    this.#events = events;
    this.settings = new SettingsStore(host, requestUpdate);
    this.reader = new PageReader(host, (isUrgent) => (requestUpdate(), isUrgent && events.onPrint()));
    this.playback = new Playback((event) =>
      event.type === 'change' ? events.emit('change', { index: event.index }) : events.emit(event.type),
    );
    this.runtime = new RuntimeHandle(this.playback.playhead, (event) => this.#onRuntimeEvent(event));
  }

  prepare(): void {
    const { playback, runtime } = this;
    const { playhead, slides, trigger } = playback;
    const settings = this.settings.values;
    let page = this.#read();
    const { inputs } = page.content;
    const report = runtime.reportFor(!!this.isActive && inputs.length > 0);
    const inForce = effectsInForce(settings, page.visibility.prefersReducedMotion);
    const { current } = slides;
    playback.update({
      settings,
      inForce,
      slides: inputs.map(({ id }) => ({ id, isBroken: report.brokenIds.includes(id) })),
      shownId: report.slide?.id,
      isPlain: !!runtime.failure,
      hasTriggerTarget: !!page.triggerTarget,
      scroll: page.scroll,
      isReady: report.status === 'ready',
    });
    if (slides.current !== current) page = this.#read();
    this.hasShown ||= report.status === 'ready';
    this.#phase = playhead.phase;
    this.state = {
      settings,
      inForce,
      page,
      slides: slides.state,
      report,
      timeline: {
        trigger: trigger.kind,
        isActive: trigger.isActive,
        isHome: playhead.moment.isHome,
        isSlideshowRunning: playback.isSlideshow && playhead.isRunning,
      },
      isAskedFor: this.script.isAskedFor,
      mayHoldBack: !this.hasShown,
      showedBlocks: this.#showedBlocks,
    };
    this.plan = planOf(this.state);
    this.nodes = this.#nodesFor(this.plan);
  }

  apply(): void {
    const { plan, runtime } = this;
    const before = this.state.report;
    this.#writer ??= new PageWriter(this.#host, (change) =>
      change === 'moved' ? this.#events.onMoved() : this.#host.requestUpdate(),
    );
    if (!this.isActive) this.#writer.undo();
    const applied = this.isActive ? this.#writer.apply(plan, this.state.page) : undefined;
    // Blocks are made for the box, so a box that we have just changed is measured again.
    if (applied?.isBoxChanged) this.#readAgain();

    const hasContent = before.status !== 'empty';
    const waitsForPage = plan.waitsForPage && !RUNTIME.module && !this.#pageWait.hasExpired;
    this.#pageWait.setRunning(hasContent && plan.isWanted && waitsForPage);
    if (!hasContent) runtime.close();
    else if (runtime.isOpen || (plan.isWanted && !waitsForPage)) this.#sendRequest();
    if (applied?.isCanvasMoved && plan.showsBlocks) runtime.current?.redraw();

    const after = runtime.reportFor(hasContent);
    this.#showedBlocks = plan.showsBlocks && (this.#showedBlocks || !after.isOutdated);
    if (after.isBusy !== before.isBusy || (plan.showsBlocks && !this.#showedBlocks))
      this.#host.requestUpdate();
    this.#limitHoldBack();
    if (before.isBusy || after.isBusy) return this.ready.begin();
    if (this.isActive !== undefined) this.ready.finish(after.status === 'ready');
    const { settings, page } = this.state;
    if (!after.isTransitionRunning || settings.paused || !page.visibility.isSeen)
      this.playback.slides.endMove();
  }

  /** Keeps the blocks on the page's picture between updates, and asks for an update if its CSS has changed. */
  followPage(): void {
    if (!this.isActive) return;
    const hasMoved = this.#writer?.followPage();
    if (hasMoved || this.reader.isRestyled) this.#host.requestUpdate();
  }

  /** The playhead has been moved. A tween or a scroll does that in every frame, and mostly needs no update for it. */
  notePlayhead(): void {
    this.runtime.current?.notePlayhead();
    if (this.state?.report.status !== 'ready' || this.playback.playhead.phase !== this.#phase)
      this.#host.requestUpdate();
  }

  #sendRequest(): void {
    const { state, plan, runtime } = this;
    if (state.report.isBusy) prefetchFor(state);
    runtime.update(requestOf(state, plan.wantsBlocks, this.script.field), chunksFor(state));
  }

  #read(): PageState {
    return this.reader.read({
      settings: this.settings.values,
      object: this.script.object,
      index: this.playback.slides.current,
      isReady: this.state?.report.status === 'ready',
      showsBlocks: this.#showedBlocks,
    });
  }

  #readAgain(): void {
    const [before, page] = [this.state.page, this.#read()];
    this.state = { ...this.state, page };
    // Some of our rules, such as those for round corners, follow the box in turn.
    if (page.box !== before.box) this.#host.requestUpdate();
  }

  #nodesFor({ poster: choice }: Plan): Nodes {
    const { report, page } = this.state;
    this.#printedFrame =
      choice === 'frame' ? (this.#printedFrame ?? this.runtime.current!.copyFrame().canvas) : undefined;
    const poster =
      choice === 'source' ? report.slide!.source.poster!() : choice === 'frame' ? this.#printedFrame : choice;
    const { current } = page.content.srcImages;
    if (poster && !poster.part.length) poster.part.value = 'poster';
    if (current !== poster) current?.removeAttribute('part');
    const pictures = [current, poster === current ? undefined : poster];
    return { canvas: report.canvas, pictures, textCopy: this.reader.content.text?.copy };
  }

  /** The time runs for as long as the visitor looks at a picture whose blocks should be on their way in. */
  #limitHoldBack(): void {
    const { report, page, timeline } = this.state;
    const hasPicture =
      page.content.naturalSize.width > 0 || !!report.slide || page.content.kind === 'child-text';
    const isLate = /loading|fallback/.test(report.status) && !timeline.isHome;
    this.#holdBack.setRunning(isLate && hasPicture && page.visibility.isSeen);
  }

  #onRuntimeEvent(event: RuntimeEvent): void {
    const { emit, onMoved } = this.#events;
    if (event.type === 'drawn') return queueMicrotask(onMoved);
    this.#host.requestUpdate();
    if (event.type === 'failed') {
      const { code, message } = event.failure;
      if (!warnedOf.has(event.failure)) warn(message);
      warnedOf.add(event.failure);
      emit(event.hasPicture ? 'fallback' : 'error', { code, message });
    } else if (event.type === 'quality') {
      emit('qualitychange', { resolution: event.resolution, columns: event.columns, rows: event.rows });
    } else if (event.type !== 'changed') {
      emit(event.type);
    }
  }
}
