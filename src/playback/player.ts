import type { Formation } from '../core/formation.js';
import type { Action, Disturbance, Field } from '../core/shot.js';
import type { Definition } from '../effects/registry.js';
import type { Point, Size } from '../util/geometry.js';
import { isSameList, radians, wrap } from '../util/math.js';
import { ActiveEffect } from './active-effect.js';
import { ease, type Easing } from './easing.js';
import { Flights } from './flights.js';
import { Forces } from './forces.js';
import { Orbit } from './orbit.js';
import type { Playback } from './playback.js';
import { Tilt } from './tilt.js';
import type { Moment } from './timeline.js';

const DEFAULT_FIELD_SIZE = 16;
/** By this turn of the camera, in radians, the flat picture has become a slab. */
const SLAB_ANGLE = 0.15;

/** The element's settings, which also hold those of its effects. */
export interface PlayerSettings {
  easing: Easing;
  tilt: number;
  spin: number;
  cameraYaw: number;
  cameraPitch: number;
  cameraZoom: number;
}

export interface Repertoire {
  /** The effects that are in force, in the order written. */
  effects: Definition[];
  /** The effect that flies blocks to a new source. */
  transition?: Definition;
  /** Motion is reduced. */
  isStill: boolean;
}

/** An element's motion: it keeps the clocks, and says what the blocks are doing at each moment. */
export class Player {
  readonly forces = new Forces();
  readonly flights = new Flights();
  readonly orbit = new Orbit();
  readonly playback: Playback;
  /** The page's own field, in place of one that an effect would fill. */
  field?: Field;
  #settings!: PlayerSettings;
  #repertoire: Repertoire = { effects: [], isStill: false };
  /** Those that are listed, and those that are fading out. */
  #active: ActiveEffect[] = [];
  /** It stays after `transition` is cleared, so that a flight can end. */
  #transition?: ActiveEffect;
  #tilt = new Tilt();
  #spinTurns = 0;
  /** The effects that have left the list since the last step. */
  #removed: ActiveEffect[] = [];

  constructor(playback: Playback) {
    this.playback = playback;
  }

  get isMoving(): boolean {
    return this.forces.isRestless || this.#isTravelling || this.#active.some(({ runsAlways }) => runsAlways);
  }

  /** Which formation is showing. On the way to the next, it changes half-way. */
  get index(): number {
    const { source, change } = this.#moment();
    return (source + Math.round(change)) % (this.#formations.length || 1);
  }

  /** The formations in sight. */
  get showing(): Formation[] {
    const { source, change } = this.#moment();
    return [...this.#formations, ...this.#formations].slice(source, source + (change ? 2 : 1));
  }

  /** The effects whose shaders the frame needs. */
  get linked(): ActiveEffect[] {
    const transition = this.flights.cast?.pairs && this.#transition;
    const isExtra =
      transition && !this.#active.some(({ definition }) => definition === transition.definition);
    return [...this.#active, ...(isExtra ? [transition] : [])].filter(
      ({ definition }) => definition.shader && !definition.isOff,
    );
  }

  /** `isInstant`: nobody would see a new effect fade in. */
  configure(settings: PlayerSettings, repertoire: Repertoire, isInstant: boolean): void {
    const { effects, transition } = repertoire;
    const hasChanged = settings !== this.#settings || !isSameList(effects, this.#repertoire.effects);
    this.#settings = settings;
    this.#repertoire = repertoire;
    if (transition && transition !== this.#transition?.definition)
      this.#transition = new ActiveEffect(transition);
    this.#transition?.configure(settings);
    if (hasChanged) {
      const added = effects.filter((effect) => !this.#active.some(({ definition }) => definition === effect));
      this.#active.push(...[...new Set(added)].map((effect) => new ActiveEffect(effect)));
      this.#active.sort((a, b) => a.definition.id - b.definition.id);
      for (const active of this.#active) {
        const isListed = effects.includes(active.definition);
        if (active.isListed && !isListed) this.#removed.push(active);
        active.isListed = isListed;
        active.configure(settings);
      }
      this.#dropThoseOver();
    }
    if (isInstant) for (const active of this.#active) if (active.isListed) active.skipFade();
  }

  /**
   * For a frame that is drawn while the clock stands: effects that have just left the list can't fade, so they go
   * at once. Returns whether the stored motion must go too.
   */
  dropUnlisted(): boolean {
    const removed = this.#removed.splice(0).filter(({ isListed }) => !isListed);
    if (!removed.length) return false;
    for (const active of removed) active.skipFade();
    this.#dropThoseOver();
    const mustForget =
      removed.some(({ definition }) => definition.kind === 'force') && !this.forces.holdsBlocks;
    if (mustForget) this.forces.reset();
    return mustForget;
  }

  reset(): void {
    for (const active of this.#active) active.rewind();
    this.#dropThoseOver();
    this.#tilt = new Tilt();
    this.orbit.reset();
    this.#spinTurns = 0;
    this.#fly(Infinity);
    this.forces.reset();
  }

  /**
   * `pointers` run from 0 to 1 across and down the box, whose size is in lengths. Returns where the simulation
   * acts, if it has work.
   */
  step(seconds: number, pointers: Map<unknown, Point>, box: Size): Disturbance | undefined {
    const { forces, flights } = this;
    const { tilt, spin, cameraZoom } = this.#settings;
    this.#removed = [];
    for (const active of this.#active) active.step(seconds);
    if (this.#active.some(({ isOver }) => isOver)) this.#dropThoseOver();
    this.#tilt.step(seconds, this.#repertoire.isStill ? 0 : tilt, [...pointers.values()][0]);
    if (this.#isTravelling) forces.stir();
    this.orbit.step(seconds);
    if (this.#isSpinning) this.#spinTurns = wrap(this.#spinTurns + (spin * seconds) / 360, 1);
    if (flights.progress === undefined) this.playback.step(seconds);
    else this.#fly(seconds);
    // Blocks would change their dice with their slots, so this waits until none has rolled them.
    if (flights.hasLanded && !forces.hasState && !this.#active.some(({ runsAlways }) => runsAlways))
      flights.settle();

    const read = this.#active.some(({ readsPointers }) => readsPointers) ? [...pointers] : [];
    const inLengths = ({ x, y }: Point): number[] =>
      [(x - 0.5) * box.width, (0.5 - y) * box.height].map((length) => length / cameraZoom);
    return forces.step(seconds, new Map(read.map(([id, point]) => [id, inLengths(point)])));
  }

  action(): Action {
    const { forces } = this;
    const cast = this.flights.cast!;
    const { source, change, progress, opener, isHome } = this.#moment();
    const { context } = forces;
    const { linked } = this;
    const reading = (input: 'heap' | 'field'): ActiveEffect | undefined =>
      linked.find(({ definition }) => definition.reads?.includes(input));
    const fieldSize = reading('field')?.ask(
      (effect, values) => effect.fieldSize?.(values) ?? DEFAULT_FIELD_SIZE,
    );
    const isStirred = this.#active.some(({ runsAlways, holdsBlocks }) => runsAlways || holdsBlocks);
    const { cameraPitch, cameraYaw, cameraZoom } = this.#settings;
    const [pitch, yaw] = [cameraPitch, cameraYaw].map(
      (degrees, axis) => radians(degrees) + this.orbit.angles[axis],
    );
    const isLevel = this.#tilt.isLevel && !pitch && !yaw && cameraZoom === 1;
    return {
      cast,
      here: source,
      next: (source + 1) % cast.formations.length,
      change,
      effects: linked.map((active) => {
        const [share, isOpening] = [progress.get(active.definition) ?? 0, opener === active.definition];
        const values = active.uniforms(share, isOpening, context);
        return { effect: active.definition, isRunning: share > 0 || isOpening, values };
      }),
      trails: forces.trails,
      hasState: forces.hasState,
      isLocal: isHome && isLevel && !isStirred && !cast.formations[source].samples,
      returnSeconds: forces.returnSeconds,
      chaos: forces.chaos,
      hasOwnEasing: this.#settings.easing === 'auto',
      pitch: pitch + this.#tilt.angles.pitch,
      yaw: yaw + this.#tilt.angles.yaw,
      magnification: cameraZoom,
      slab: Math.min(Math.hypot(pitch, yaw) / SLAB_ANGLE, 1),
      spin: this.#spinTurns * 2 * Math.PI,
      readsHeap: !!reading('heap'),
      field: fieldSize && (this.field ?? fieldSize),
    };
  }

  get #formations(): Formation[] {
    return this.flights.cast?.formations ?? [];
  }

  get #isSpinning(): boolean {
    return !!this.#settings.spin && !this.#repertoire.isStill && this.showing.some(({ samples }) => samples);
  }

  /** The places that the simulation takes for home are on the move. */
  get #isTravelling(): boolean {
    const isFlying = this.flights.progress !== undefined;
    return (
      this.playback.isRunning || isFlying || this.#isSpinning || this.#tilt.isTurning || this.orbit.isTurning
    );
  }

  #dropThoseOver(): void {
    this.#active = this.#active.filter(({ isOver }) => !isOver);
    this.forces.configure(this.#active.filter(({ definition }) => definition.kind === 'force'));
  }

  #moment(): Moment {
    const { playback, flights } = this;
    const { easing } = this.#settings;
    const moment = playback.timeline.at(playback.progress, easing, playback.hasWrapped);
    if (flights.progress === undefined)
      return { ...moment, source: flights.hasLanded ? 1 : moment.source % (this.#formations.length || 1) };
    const change = ease(easing, flights.progress);
    moment.progress.set(this.#transition!.definition, change);
    return { ...moment, source: 0, change, isHome: false };
  }

  #fly(seconds: number): void {
    const { playback } = this;
    if (!this.flights.step(seconds)) return;
    // A flight ends at home, so the timeline goes on from where it is whole.
    if (!playback.timeline.at(playback.progress).isHome) playback.seek(playback.timeline.intact[0]);
    this.forces.stir();
  }
}
