import type { ReactiveElement } from 'lit';
import { PageReader } from '../page/page-reader.js';
import type { PageState } from '../page/page-state.js';
import { effectsInForce, opensWhole } from '../playback/effects-in-force.js';
import { Slides } from '../playback/slides.js';
import type { Report } from '../runtime/types.js';
import { SettingsStore } from '../settings/store.js';
import type { ChunkFailure } from '../util/chunk.js';
import { type Failure, warn } from '../util/failure.js';
import { TimeLimit } from '../util/time-limit.js';
import type { BlocksController } from './blocks/controller.js';
import { chunksFor, RUNTIME } from './chunks.js';
import { Downloads } from './downloads.js';
import type { Emit } from './events.js';
import { PageWriter } from './page-writer.js';
import { type Plan, planOf } from './plan.js';
import { prefetchFor } from './prefetch.js';
import { Ready } from './ready.js';
import type { LayoutState, ScriptInputs } from './state.js';
import type { Nodes } from './template.js';

/** An intro holds the picture back, which keeps it hidden until the blocks are ready. This limits that wait. */
const MAX_HOLD_BACK_MS = 3000;
/** One slow advertisement can keep a page loading, so our own downloads wait no longer than this for it. */
const MAX_PAGE_WAIT_MS = 3000;

const NO_BLOCKS: Report = {
  status: 'empty',
  isBusy: false,
  brokenIds: [],
  isOutdated: false,
  isTransitionRunning: false,
};

/** A chunk that fails does so for every element of the page, and one warning is enough. */
const warnedOf = new WeakSet<Failure>();

interface UpdaterEvents {
  /** An event for the page. */
  emit: Emit;
  /** The page is about to be laid out for paper, so the element must be brought up to date at once. */
  onPrint(): void;
}

/**
 * Runs an element's updates. `prepare` reads the page and derives a plan, the template renders that, and `apply`
 * carries out the rest of it. By itself it only lays the plain picture out. All else is the controller's business.
 */
export class Updater {
  readonly settings: SettingsStore;
  readonly reader: PageReader;
  readonly slides = new Slides((index) => this.#emit('change', { index }));
  readonly ready = new Ready();
  readonly script: ScriptInputs = { pointers: [], erased: 0, isAskedFor: false };
  /** It is made once any element of the page has loaded its code. */
  controller?: BlocksController;
  /** These are the results of the last `prepare`. */
  state!: LayoutState;
  plan!: Plan;
  nodes!: Nodes;
  /** The element is in a page, or serves an image that is. It is unset until it first has been. */
  isActive?: boolean;
  /** The visitor has seen the picture, so no intro may hide it any more. */
  hasShown = false;
  readonly #host: ReactiveElement;
  readonly #emit: Emit;
  readonly #downloads = new Downloads((failure) =>
    failure ? this.#onFailure(failure, true) : this.#host.requestUpdate(),
  );
  readonly #holdBack = new TimeLimit(MAX_HOLD_BACK_MS, () => this.#host.requestUpdate());
  readonly #pageWait = new TimeLimit(MAX_PAGE_WAIT_MS, () => this.#host.requestUpdate());
  readonly #commands: ((controller: BlocksController) => void)[] = [];
  #writer?: PageWriter;
  /** The element has set about making blocks, and goes on with that wherever the page is scrolled to. */
  #hasBegun = false;

  constructor(host: ReactiveElement, { emit, onPrint }: UpdaterEvents) {
    this.#host = host;
    this.#emit = emit;
    this.settings = new SettingsStore(host, () => host.requestUpdate());
    this.reader = new PageReader(host, (isUrgent) => (host.requestUpdate(), isUrgent && onPrint()));
  }

  prepare(): void {
    const { script } = this;
    const settings = this.settings.values;
    const controller = (this.controller ??= this.#createController());
    if (this.state && settings.paused !== this.state.settings.paused)
      this.#emit(settings.paused ? 'pause' : 'play');
    const page = controller ? this.#read() : this.#readAsPlainSlides();
    const report = this.#reportOf(!!this.isActive && page.content.inputs.length > 0);
    const inForce = effectsInForce(settings, page.visibility.prefersReducedMotion);
    this.hasShown ||= report.status === 'ready' || this.#holdBack.hasExpired;
    const layout: LayoutState = {
      settings,
      inForce,
      page,
      slides: this.slides.state,
      report,
      isHome: opensWhole(settings, inForce, script.progress),
      isAskedFor: script.isAskedFor,
      mayHoldBack: !this.hasShown,
    };
    const [hasNoCode, isLate] = [!!this.#downloads.failure, this.#holdBack.hasExpired];
    this.state = controller?.prepare(layout, { hasNoCode, isLate }) ?? layout;
    this.plan = planOf(this.state, controller?.plan);
    this.nodes = this.#nodesFor(this.plan);
  }

  apply(): void {
    const { plan, controller } = this;
    const before = this.state.report;
    const hasContent = before.status !== 'empty';
    this.#writer ??= new PageWriter(this.#host, (change) =>
      change === 'moved' ? this.#followPage() : this.#host.requestUpdate(),
    );
    if (!this.isActive) this.#writer.undo();
    const applied = this.isActive ? this.#writer.apply(plan, this.state.page, controller?.styles) : undefined;
    // Blocks are made for the box, so a box that we have just changed is measured again.
    if (applied?.isBoxChanged) this.#readAgain();

    this.#download(hasContent);
    if (!hasContent || this.#downloads.failure) controller?.close();
    else if (this.#downloads.isWaiting) controller?.runtime?.suspend();
    else if (this.#hasBegun) controller?.sendRequest(!!applied?.isCanvasMoved);

    const after = this.#reportOf(hasContent);
    if (after.isBusy !== before.isBusy) this.#host.requestUpdate();
    controller?.finishUpdate(after, !!this.isActive, this.#downloads.isWaiting);
    if (controller) for (const run of this.#commands.splice(0)) queueMicrotask(() => run(controller));
    this.#limitHoldBack();
    if (before.isBusy || after.isBusy) return this.ready.begin();
    if (this.isActive !== undefined) this.ready.finish(after.status === 'ready');
    const { settings, page } = this.state;
    if (!after.isTransitionRunning || settings.paused || !page.visibility.isSeen) this.slides.endMove();
  }

  /** Runs a command now, or else once there is a controller. If there are to be no blocks, it resolves without waiting. */
  async command(run: (controller: BlocksController) => Promise<void> | void): Promise<void> {
    if (this.controller) return run(this.controller);
    return new Promise((resolve) => {
      this.#commands.push((controller) => resolve(run(controller)));
      this.ready.promise.then((isDrawn) => isDrawn || resolve());
    });
  }

  /** Has whatever failed tried again at the next update. */
  retry(): void {
    this.#downloads.clear();
    this.controller?.runtime?.retry();
    this.#host.requestUpdate();
  }

  #createController(): BlocksController | undefined {
    return (
      RUNTIME.module &&
      new RUNTIME.module.BlocksController(this.#host, this.reader, this.slides, this.script, {
        emit: this.#emit,
        onFailure: (failure, hasPicture) => this.#onFailure(failure, hasPicture),
        onDrawn: () => this.#followPage(),
      })
    );
  }

  /** `hasContent` says that the element is in a page and has something to show. */
  #reportOf(hasContent: boolean): Report {
    if (!hasContent) return NO_BLOCKS;
    if (this.#downloads.failure) return { ...NO_BLOCKS, status: 'fallback' };
    const report = this.controller?.report;
    if (!report) return { ...NO_BLOCKS, status: 'loading', isBusy: true };
    return this.#downloads.isWaiting ? { ...report, isBusy: true } : report;
  }

  #download(hasContent: boolean): void {
    const { state, plan } = this;
    // The keyboard must find the buttons of an element that is far from the view too.
    const needsCode = hasContent && (this.#hasBegun || plan.isWanted || state.settings.controls);
    const waitsForPage = plan.waitsForPage && !this.controller && !this.#pageWait.hasExpired;
    this.#pageWait.setRunning(needsCode && waitsForPage);
    this.#hasBegun = hasContent && (this.#hasBegun || (plan.isWanted && !waitsForPage));
    if (!hasContent) this.#downloads.clear();
    if (this.#hasBegun || (needsCode && !waitsForPage)) this.#downloads.waitFor(chunksFor(state));
    if (this.#hasBegun && state.report.isBusy) prefetchFor(state);
  }

  /** Keeps the blocks on the page's picture between updates. */
  #followPage(): void {
    if (this.isActive && this.#writer?.followPage()) this.#host.requestUpdate();
    if (this.isActive) this.controller?.followPage();
  }

  #read(): PageState {
    return this.reader.read(this.settings.values, this.script.object, this.slides.current);
  }

  /** Until there is a playback, the slides are only pictures. If its code can't be had, the one that is asked for shows at once. */
  #readAsPlainSlides(): PageState {
    const [page, { slides }] = [this.#read(), this];
    const { inputs } = page.content;
    const { current } = slides;
    slides.setList(
      inputs.map(({ id }) => ({ id, isBroken: false })),
      false,
    );
    if (this.#downloads.failure) slides.show(inputs[slides.state.target]?.id);
    return slides.current === current ? page : this.#read();
  }

  #readAgain(): void {
    const [before, page] = [this.state.page, this.#read()];
    this.state = this.controller?.withPage(page) ?? { ...this.state, page };
    // Some of our rules, such as those for round corners, follow the box in turn.
    if (page.size.width !== before.size.width || page.size.height !== before.size.height)
      this.#host.requestUpdate();
  }

  #nodesFor({ poster: choice }: Plan): Nodes {
    const { poster: made, ...nodes } = this.controller?.nodesFor(choice) ?? {};
    const poster = typeof choice === 'string' ? made : choice;
    const { current } = this.state.page.content.srcImages;
    if (poster && !poster.part.length) poster.part.value = 'poster';
    if (current !== poster) current?.removeAttribute('part');
    const pictures = [current, poster === current ? undefined : poster];
    return { ...nodes, pictures, textCopy: this.reader.content.text?.copy };
  }

  /** The time runs for as long as the visitor looks at a picture whose blocks should be on their way in. */
  #limitHoldBack(): void {
    const { report, page, isHome } = this.state;
    const hasPicture =
      page.content.naturalSize.width > 0 || !!report.slide || page.content.kind === 'child-text';
    const isLate = /loading|fallback/.test(report.status) && !isHome;
    this.#holdBack.setRunning(isLate && hasPicture && page.visibility.isSeen);
    if (report.status === 'ready') this.#holdBack.hasExpired = false;
  }

  #onFailure(failure: Failure | ChunkFailure, hasPicture: boolean): void {
    const { code, message } = failure;
    if (!warnedOf.has(failure)) warn(message);
    warnedOf.add(failure);
    this.#host.requestUpdate();
    this.#emit(hasPicture ? 'fallback' : 'error', { code, message });
    if (!('chunk' in failure)) return;
    this.#downloads.retry(failure, () => {
      if (this.state.report.status !== 'ready') this.controller?.close();
      this.retry();
    });
  }
}
