import type { Formation } from '../core/formation.js';
import type { Pairing } from '../core/pairing.js';
import type { Action, Disturbance, Field } from '../core/shot.js';
import { SWEEPS } from '../effects/effect.js';
import { type Definition, isTimed } from '../effects/registry.js';
import type { Point, Size } from '../util/geometry.js';
import { isSameList, radians, wrap } from '../util/math.js';
import { memo } from '../util/memo.js';
import { ActiveEffect } from './active-effect.js';
import { ease, type Easing } from './easing.js';
import { Flights } from './flights.js';
import { Forces } from './forces.js';
import { Orbit } from './orbit.js';
import type { Playback } from './playback.js';
import { EMPTY_REEL, endsOf, type Leg, legFrom, type Reel } from './reel.js';
import { Tilt } from './tilt.js';
import type { Moment, Timeline } from './timeline.js';

const DEFAULT_FIELD_SIZE = 16;
/** By this turn of the camera, in radians, the flat picture has become a slab. */
const SLAB_ANGLE = 0.15;
const AT_HOME: Moment = { source: 0, change: 0, progress: new Map(), isHome: true };
const CENTRE = { x: 0.5, y: 0.5 };

/** Where the blocks are, and what the timed effects are doing to them. */
type Stage = Leg & Moment;

/** The element's settings, which also hold those of its effects. */
export interface PlayerSettings {
  easing: Easing;
  duration: number | number[];
  sweep: (typeof SWEEPS)[number];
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
  readonly flights: Flights;
  readonly orbit = new Orbit();
  readonly playback: Playback;
  /** The page's own field, in place of one that an effect would fill. */
  field?: Field;
  reel: Reel = EMPTY_REEL;
  /** The box, in lengths. */
  box: Size = { width: 1, height: 1 };
  #settings!: PlayerSettings;
  #repertoire: Repertoire = { effects: [], isStill: false };
  /** Those that are listed, and those that are fading out. */
  #active: ActiveEffect[] = [];
  /** The effect of the flight under way. */
  #flying?: ActiveEffect;
  /** The timeline's last stage that had its sources. It stands while they are missing, and during a flight. */
  #held?: Stage;
  /** The moment and the reel that it was last brought up to date with. */
  #heldFor: unknown[] = [];
  /** Where timed effects start from, from 0 to 1 across and down the box. */
  #origin: Point = CENTRE;
  #tilt = new Tilt();
  #spinTurns = 0;
  /** The effects that have left the list since the last step. */
  #removed: ActiveEffect[] = [];
  readonly #momentAt = memo((timeline: Timeline, ...at: Parameters<Timeline['at']>) => timeline.at(...at));

  constructor(playback: Playback, flights: Flights) {
    this.playback = playback;
    this.flights = flights;
  }

  get isMoving(): boolean {
    return this.forces.isRestless || this.#isTravelling || this.#active.some(({ isStirring }) => isStirring);
  }

  /** The formations in sight. */
  get showing(): Formation[] {
    const stage = this.#stage();
    return stage ? endsOf(stage).slice(0, stage.change ? 2 : 1) : [];
  }

  /** The formation that most blocks are on. */
  get formation(): Formation | undefined {
    const stage = this.#stage();
    return stage && endsOf(stage)[Math.round(stage.change)];
  }

  /** The timeline has come to a source that is not there yet. */
  get isStarved(): boolean {
    return !this.#legOf(this.moment);
  }

  /** A departure has blocks away from home. */
  get isScattered(): boolean {
    const { progress = [], opener } = this.#stage() ?? {};
    return !!opener || [...progress].some(([{ kind }, share]) => kind !== 'changing' && share);
  }

  get moment(): Moment {
    const { timeline, progress, hasWrapped } = this.playback;
    return this.#momentAt(timeline, progress, this.#settings.easing, hasWrapped);
  }

  /** The effect that flies blocks to another source. A show that has no `transition` uses its own. */
  get transition(): Definition | undefined {
    const { transition, isStill } = this.#repertoire;
    return transition ?? (isStill || this.playback.timeline.sources < 2 ? undefined : this.#changer);
  }

  /** How the timeline's sources share their blocks. */
  get pairing(): Pairing | undefined {
    return this.#changer?.pairing;
  }

  /** The first `duration`; or in a show, that of its step to the next source. */
  get flightSeconds(): number {
    const durations = [this.#settings.duration].flat();
    const step =
      this.playback.timeline.sources > 1
        ? this.#repertoire.effects.filter(isTimed).indexOf(this.#changer!)
        : 0;
    return Math.max(durations[Math.max(step, 0) % durations.length], 1e-6);
  }

  /** The effects whose shaders the frame needs. */
  get linked(): ActiveEffect[] {
    const { effect } = this.flights;
    const isExtra = effect && !this.#active.some(({ definition }) => definition === effect);
    if (isExtra && effect !== this.#flying?.definition) {
      this.#flying = new ActiveEffect(effect);
      this.#flying.configure(this.#settings);
    }
    return [...this.#active, ...(isExtra ? [this.#flying!] : [])].filter(
      ({ definition }) => definition.shader && !definition.isOff,
    );
  }

  /** Shows a reel at once, and ends any flight. */
  show(reel = EMPTY_REEL): void {
    this.reel = reel;
    this.#held = undefined;
    this.#heldFor = [];
    this.flights.clear();
  }

  /** Keeps the blocks as they are, for a flight to start from. */
  takeOff(): void {
    const stage = this.#stage();
    if (!stage) return;
    const { mapping, here, next, changer } = stage;
    this.flights.takeOff(
      { mapping, here, next },
      changer?.position ?? 0,
      changer?.effect,
      this.flightSeconds,
    );
  }

  /** Says where the next timed step starts from. Blocks that are away keep their origin, or they would jump. */
  startFrom(point = CENTRE): void {
    if (this.#stage()?.isHome ?? true) this.#origin = point;
  }

  press(point: Point, strength: number): void {
    const [x, y] = this.#inLengths(point);
    for (const active of this.#active) active.press({ x, y, strength, seconds: 0 });
  }

  /** Undoes what pointers have done. Returns whether the stored motion must go too. */
  release(): boolean {
    for (const active of this.#active) active.presses = [];
    const mustForget = !this.forces.holdsBlocks && this.#active.some(({ readsPointers }) => readsPointers);
    if (mustForget) this.forces.reset();
    return mustForget;
  }

  /** Ends a flight at once. */
  land(): void {
    this.#fly(Infinity);
  }

  /** `isInstant`: nobody would see a new effect fade in. */
  configure(settings: PlayerSettings, repertoire: Repertoire, isInstant: boolean): void {
    const { effects } = repertoire;
    const hasChanged = settings !== this.#settings || !isSameList(effects, this.#repertoire.effects);
    this.#settings = settings;
    this.#repertoire = repertoire;
    this.#flying?.configure(settings);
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
    this.land();
    this.#origin = CENTRE;
    this.forces.reset();
  }

  /**
   * `pointers` run from 0 to 1 across and down the box. Returns where the simulation
   * acts, if it has work.
   */
  step(seconds: number, pointers: Map<unknown, Point>, waitsForSlides: boolean): Disturbance | undefined {
    const { forces, flights } = this;
    const { tilt, spin } = this.#settings;
    const { context } = forces;
    this.#removed = [];
    for (const active of this.#active) active.step(seconds, context);
    if (this.#active.some(({ isOver }) => isOver)) this.#dropThoseOver();
    this.#tilt.step(seconds, this.#repertoire.isStill ? 0 : tilt, [...pointers.values()][0]);
    if (this.#isTravelling) forces.stir();
    this.orbit.step(seconds);
    if (this.#isSpinning) this.#spinTurns = wrap(this.#spinTurns + (spin * seconds) / 360, 1);
    if (flights.leg && !flights.hasLanded) this.#fly(seconds);
    else if (!(waitsForSlides && this.isStarved)) this.playback.step(seconds);
    // Blocks would change their dice with their slots, so this waits until none has rolled them.
    const isStirred = forces.hasState || this.#active.some(({ isStirring }) => isStirring);
    if (flights.hasLanded && (!isStirred || this.#changer)) flights.clear();

    const read = this.#active.some(({ readsPointers }) => readsPointers) ? [...pointers] : [];
    return forces.step(seconds, new Map(read.map(([id, point]) => [id, this.#inLengths(point)])));
  }

  action(): Action {
    const { forces } = this;
    const { mapping, here, next, change, progress, opener, isHome } = this.#stage()!;
    const [originX, originY] = this.#inLengths(this.#origin);
    const sweep = SWEEPS.indexOf(this.#settings.sweep);
    const { context } = forces;
    const { linked } = this;
    const reading = (input: 'heap' | 'field'): ActiveEffect | undefined =>
      linked.find(({ definition }) => definition.reads?.includes(input));
    const fieldSize = reading('field')?.ask(
      (effect, values) => effect.fieldSize?.(values) ?? DEFAULT_FIELD_SIZE,
    );
    const isStirred = this.#active.some(({ isStirring, holdsBlocks }) => isStirring || holdsBlocks);
    const { cameraPitch, cameraYaw, cameraZoom } = this.#settings;
    const [pitch, yaw] = [cameraPitch, cameraYaw].map(
      (degrees, axis) => radians(degrees) + this.orbit.angles[axis],
    );
    const isLevel = this.#tilt.isLevel && !pitch && !yaw && cameraZoom === 1;
    return {
      mapping,
      here,
      next,
      change,
      effects: linked.map((active) => {
        const [share, isOpening] = [progress.get(active.definition) ?? 0, opener === active.definition];
        const values = active.uniforms(
          { progress: share, opening: isOpening, sweep, originX, originY },
          context,
        );
        return { effect: active.definition, isRunning: share > 0 || isOpening, values };
      }),
      trails: forces.trails,
      hasState: forces.hasState,
      isLocal: isHome && isLevel && !isStirred && !mapping.formations[here].samples,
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

  get #changer(): Definition | undefined {
    return this.#repertoire.effects.find(({ kind }) => kind === 'changing');
  }

  get #isSpinning(): boolean {
    return !!this.#settings.spin && !this.#repertoire.isStill && this.showing.some(({ samples }) => samples);
  }

  /** The places that the simulation takes for home are on the move. */
  get #isTravelling(): boolean {
    const { isFlying } = this.flights;
    return (
      this.playback.isRunning || isFlying || this.#isSpinning || this.#tilt.isTurning || this.orbit.isTurning
    );
  }

  #dropThoseOver(): void {
    this.#active = this.#active.filter(({ isOver }) => !isOver);
    this.forces.configure(this.#active.filter(({ definition }) => definition.kind === 'force'));
  }

  #inLengths({ x, y }: Point): number[] {
    const { width, height } = this.box;
    return [(x - 0.5) * width, (0.5 - y) * height].map((length) => length / this.#settings.cameraZoom);
  }

  #legOf({ source, change }: Moment): Leg | undefined {
    const isCurrent = this.reel.formations.length === this.playback.timeline.sources;
    const leg = isCurrent ? legFrom(this.reel, source, change > 0) : undefined;
    // Blocks that are on their way keep their slots, even if the reel has been mapping again.
    const held = this.#held;
    const isSameWay = leg && change && held?.change && isSameList(endsOf(held), endsOf(leg));
    return isSameWay ? { mapping: held.mapping, here: held.here, next: held.next } : leg;
  }

  #stage(): Stage | undefined {
    if (!this.reel.mappings.length) return;
    const { leg, effect, position, hasLanded } = this.flights;
    const { moment } = this;
    if (!leg) {
      const own = !isSameList([moment, this.reel], this.#heldFor) && this.#legOf(moment);
      if (own) this.#held = { ...moment, ...own };
      this.#heldFor = [moment, this.reel];
      return (this.#held ??= { ...AT_HOME, mapping: this.reel.mappings[0], here: 0, next: 0 });
    }
    // A show has been moved to the slide that is flown to.
    const { progress: all, opener } = (this.#changer && !hasLanded && this.#held) || moment;
    const progress = new Map([...all].filter(([{ kind }]) => kind !== 'changing'));
    const change = ease(this.#settings.easing, position) % 1;
    if (change) progress.set(effect!, change);
    const ends = position === 1 && { here: leg.next, next: leg.here };
    const isHome = !opener && ![...progress.values()].some(Boolean);
    return { ...leg, ...ends, source: 0, change, progress, opener, isHome };
  }

  #fly(seconds: number): void {
    const { playback } = this;
    if (!this.flights.step(seconds)) return;
    // A flight ends at home, so the timeline goes on from where it is whole.
    if (!this.moment.isHome) playback.seek(playback.timeline.positionOf(this.moment.source));
    this.#held &&= { ...this.#held, progress: new Map(), opener: undefined };
    this.#heldFor = [];
    this.forces.stir();
  }
}
