import type { Backend } from '../core/backend.js';
import { Lease } from '../core/devices.js';
import type { Formation } from '../core/formation.js';
import { simulationOf } from '../playback/effects-in-force.js';
import type { Player } from '../playback/player.js';
import { SHAPES } from '../sources/chunks.js';
import type { ShapeCache } from '../sources/shape.js';
import type { Source } from '../sources/source.js';
import { asFailure, type Failure } from '../util/failure.js';
import type { Size } from '../util/geometry.js';
import { isSameList } from '../util/math.js';
import { type Blocks, sizeToDraw } from './blocks.js';
import { form, type Formed } from './form.js';
import type { FrameScheduler } from './frames.js';
import { looksOf } from './look.js';
import { sequenceOf, transitionTo } from './mappings.js';
import type { Selection } from './open.js';
import type { QualityPolicy } from './quality.js';
import { enqueue, type Priority } from './queue.js';
import type { OpenSlide, Request } from './types.js';

export interface BuildInputs {
  request: Request;
  selection: Selection;
  depthMap?: Source;
  sizedBy?: Source;
  /** Blocks are showing, and may go to the new ones by a transition. */
  canTransition: boolean;
  priority(): Priority;
}

export type BuildEvent =
  /** `hidden`: the old blocks can't be shown any longer. `too-slow`: only `share` of the columns is safe to draw. */
  | { type: 'hidden' | 'lost' }
  | { type: 'too-slow'; share: number }
  | { type: 'built'; selection: Selection; isLowered: boolean }
  | { type: 'failed'; failure: Failure };

/**
 * Takes open sources through the stages that are left: a GPU, formations, mappings, shaders and a first frame. Each
 * build starts from the top and cancels the one before. The stages cache their results, so that is cheap.
 */
export class Builder {
  /** The size of the box that the latest formations were made for. */
  box?: Size;
  /** A build has had its turn in the queue, and has not ended. */
  isWorking = false;
  readonly #player: Player;
  readonly #frames: FrameScheduler;
  readonly #quality: QualityPolicy;
  readonly #emit: (event: BuildEvent) => void;
  readonly #lease = new Lease(() => this.#emit({ type: 'lost' }));
  #shapes?: ShapeCache;
  #abort?: AbortController;

  constructor(
    player: Player,
    frames: FrameScheduler,
    quality: QualityPolicy,
    emit: (event: BuildEvent) => void,
  ) {
    [this.#player, this.#frames, this.#quality, this.#emit] = [player, frames, quality, emit];
  }

  /** Without inputs it only opens the GPU, which can be done while the sources are on their way. */
  start({ settings }: Request, inputs?: BuildInputs): void {
    this.cancel();
    const { signal } = (this.#abort = new AbortController());
    const opening = this.#lease.acquire(settings.backend, signal);
    opening.catch(() => {});
    if (!inputs) return;
    this.#run(inputs, opening, signal).catch((error) => {
      if (!signal.aborted) this.#emit({ type: 'failed', failure: asFailure(error, 'load') });
    });
  }

  cancel(): void {
    this.#abort?.abort();
    this.box = undefined;
    this.isWorking = false;
  }

  releaseGpu(): void {
    this.#lease.keepOnly();
  }

  close(): void {
    this.cancel();
    this.#lease.end();
    this.#shapes?.clear();
  }

  async #run(inputs: BuildInputs, opening: Promise<Backend>, signal: AbortSignal): Promise<void> {
    const { shape } = inputs.request.settings;
    const backend = await opening;
    const code = shape === 'cube' || shape === 'tile' ? undefined : await SHAPES.load();
    const isMesh = code && shape !== 'sphere';
    const mesh = isMesh ? await (this.#shapes ??= new code.ShapeCache()).open(shape, signal) : undefined;
    await enqueue(inputs.priority, signal, () => this.#build(inputs, backend, mesh, signal));
  }

  async #build(
    inputs: BuildInputs,
    backend: Backend,
    mesh: Blocks['shape'],
    signal: AbortSignal,
  ): Promise<void> {
    const [frames, quality, { request, selection, sizedBy }] = [this.#frames, this.#quality, inputs];
    const { settings } = request;
    const unlessCancelled = async <T>(work: Promise<T>): Promise<T> => {
      const result = await work;
      signal.throwIfAborted();
      return result;
    };
    this.isWorking = true;
    const slides = selection.sequence.filter((slide): slide is OpenSlide => !!slide && !slide.source.failure);
    const formed = await unlessCancelled(this.#form(slides, inputs, backend, signal));
    const formations = formed.map(({ formation }) => formation);
    const shape = settings.shape === 'sphere' ? SHAPES.module!.sphereFor(formations[0].columns) : mesh;
    const blocks = { slides, formations, shape, sizedBy, target: selection.target, looks: looksOf(settings) };
    await this.#handToPlayer(blocks, inputs, signal);

    const needsSpeedCheck = request.inForce.effects.length > 0 && quality.needsSpeedCheck(formations[0]);
    if (needsSpeedCheck || backend !== frames.renderer?.backend) this.#emit({ type: 'hidden' });
    const renderer = frames.attach(backend, blocks);
    this.#lease.keepOnly(backend.name);
    // A paused element takes no touch, so it is ready without the shaders for one.
    await unlessCancelled(renderer.compile(settings.paused && !needsSpeedCheck));
    if (needsSpeedCheck) {
      const share = await unlessCancelled(renderer.checkSpeed(signal));
      quality.noteSpeedCheck(formations[0]);
      if (share < 1) return this.#emit({ type: 'too-slow', share });
    }
    if (!renderer.canvas && formations[0].detail) await unlessCancelled(frames.upload());
    await unlessCancelled(frames.drawNow());
    if (!settings.paused && renderer.hasNewShaders) await unlessCancelled(frames.warmUp());
    this.isWorking = false;
    this.#emit({ type: 'built', selection, isLowered: formed.some(({ isLowered }) => isLowered) });
  }

  async #form(
    slides: OpenSlide[],
    inputs: BuildInputs,
    backend: Backend,
    signal: AbortSignal,
  ): Promise<Formed[]> {
    const { request, depthMap, sizedBy } = inputs;
    this.#quality.setGrid(request.settings.grid, backend.name);
    const box = (this.box = sizeToDraw(request, sizedBy));
    const shared = {
      request,
      box,
      depthMap,
      share: this.#quality.gridShare,
      maxSide: backend.maxTextureSize,
      maxCells: await simulationOf(request.inForce)?.module!.prepare(backend, this.#quality.isGoverned),
    };
    const formed = [];
    for (const { id, source } of slides) {
      const fitting = request.fittings[request.inputs.findIndex((input) => input.id === id)];
      formed.push(await form(source, { ...shared, fitting }, signal));
    }
    return formed;
  }

  /** Gives the player the new blocks: at once, or at the end of a transition from those that show. */
  async #handToPlayer(blocks: Blocks, inputs: BuildInputs, signal: AbortSignal): Promise<void> {
    const { request, selection, canTransition } = inputs;
    const player = this.#player;
    const { transition, locator } = player;
    const before = this.#frames.renderer?.blocks;
    const formationOf = (slide?: OpenSlide): Formation | undefined =>
      blocks.formations[blocks.slides.findIndex(({ source }) => source === slide?.source)];
    const target = formationOf(selection.target)!;
    const sequence = await sequenceOf(selection.sequence.map(formationOf), player, signal);
    const isSlideshow = sequence.formations.length > 1;
    // A slideshow changes slides on its timeline, unless script has asked for a slide.
    const isNewTarget = isSlideshow
      ? transition.isWaiting
      : selection.target.source !== before?.target.source;
    const isUnderWay = !!transition.route && !!before?.formations.includes(target);
    const transitions = canTransition && !!before && (isNewTarget || isUnderWay);
    if (transitions) await transitionTo(target, request.slides.isBackward, player, signal);
    signal.throwIfAborted();
    // A slideshow goes on from where it is when a slide joins it.
    if (transitions || (isSlideshow && !transition.route)) locator.sequence = sequence;
    else locator.jumpTo(sequence);
    if (!isSameList(blocks.formations, before?.formations ?? [])) player.forces.wake();
  }
}
