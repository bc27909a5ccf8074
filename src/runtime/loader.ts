import type { Player } from '../playback/player.js';
import type { Source } from '../sources/source.js';
import { Failure } from '../util/failure.js';
import { outOfMemory } from '../util/limits.js';
import { isSameList } from '../util/math.js';
import { Builder, type BuildEvent } from './builder.js';
import { DepthMap } from './depth-map.js';
import { forgetFormation, formKeyOf, needsRegrid } from './form.js';
import type { FrameScheduler } from './frames.js';
import { OpenStage, type Selection } from './open.js';
import type { QualityPolicy } from './quality.js';
import { type Priority, startDueJobs } from './queue.js';
import type { Request, RuntimeEvent, Status } from './types.js';

/** Decides when an element's blocks must be built again, and keeps the status of that. It reports every failure to the element. */
export class Loader {
  status: Status = 'loading';
  isBusy = true;
  /** The blocks that are drawn were made for another crop, size or look, and new ones are on their way. */
  isOutdated = false;
  /** The last selection whose sources were open. */
  selection?: Selection;
  sizedBy?: Source;
  readonly openStage = new OpenStage(() => this.#emit({ type: 'changed' }));
  readonly #depthMap = new DepthMap(() => this.#emit({ type: 'changed' }));
  readonly #player: Player;
  readonly #frames: FrameScheduler;
  readonly #quality: QualityPolicy;
  readonly #builder: Builder;
  readonly #emit: (event: RuntimeEvent) => void;
  readonly #reportedSources = new WeakSet<Source>();
  #request!: Request;
  #priority: Priority = 'now';
  #buildKey: unknown[] = [];
  #formKey = '';
  /** These are the `contentId` that gave the element its size, and the one that `load` was fired for. */
  #sizedFor?: object;
  #loadedFor?: object;
  #lastFailure: unknown[] = [];
  #lastGrid = { columns: 0, isLowered: false };

  constructor(
    player: Player,
    frames: FrameScheduler,
    quality: QualityPolicy,
    emit: (event: RuntimeEvent) => void,
  ) {
    [this.#player, this.#frames, this.#quality, this.#emit] = [player, frames, quality, emit];
    this.#builder = new Builder(player, frames, quality, (event) => this.#onBuildEvent(event));
  }

  update(request: Request): void {
    const { settings } = (this.#request = request);
    const { brokenIds } = this.openStage;
    let selection = this.openStage.update(request, this.#player.playhead.moment.change > 0);
    if (!isSameList(brokenIds, this.openStage.brokenIds)) this.#emit({ type: 'changed' });
    this.#depthMap.update(settings.depthMap.trim(), settings.crossOrigin);
    this.#updatePriority();
    // Blocks are made for the box, so the element must first be laid out at the size of a new source.
    if (selection && (this.#select(selection) || this.#depthMap.isAwaited)) selection = undefined;

    const formKey = formKeyOf(
      request,
      this.openStage.sources.some(({ isModel }) => isModel),
    );
    const { backend, quality } = settings;
    const depthMap = this.#depthMap.source;
    const key = [
      selection,
      formKey,
      backend,
      quality,
      depthMap,
      this.#quality.governedGridShare,
      this.#player.pairing,
    ];
    const isMisfit = !!this.#builder.box && needsRegrid(this.#builder.box, request);
    // A huge grid is cheap to draw flat, so the device's speed is checked for it only once an effect is set.
    const [formation] = this.#frames.renderer?.blocks.formations ?? [];
    const needsSpeedCheck =
      !this.isBusy &&
      formation &&
      request.inForce.effects.length > 0 &&
      this.#quality.needsSpeedCheck(formation);
    if (isSameList(key, this.#buildKey) && !isMisfit && !needsSpeedCheck) return;
    this.isOutdated ||= isMisfit || formKey !== this.#formKey;
    [this.#buildKey, this.#formKey, this.isBusy] = [key, formKey, true];
    if (this.status === 'error' || needsSpeedCheck) this.#setStatus('loading');

    if (selection?.target.source.failure) return this.fail(selection.target.source.failure);
    const { sizedBy } = this;
    const [canTransition, priority] = [this.#canTransition, (): Priority => this.#priority];
    this.#builder.start(
      request,
      selection && { request, selection, depthMap, sizedBy, canTransition, priority },
    );
  }

  fail(failure: Failure): void {
    const hasPicture = this.#hasPicture;
    this.#dropBlocks();
    this.#builder.releaseGpu();
    this.#loadedFor = undefined;
    if (!hasPicture) this.#sizedFor = undefined;
    this.isBusy = false;
    this.#setStatus(hasPicture ? 'fallback' : 'error');
    this.#player.playhead.interrupt();
    // What keeps one slide from becoming blocks, such as a missing GPU, is not reported again for the others.
    // Nor is a chunk that each new build finds still missing.
    const thisFailure = [this.selection?.contentId, failure.message];
    const mayRepeat = this.#request.inputs.length > 1 || 'chunk' in failure;
    const isRepeated = mayRepeat && isSameList(thisFailure, this.#lastFailure);
    this.#lastFailure = thisFailure;
    if (!isRepeated && failure !== this.selection?.target.source.failure)
      this.#emit({ type: 'failed', failure, hasPicture });
  }

  /** Builds again at the next update, with a smaller grid. It fails if the grid would then be too small to show the picture. */
  lowerGrid(share?: number): void {
    if (this.#quality.lowerGrid(share)) this.restart();
    else this.fail(outOfMemory());
  }

  /** Frees what is on the GPU, and has the next update build again. */
  restart(): void {
    this.#builder.cancel();
    this.#frames.detach();
    this.#buildKey = [];
    this.isBusy = true;
    this.#setStatus(this.status === 'ready' ? 'loading' : this.status);
  }

  close(): void {
    this.#dropBlocks();
    this.#builder.close();
    this.openStage.close();
    this.#depthMap.update('', '');
    this.selection = this.sizedBy = undefined;
    [this.#buildKey, this.status, this.isBusy] = [[], 'loading', true];
  }

  get #hasPicture(): boolean {
    return !!this.selection?.target.source.poster || this.#request.hasOwnFallback;
  }

  get #canTransition(): boolean {
    return this.#request.allowsTransition && !!this.#player.transitionEffect && this.status === 'ready';
  }

  #setStatus(status: Status): void {
    this.status = status;
    if (status === 'ready') this.#frames.start();
    else this.#frames.stop();
    this.#emit({ type: 'changed' });
  }

  /** Reports the sources that have failed. Returns whether the element has a new natural size. */
  #select(selection: Selection): boolean {
    const { target, failed, contentId } = selection;
    if (selection !== this.selection) this.#emit({ type: 'changed' });
    this.selection = selection;
    for (const source of failed.filter((each) => !this.#reportedSources.has(each))) {
      this.#reportedSources.add(source);
      const hasPicture = source === target.source ? this.#hasPicture : !!source.poster;
      this.#emit({ type: 'failed', failure: source.failure ?? source.standsInFor!, hasPicture });
    }
    if (contentId === this.#sizedFor) return false;
    this.#sizedFor = contentId;
    // A transition plays within one box, so the element keeps the size that it has.
    const keepsSize = this.#canTransition && !target.source.failure && !this.#request.alwaysResizes;
    if (keepsSize || this.sizedBy === target.source) return false;
    this.sizedBy = target.source;
    return true;
  }

  /** What is on screen is built first. What has been scrolled past is not built, and what is far away is freed. */
  #updatePriority(): void {
    const { demand } = this.#request;
    const { playhead, transition, forces } = this.#player;
    const isHeld = forces.holdsBlocks || this.#request.effectState?.holdsBlocks || this.#frames.offsets;
    const isAtRest = playhead.moment.isHome && !transition.isRunning && !isHeld;
    const keepsBlocks = this.status === 'ready' && !(demand === 'far' && isAtRest && this.#hasPicture);
    const priority = demand === 'now' ? 'now' : demand === 'near' || keepsBlocks ? 'idle' : 'later';
    if (priority === 'later' && (this.status === 'ready' || this.#builder.isWorking)) {
      this.#dropBlocks();
      this.openStage.sources.forEach(forgetFormation);
      this.restart();
    }
    if (priority === this.#priority) return;
    this.#priority = priority;
    startDueJobs();
  }

  #dropBlocks(): void {
    this.#builder.cancel();
    this.#frames.detach();
    this.#player.locator.jumpTo();
  }

  #onBuildEvent(event: BuildEvent): void {
    if (event.type === 'built') this.#onBuilt(event.selection, event.isLowered);
    else if (event.type === 'failed') this.fail(event.failure);
    else if (event.type === 'too-slow') this.lowerGrid(event.share);
    else if (event.type === 'lost') this.#onLost();
    else if (this.status === 'ready') this.#setStatus('loading');
  }

  #onBuilt({ contentId }: Selection, isLowered: boolean): void {
    const [{ columns, rows }] = this.#frames.renderer!.blocks.formations;
    this.isBusy = this.isOutdated = false;
    this.#lastFailure = [];
    this.#setStatus('ready');
    if (columns !== this.#lastGrid.columns && (isLowered || this.#lastGrid.isLowered))
      this.#emit({ type: 'quality', resolution: this.#quality.resolutionShare, columns, rows });
    this.#lastGrid = { columns, isLowered };
    if (contentId !== this.#loadedFor) this.#emit({ type: 'load' });
    this.#loadedFor = contentId;
  }

  #onLost(): void {
    const wasReady = this.status === 'ready';
    this.restart();
    if (!wasReady) return;
    const failure = new Failure('device-lost', 'The GPU was lost. The blocks will be back when it is.');
    this.#loadedFor = undefined;
    this.#setStatus(this.#hasPicture ? 'fallback' : 'error');
    this.#emit({ type: 'failed', failure, hasPicture: this.#hasPicture });
  }
}
