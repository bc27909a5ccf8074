// All that an element does besides laying its picture out. It loads, with the runtime, when blocks are first wanted.
import type { ReactiveElement } from 'lit';
import type { Eraser } from '../../erase/eraser.js';
import { DetailsReader } from '../../page/details.js';
import type { PageReader } from '../../page/page-reader.js';
import type { PageState } from '../../page/page-state.js';
import { Playback } from '../../playback/playback.js';
import type { Slides } from '../../playback/slides.js';
import { Runtime } from '../../runtime/index.js';
import type { Report, RuntimeEvent } from '../../runtime/types.js';
import type { Failure } from '../../util/failure.js';
import { memo } from '../../util/memo.js';
import { BUTTONS, PAGE_CANVAS } from '../chunks.js';
import type { Emit } from '../events.js';
import type { PageCanvas } from '../page-canvas.js';
import type { Plan } from '../plan.js';
import type { LayoutState, ScriptInputs, State } from '../state.js';
import type { Nodes } from '../template.js';
import { longerSideOf, withoutPixels } from './lengths.js';
import { type BlocksPlan, blocksPlanOf, isHalted, requestOf } from './plan.js';
import { styles, template } from './template.js';
import { VisitorInput } from './visitor-input.js';

interface ControllerEvents {
  /** An event for the page. */
  emit: Emit;
  onFailure(failure: Failure, hasPicture: boolean): void;
  onDrawn(): void;
}

interface Delays {
  /** Some of the element's code could not be loaded, so there will be no blocks to wait for. */
  hasNoCode: boolean;
  /** The visitor has been shown the picture that an intro was to build. */
  isLate: boolean;
}

/** Joins an element's playback, its runtime and the visitor's input. The updater calls it at each step of an update. */
export class BlocksController {
  readonly playback: Playback;
  readonly details: DetailsReader;
  readonly input: VisitorInput;
  readonly script: ScriptInputs;
  /** It is made for the first request. */
  runtime?: Runtime;
  /** These are the results of the last `prepare`. */
  state!: State;
  plan!: BlocksPlan;
  readonly #host: ReactiveElement;
  readonly #reader: PageReader;
  readonly #events: ControllerEvents;
  /** Commands wait here until the runtime has had the latest request. */
  readonly #commands: ((runtime: Runtime) => void)[] = [];
  #isRequestHeld = false;
  /** The runtime has had a request since it was last closed. */
  #isOpen = false;
  #showedBlocks = false;
  #phase = '';
  #printedFrame?: HTMLCanvasElement;
  /** It is made when blocks may first cross the page, and the code for that has loaded. */
  #pageCanvas?: PageCanvas;
  /** It lasts for as long as the effect `erase` is listed. */
  #eraser?: Eraser;
  readonly #withoutPixels = memo(withoutPixels);

  constructor(
    host: ReactiveElement,
    reader: PageReader,
    slides: Slides,
    script: ScriptInputs,
    events: ControllerEvents,
  ) {
    [this.#host, this.#reader, this.script, this.#events] = [host, reader, script, events];
    this.details = new DetailsReader(host, reader);
    this.playback = new Playback(slides, events.emit);
    this.input = new VisitorInput(host, reader, this);
    if (script.progress !== undefined) this.playback.trigger.seek(script.progress);
  }

  get report(): Report | undefined {
    return this.#isOpen ? this.runtime!.report : undefined;
  }

  get styles(): string {
    return `${styles}${this.plan.buttons ? BUTTONS.module!.styles : ''}`;
  }

  prepare(layout: LayoutState, { hasNoCode, isLate }: Delays): State {
    const { playback } = this;
    const { playhead, slides, trigger } = playback;
    const { current } = slides;
    const { settings, inForce, report } = layout;
    let page = this.#withDetails(layout.page, layout);
    playback.update({
      settings,
      inForce,
      slides: page.content.inputs.map(({ id }) => ({ id, isBroken: report.brokenIds.includes(id) })),
      shownId: report.slide?.id,
      isPlain: hasNoCode,
      hasTriggerTarget: !!page.triggerTarget,
      scroll: page.scroll,
      isReady: report.status === 'ready',
    });
    if (isLate && !settings.paused) trigger.skipIntro();
    if (slides.current !== current)
      page = this.#withDetails(this.#reader.read(settings, this.script.object, slides.current), layout);
    this.#phase = playhead.phase;
    this.state = {
      ...layout,
      page,
      slides: slides.state,
      isHome: playhead.moment.isHome,
      timeline: {
        trigger: trigger.kind,
        isActive: trigger.isActive,
        isSlideshowRunning: playback.isSlideshow && playhead.isRunning,
      },
      showedBlocks: this.#showedBlocks,
    };
    this.#updateEraser();
    this.plan = blocksPlanOf(this.state);
    return this.state;
  }

  /** Takes a page that was read again in the middle of an update. */
  withPage(page: PageState): State {
    return (this.state = { ...this.state, page: this.#withDetails(page, this.state) });
  }

  nodesFor(choice: Plan['poster']): Pick<Nodes, 'blocks' | 'buttons'> & { poster?: HTMLElement } {
    const { plan, state } = this;
    const { crossesPage } = state.inForce;
    if (crossesPage && PAGE_CANVAS.module) this.#pageCanvas ??= new PAGE_CANVAS.module.PageCanvas(this.#host);
    this.#printedFrame =
      choice === 'frame' ? (this.#printedFrame ?? this.runtime!.copyFrame().canvas) : undefined;
    return {
      poster: choice === 'source' ? state.report.slide!.source.poster!() : this.#printedFrame,
      blocks: template(plan, (crossesPage && this.#pageCanvas?.node) || state.report.canvas),
      buttons: plan.buttons && BUTTONS.module!.template(plan.buttons, (part) => this.input.onButton(part)),
    };
  }

  sendRequest(isCanvasMoved: boolean): void {
    const { playback, state, plan, script } = this;
    const runtime = (this.runtime ??= new Runtime(playback.playhead, (event) => this.#onRuntimeEvent(event)));
    this.#isOpen = true;
    runtime.update(
      requestOf(state, {
        settings: this.#withoutPixels(state.settings, longerSideOf(state)),
        showsBlocks: plan.wantsBlocks,
        host: this.#host,
        field: script.field,
        effectState: this.#eraser,
      }),
    );
    for (const command of this.#commands.splice(0)) command(runtime);
    if (isCanvasMoved && plan.showsBlocks) runtime.redraw();
  }

  close(): void {
    if (this.#isOpen) this.runtime!.close();
    this.#isOpen = false;
  }

  /** `report` is the runtime's after this update. `isRequestHeld` says that it didn't get it, for lack of some code. */
  finishUpdate(report: Report, isActive: boolean, isRequestHeld: boolean): void {
    const { showsBlocks } = this.plan;
    this.#isRequestHeld = isRequestHeld;
    this.#showedBlocks = showsBlocks && (this.#showedBlocks || !report.isOutdated);
    if (showsBlocks && !this.#showedBlocks) this.#host.requestUpdate();
    this.#pageCanvas?.update(
      isActive && showsBlocks ? this.runtime : undefined,
      this.state.page.visibility.isSeen,
    );
    this.input.update(isActive);
  }

  /** Runs a command now, or else once the runtime has had the latest request. */
  tellRuntime(command: (runtime: Runtime) => void): void {
    if (this.runtime && !this.#isRequestHeld) command(this.runtime);
    else this.#commands.push(command);
  }

  /** A frame was drawn, or the page has moved under the blocks. Nothing else reports that its CSS has changed. */
  followPage(): void {
    if (this.details.isRestyled) this.#host.requestUpdate();
    this.input.sendPointers();
  }

  seek(progress: number): void {
    const { trigger } = this.playback;
    trigger.seek(progress);
    this.notePlayhead();
    queueMicrotask(() => this.#host.isUpdatePending || trigger.commitSeek());
  }

  /** The playhead has been moved. A tween or a scroll does that in every frame, and mostly needs no update for it. */
  notePlayhead(): void {
    this.runtime?.notePlayhead();
    if (this.state.report.status !== 'ready' || this.playback.playhead.phase !== this.#phase)
      this.#host.requestUpdate();
  }

  /** Plays to one end of the timeline. `hasFiredPlay` says that the element did so as `paused` was cleared. */
  run(goal: number, hasFiredPlay: boolean): Promise<void> {
    const { playhead, trigger } = this.playback;
    const { report } = this.state;
    this.input.startFromPointer();
    const run = trigger.run(goal);
    if (hasFiredPlay) playhead.notePaused(false);
    playhead.firePlay();
    // Without blocks nothing steps the clock, so the run would never end.
    if (!report.isBusy && report.status !== 'ready') playhead.interrupt();
    return run;
  }

  /** The slides have a new target, which the blocks are to go to. */
  followMove(): void {
    const { playback } = this;
    this.input.startFromPointer();
    if (playback.isSlideshow && !isHalted(this.state.settings)) this.runtime?.holdForTransition();
    playback.seekToTarget();
  }

  #updateEraser(): void {
    const { state, script } = this;
    const code = state.inForce.effects.find((effect) => effect.state)?.state?.module;
    if (!code) {
      this.#eraser?.update();
      return void (this.#eraser = undefined);
    }
    this.#eraser ??= new code.Eraser(this.#host, script, this.#events.emit);
    if (this.#eraser.update(state)) this.runtime?.notePlayhead();
    state.erased = script.erased;
  }

  #withDetails(page: PageState, { settings, report }: LayoutState): State['page'] {
    // Blocks that cross the page may be in view when their box is not.
    if (this.#pageCanvas?.isInReach) page = { ...page, visibility: { ...page.visibility, isSeen: true } };
    return { ...page, ...this.details.read(page, settings, report.status === 'ready', this.#showedBlocks) };
  }

  #onRuntimeEvent(event: RuntimeEvent): void {
    const { emit, onDrawn, onFailure } = this.#events;
    if (event.type === 'drawn') return queueMicrotask(() => (onDrawn(), this.#pageCanvas?.showFrame()));
    this.#host.requestUpdate();
    if (event.type === 'failed') onFailure(event.failure, event.hasPicture);
    else if (event.type === 'quality')
      emit('qualitychange', { resolution: event.resolution, columns: event.columns, rows: event.rows });
    else if (event.type !== 'changed') emit(event.type);
  }
}
