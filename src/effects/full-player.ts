import { type Framing, place } from '../core/camera.js';
import { type Point } from '../util/geometry.js';
import { type Cast, type Formation, soloCast } from '../core/formation.js';
import { wrap } from '../util/math.js';
import type { Disturbance, Shot } from '../core/scene.js';
import { featureBits } from '../core/uniforms.js';
import { ease } from './easing.js';
import { Fades } from './fades.js';
import { fallSeconds, heapOf, MAX_RESTITUTION } from './heap.js';
import type { Playback } from './playback.js';
import { DECAY_RETURNS, Player, type PlayerSettings } from './player.js';
import { TIMED_EFFECTS } from './settings.js';
import { Tilt } from './tilt.js';
import type { Moment } from './timeline.js';

const TILE_THICKNESS = 0.12;
/** Times the fall time: a block has slid to its place in the heap, to the eye and to the last bit. */
const [SEEN_SLIDE, WHOLE_SLIDE] = [2, 3.2];

/** Adds the timeline, the other live effects, the tilt, a model's turning, and flights between sources. */
export class FullPlayer extends Player {
  readonly #playback: Playback;
  #fades = new Fades();
  #tilt = new Tilt();
  #isStill = false;
  #spinTurns = 0;
  #gravitySeconds = 0;
  /** The picture's, in scene units. */
  #height = 1;
  /** A change of source in mid-air, and the one that follows it. */
  #flight?: { progress: number; rate: number; following?: Cast };
  /** A flight has ended, and the blocks are still in the slots that it used. */
  #hasLanded = false;

  constructor(predecessor: Player, playback: Playback) {
    super();
    Object.assign(this, predecessor);
    this.#playback = playback;
  }

  override get isRestless(): boolean {
    return super.isRestless || this.#fades.active.includes('flow');
  }

  override get isMoving(): boolean {
    return this.isRestless || this.#isTravelling || this.#fades.active.length > 0;
  }

  /** In a morph, it changes half-way. */
  override get index(): number {
    const { source, progress } = this.#moment();
    return (source + Math.round(progress.morph ?? 0)) % (super.showing.length || 1);
  }

  override get showing(): Formation[] {
    const { source, progress } = this.#moment();
    return [...super.showing, ...super.showing].slice(source, source + (progress.morph ? 2 : 1));
  }

  /** What a change of source would fly from. One that was waiting its turn is dropped. */
  takeOff(): Formation {
    if (this.#flight) this.#flight.following = undefined;
    return super.showing[this.#flight ? 1 : this.index];
  }

  /** Flies from a cast's first formation to its second. A flight under way ends first, within the same time. */
  fly(cast: Cast, seconds: number): void {
    const flight = this.#flight;
    if (flight) {
      flight.following = cast;
      flight.rate = (2 - flight.progress) / seconds;
    } else {
      this.show(cast);
      this.#flight = { progress: 0, rate: 1 / seconds };
    }
  }

  override configure(
    settings: PlayerSettings,
    effects: string[],
    isStill: boolean,
    isInstant: boolean,
  ): void {
    this.#isStill = isStill;
    this.#fades.configure(effects, isInstant);
    if (!effects.includes('gravity')) this.#gravitySeconds = 0;
    super.configure(settings, effects, isStill, isInstant);
  }

  override show(cast?: Cast): void {
    this.#flight = undefined;
    this.#hasLanded = false;
    super.show(cast);
  }

  override reset(): void {
    this.#fades = new Fades();
    this.#fades.configure(this.effects, true);
    this.#tilt = new Tilt();
    this.#spinTurns = this.#gravitySeconds = 0;
    while (this.#flight) this.#fly(1);
    super.reset();
  }

  override step(seconds: number, pointers: Map<unknown, Point>, framing: Framing): Disturbance | undefined {
    const { settings } = this;
    if (this.#fades.active.includes('flow')) this.wake();
    this.#fades.step(seconds, settings);
    this.#tilt.step(seconds, this.#isStill ? 0 : settings.tilt, [...pointers.values()][0]);
    if (this.#isTravelling) this.stir();
    if (this.#isSpinning) this.#spinTurns = wrap(this.#spinTurns + (settings.spin * seconds) / 360, 1);
    if (this.#flight) this.#fly(seconds * this.#flight.rate);
    else this.#playback.step(seconds);
    // Blocks would change their dice with their slots, so this waits until none has rolled them.
    if (this.#hasLanded && !this.hasState && !this.#fades.active.includes('spray'))
      this.show(soloCast(this.showing[0]));

    const disturbance = super.step(seconds, pointers, framing);
    if (this.#hasGravity) this.#gravitySeconds += seconds;
    // A pointer that was left on the heap would toss it for ever.
    if (this.#hasGravity && this.stillSeconds > settings.magnetReturn) this.trails = [];
    return disturbance;
  }

  override shoot(framing: Framing, usesFastPaths: boolean): Shot {
    const { settings, uniforms } = this;
    const { formations, pairs } = this.cast!;
    const { source, progress, opener, isHome } = this.#moment();
    const shot = super.shoot(framing, usesFastPaths, source, (source + 1) % formations.length);
    const { active } = this.#fades;
    const formation = formations[source];
    this.#height = place(formation, framing).reach[1] * 2;

    for (const effect of TIMED_EFFECTS) {
      uniforms.set({ [`${effect}Progress`]: progress[effect] ?? 0, [`${effect}Opening`]: opener === effect });
    }
    uniforms.set(this.#fades.uniforms);
    uniforms.set({
      view: this.#tilt.view,
      spin: this.#spinTurns * 2 * Math.PI,
      thickness: settings.shape === 'tile' ? TILE_THICKNESS : 1,
      ownEasing: settings.easing === 'auto',
      flowReturnTime: settings.flowReturn,
      gravityClock: Math.min(this.#gravitySeconds, settings.gravityStagger + 1),
      gravityRestitution: Math.min(settings.restitution, MAX_RESTITUTION),
      gravitySleepThreshold: settings.sleepThreshold,
      gravityHeapHeight: settings.heapHeight === 'auto' ? this.#height / 4 : settings.heapHeight,
      collapseSeconds: fallSeconds(settings, this.#height, SEEN_SLIDE),
    });

    const hasModel = formations.some(({ samples }) => samples);
    const names = [
      ...active,
      pairs && 'paired',
      pairs && 'morph',
      hasModel && 'model',
      settings.shape === 'sphere' && 'sphere',
    ];
    const isUndisturbed =
      isHome && this.#tilt.isLevel && !active.length && !this.#hasGravity && !formation.samples;
    return {
      ...shot,
      features: shot.features | featureBits(names),
      isHome: shot.isHome && isUndisturbed,
      // Slots that several sources share don't lie in tiles of the picture.
      isFlat: shot.isFlat && isUndisturbed && !(pairs && shot.hasState),
      heap: this.#hasGravity || this.effects.includes('collapse') ? heapOf(formation) : undefined,
      field: active.includes('flow') ? (this.field ?? settings.flowResolution) : undefined,
    };
  }

  protected override get hasState(): boolean {
    return super.hasState || this.#hasGravity;
  }

  protected override get calmSeconds(): number {
    const { settings } = this;
    const flowing = this.#fades.active.includes('flow') ? DECAY_RETURNS * settings.flowReturn : 0;
    if (!this.#hasGravity) return Math.max(super.calmSeconds, flowing);
    const toss = this.effects.includes('magnet')
      ? 2 * settings.magnetRadius * Math.abs(settings.magnetStrength)
      : 0;
    return fallSeconds(settings, this.#height + toss, WHOLE_SLIDE) + (toss && settings.magnetReturn);
  }

  get #hasGravity(): boolean {
    return this.effects.includes('gravity');
  }

  get #isSpinning(): boolean {
    return !!this.settings.spin && !this.#isStill && this.showing.some(({ samples }) => samples);
  }

  /** The places that the simulation takes for home are on the move. */
  get #isTravelling(): boolean {
    return this.#playback.isRunning || !!this.#flight || this.#isSpinning || this.#tilt.isTurning;
  }

  #moment(): Moment {
    const playback = this.#playback;
    const { easing } = this.settings;
    const moment = playback.timeline.at(playback.progress, easing, playback.hasWrapped);
    if (!this.#flight)
      return { ...moment, source: this.#hasLanded ? 1 : moment.source % (super.showing.length || 1) };
    const progress = { ...moment.progress, morph: ease(easing, this.#flight.progress) };
    return { ...moment, source: 0, progress, isHome: false };
  }

  #fly(stride: number): void {
    const { following, rate } = this.#flight!;
    const progress = (this.#flight!.progress += stride);
    if (progress < 1 - 1e-9) return;
    // A flight ends at home, so the timeline goes on from where it is whole.
    const playback = this.#playback;
    if (!playback.timeline.at(playback.progress).isHome) playback.seek(playback.timeline.intact[0]);
    this.show(following ?? this.cast);
    this.#hasLanded = !following;
    if (!following) return;
    this.#flight = { progress: 0, rate };
    this.#fly(Math.max(progress - 1, 0));
  }
}
