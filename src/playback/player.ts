import type { Formation } from '../core/formation.js';
import type { Pairing } from '../core/pairing.js';
import type { Action, Disturbance, Field } from '../core/shot.js';
import type { Simulation } from '../core/simulation.js';
import { SWEEPS } from '../effects/effect.js';
import { type Definition, isTimed } from '../effects/registry.js';
import type { EffectState } from '../effects/state.js';
import type { Settings } from '../settings/table.js';
import type { Point, Size } from '../util/geometry.js';
import type { ActiveEffect } from './active-effect.js';
import { BlockLocator } from './block-locator.js';
import { EffectStack } from './effect-stack.js';
import { type EffectsInForce, slideEffectOf } from './effects-in-force.js';
import type { PlaybackListener, Playhead } from './playhead.js';
import { endsOf } from './sequence.js';
import { Transition } from './transition.js';
import { View } from './view.js';

const DEFAULT_FIELD_SIZE = 16;
const CENTRE = { x: 0.5, y: 0.5 };

/**
 * Steps all of an element's clocks, and says what its blocks are doing at each moment. Points are given from 0 to 1
 * across and down the box.
 */
export class Player {
  readonly playhead: Playhead;
  readonly transition: Transition;
  readonly locator: BlockLocator;
  readonly effects = new EffectStack();
  readonly forces = this.effects.forces;
  /** The page's own field, in place of one that an effect would fill. */
  field?: Field;
  /** The renderer makes it, and steps it. */
  simulation?: Simulation;
  /** What an effect remembers for the element, and the element itself, which effects are only told of. */
  effectState?: EffectState;
  element?: Element;
  /** The size of the box, and half that of the picture, in lengths. */
  box: Size = { width: 1, height: 1 };
  reach = [0.5, 0.5];
  #settings!: Settings;
  #inForce: EffectsInForce = { effects: [], isMotionReduced: false };
  #view = new View();
  /** Where timed effects start from, such as the click that shatters the picture. */
  #origin: Point = CENTRE;

  constructor(playhead: Playhead, emit: PlaybackListener) {
    this.playhead = playhead;
    this.transition = new Transition(emit);
    this.locator = new BlockLocator(playhead, this.transition);
  }

  get isMoving(): boolean {
    return (
      this.forces.needsSteps ||
      this.#areHomesMoving ||
      this.effects.isAnimating ||
      !!this.simulation?.isMoving ||
      !!this.effectState?.isMoving
    );
  }

  /** The formations that can be seen: one, or two while the blocks go from one to the other. */
  get visibleFormations(): Formation[] {
    const { location } = this.locator;
    return location ? endsOf(location).slice(0, location.change ? 2 : 1) : [];
  }

  /** The formation that the blocks are nearest to. */
  get formation(): Formation | undefined {
    const { location } = this.locator;
    return location && endsOf(location)[Math.round(location.change)];
  }

  /** An intro or a leaving effect has blocks away from home. */
  get isScattered(): boolean {
    const { progress = [], intro } = this.locator.location ?? {};
    return !!intro || [...progress].some(([{ kind }, share]) => kind !== 'changing' && share);
  }

  /** The effect that takes the blocks to another source. A slideshow that has no `transition` uses its own. */
  get transitionEffect(): Definition | undefined {
    const { transition, isMotionReduced } = this.#inForce;
    const hasSlides = !isMotionReduced && this.playhead.timeline.slideCount > 1;
    return transition ?? (hasSlides ? slideEffectOf(this.#inForce) : undefined);
  }

  /** A transition takes the first `duration`. In a slideshow it takes that of the step to the next slide. */
  get transitionSeconds(): number {
    const durations = [this.#settings.duration].flat();
    const timed = this.playhead.timeline.slideCount > 1 ? this.#inForce.effects.filter(isTimed) : [];
    const step = Math.max(timed.indexOf(slideEffectOf(this.#inForce)!), 0);
    return Math.max(durations[step % durations.length], 1e-6);
  }

  /** How the slides of a slideshow share their blocks. */
  get pairing(): Pairing | undefined {
    return slideEffectOf(this.#inForce)?.pairing;
  }

  /** The effects whose shaders the frame needs. */
  get linkedEffects(): ActiveEffect[] {
    return this.effects.linked(this.transition.effect);
  }

  /** `skipsFade` is for when nobody would see a new effect fade in. */
  configure(settings: Settings, inForce: EffectsInForce, skipsFade: boolean): void {
    const wasMotionReduced = this.#inForce.isMotionReduced;
    [this.#settings, this.#inForce] = [settings, inForce];
    this.locator.isSlideshow = !!slideEffectOf(inForce);
    this.effects.configure(settings, inForce.effects, skipsFade);
    if (inForce.isMotionReduced && !wasMotionReduced) this.reset();
  }

  /** Holds the blocks where they are, for a transition to start from. */
  beginTransition(): void {
    const { location } = this.locator;
    if (!location) return;
    const { mapping, here, next, slideStep } = location;
    this.transition.begin(
      { mapping, here, next },
      slideStep?.position ?? 0,
      slideStep?.effect,
      this.transitionSeconds,
    );
  }

  finishTransition(): void {
    this.#stepTransition(Infinity);
  }

  /** Says where the next timed step starts from. Blocks that are away from home keep their origin, or they would jump. */
  startFrom(point = CENTRE): void {
    if (this.locator.location?.isHome ?? true) this.#origin = point;
  }

  press(point: Point, strength: number): void {
    const [x, y] = this.#inLengths(point);
    this.effects.press({ x, y, strength, seconds: 0 });
  }

  reset(): void {
    this.#view = new View();
    this.#origin = CENTRE;
    this.finishTransition();
    this.effects.reset();
  }

  /** `waitsForSlide` stops a slideshow's clock until its next slide has blocks. Returns where the simulation acts, if at all. */
  step(seconds: number, pointers: Map<unknown, Point>, waitsForSlide: boolean): Disturbance | undefined {
    const { effects, forces, transition, locator } = this;
    const { tilt, spin } = this.#settings;
    effects.step(seconds);
    this.#view.tilt(seconds, this.#inForce.isMotionReduced ? 0 : tilt, [...pointers.values()][0]);
    if (this.#areHomesMoving) forces.wake();
    if (this.#isSpinning) this.#view.spin(spin * seconds);
    if (transition.route && !transition.hasEnded) this.#stepTransition(seconds);
    else if (!(waitsForSlide && locator.isWaitingForSlide)) this.playhead.step(seconds);
    // Randomness is keyed by slot. Keep the transition's mapping until motion stops, or blocks would jump.
    const isDisturbed = forces.hasState || effects.isAnimating;
    if (transition.hasEnded && (!isDisturbed || locator.isSlideshow)) transition.clear();

    const read = effects.readsPointers && !this.simulation?.texture ? [...pointers] : [];
    const inLengths = new Map(read.map(([id, point]) => [id, this.#inLengths(point)]));
    const { reach, formation } = this;
    this.effectState?.step(seconds, { pointers: inLengths, reach, settings: this.#settings, formation });
    return forces.step(seconds, inLengths);
  }

  action(): Action {
    const { forces, linkedEffects } = this;
    const { mapping, here, next, change, progress, intro, isHome } = this.locator.location!;
    const [originX, originY] = this.#inLengths(this.#origin);
    // A swipe to the next slide goes from the right. One to the previous slide plays that backward.
    const isSwiped = this.transition.isSwiped && this.#settings.sweep === 'auto';
    const sweep = SWEEPS.indexOf(isSwiped ? 'right' : this.#settings.sweep);
    const context = { ...forces.context, element: this.element };
    const reading = (input: 'heap' | 'field'): ActiveEffect | undefined =>
      linkedEffects.find(({ definition }) => definition.reads?.includes(input));
    const fieldSize = reading('field')?.call(
      (effect, values) => effect.fieldSize?.(values) ?? DEFAULT_FIELD_SIZE,
    );
    const isDisturbed = this.effects.isAnimating || forces.holdsBlocks || !!this.effectState?.holdsBlocks;
    return {
      mapping,
      here,
      next,
      change,
      effects: linkedEffects.map((active) => {
        const [share, opening] = [progress.get(active.definition) ?? 0, intro === active.definition];
        const remembered = active.definition.state && this.effectState?.uniforms;
        const values = active.uniforms(
          { progress: share, opening, sweep, originX, originY, ...remembered },
          context,
        );
        return { effect: active.definition, isRunning: share > 0 || opening, values };
      }),
      trails: forces.trails,
      hasState: forces.hasState,
      isLocal:
        isHome && this.#view.isLevel(this.#settings) && !isDisturbed && !mapping.formations[here].samples,
      returnSeconds: forces.returnSeconds,
      chaos: forces.chaos,
      hasOwnEasing: this.#settings.easing === 'auto',
      ...this.#view.camera(this.#settings),
      readsHeap: !!reading('heap'),
      hasCopies: linkedEffects.some(({ definition }) => definition.givesOffCopies),
      field: fieldSize && (this.field ?? fieldSize),
    };
  }

  get #isSpinning(): boolean {
    const spins = !!this.#settings.spin && !this.#inForce.isMotionReduced && !this.simulation?.texture;
    return spins && this.visibleFormations.some(({ samples }) => samples);
  }

  /** The places that the simulation pulls blocks back to are themselves moving. */
  get #areHomesMoving(): boolean {
    return this.playhead.isRunning || this.transition.isRunning || this.#isSpinning || this.#view.isTilting;
  }

  #stepTransition(seconds: number): void {
    if (this.locator.stepTransition(seconds)) this.forces.wake();
  }

  #inLengths({ x, y }: Point): number[] {
    const { width, height } = this.box;
    return [(x - 0.5) * width, (0.5 - y) * height].map((length) => length / this.#settings.cameraZoom);
  }
}
