import { type Framing, place, type Placement, type Point, Tilt } from '../core/camera.js';
import { type Cast, type Formation, soloCast } from '../core/formation.js';
import { wrap } from '../core/math.js';
import type { Disturbance, Field, Shot } from '../core/scene.js';
import { featureBits, Uniforms } from '../core/uniforms.js';
import { ease, type Easing } from './easing.js';
import { heapOf } from './heap.js';
import { LiveEffects } from './live.js';
import type { Playback } from './playback.js';
import { type EffectSettings, TIMED_EFFECTS } from './settings.js';
import type { Moment } from './timeline.js';

const TILE_THICKNESS = 0.12;
const NO_KEY = [0, 0, 0, -1];
/** The shaders have room for this many seeds. */
const SEEDS = 2 ** 22;

export interface PlayerSettings extends EffectSettings {
  easing: Easing;
  shape: string;
  gap: number;
  depth: number;
  tilt: number;
  spin: number;
  seed: number;
}

/** All of an element's motion: it keeps the clocks, and says what the next frame shows. It holds nothing of the GPU. */
export class Player {
  readonly uniforms = new Uniforms();
  readonly live = new LiveEffects();
  readonly playback: Playback;
  cast?: Cast;
  shape?: Float32Array;
  field?: Field;
  offsets?: Float32Array;
  offsetsVersion = 0;
  #settings!: PlayerSettings;
  #timed: string[] = [];
  #isStill = false;
  #tilt = new Tilt();
  #spinTurns = 0;
  /** A change of source in mid-air, and the one that follows it. */
  #flight?: { progress: number; rate: number; then?: Cast };
  /** A flight has ended, and the blocks are still in the slots that it used. */
  #hasLanded = false;

  constructor(playback: Playback) {
    this.playback = playback;
  }

  get isMoving(): boolean {
    return this.#isTravelling || this.live.isMoving || this.#tilt.isTurning;
  }

  /** Which formation is showing. In a morph, that changes half-way. */
  get index(): number {
    const { source, progress } = this.#moment();
    return (source + Math.round(progress.morph ?? 0)) % (this.cast?.formations.length ?? 1);
  }

  /** The formations in sight: two during a morph. */
  get showing(): Formation[] {
    const { source, progress } = this.#moment();
    const formations = this.cast?.formations ?? [];
    return [...formations, ...formations].slice(source, source + (progress.morph ? 2 : 1));
  }

  /** What a change of source would fly from. */
  get destination(): Formation | undefined {
    return this.cast?.formations[this.#flight ? 1 : this.index];
  }

  configure(settings: PlayerSettings, effects: string[], isStill: boolean, isInstant: boolean): void {
    const isTimed = (effect: string): boolean => (TIMED_EFFECTS as readonly string[]).includes(effect);
    if (settings !== this.#settings) this.uniforms.set(settings);
    this.#settings = settings;
    this.#timed = effects.filter(isTimed);
    const becomesStill = isStill && !this.#isStill;
    this.#isStill = isStill;
    this.live.configure(settings, isStill ? [] : effects.filter((effect) => !isTimed(effect)), isInstant);
    if (becomesStill) this.reset();
  }

  show(cast?: Cast): void {
    this.cast = cast;
    this.#flight = undefined;
    this.#hasLanded = false;
    this.live.stir();
  }

  /** Flies from a cast's first formation to its second. A flight under way ends first, within the same time. */
  fly(cast: Cast, seconds: number): void {
    const flight = this.#flight;
    if (flight) {
      flight.then = cast;
      flight.rate = (2 - flight.progress) / seconds;
    } else {
      this.show(cast);
      this.#flight = { progress: 0, rate: 1 / seconds };
    }
  }

  /** A newer source is on its way, so the one that waited is not needed. */
  cancelNextFlight(): void {
    if (this.#flight) this.#flight.then = undefined;
  }

  reset(): void {
    this.live.reset();
    this.#tilt = new Tilt();
    this.#spinTurns = 0;
    while (this.#flight) this.#fly(1);
  }

  /** `pointers` run from 0 to 1 across and down the box. Returns where the simulation acts, if it has work. */
  step(seconds: number, pointers: Map<unknown, Point>, framing: Framing): Disturbance | undefined {
    const { live } = this;
    const { tilt, spin, magnetRadius } = this.#settings;
    const { reach, cell } = this.#place(framing)[0];
    const [wide, tall] = [framing.width / framing.zoom, framing.height / framing.zoom];
    const { isRestless } = live;
    live.step(
      seconds,
      new Map([...pointers].map(([id, { x, y }]) => [id, { x: (x - 0.5) * wide, y: (0.5 - y) * tall }])),
    );
    this.#tilt.step(seconds, this.#isStill ? 0 : tilt, [...pointers.values()][0]);
    if (this.#isTravelling || this.#tilt.isTurning) live.stir();
    if (this.#isSpinning) this.#spinTurns = wrap(this.#spinTurns + (spin * seconds) / 360, 1);
    if (this.#flight) this.#fly(seconds * this.#flight.rate);
    else this.playback.step(seconds);
    // Blocks would change their dice with their slots, so this waits until none has rolled them.
    if (this.#hasLanded && !live.hasState && !live.features.includes('spray')) {
      this.show(soloCast(this.cast!.formations[1]));
    }

    if (!live.hasState || !(isRestless || live.isRestless)) return;
    const inCells = (value: number, at: number): number =>
      at % 2 ? (reach[1] - value) / cell[1] : (reach[0] + value) / cell[0];
    return {
      stretches: live.trails.map((trail) => trail.map(inCells)),
      radiusCells: magnetRadius / Math.min(cell[0], cell[1]) + 1,
      calmSeconds: live.calmSeconds,
    };
  }

  /** Writes the uniforms, and gives the rest of what the frame shows. `isHome`: it is just the picture. */
  shoot(framing: Framing, usesFastPaths: boolean): Shot & { isHome: boolean } {
    const { live, shape } = this;
    const settings = this.#settings;
    const cast = this.cast!;
    const { source: here, progress, opener, isHome } = this.#moment();
    const next = (here + 1) % cast.formations.length;
    const formation = cast.formations[here];
    const placements = this.#place(framing);
    const offsets =
      this.offsets?.length === formation.columns * formation.rows * 3 ? this.offsets : undefined;
    const isTile = settings.shape === 'tile';
    const isSolid = !!(settings.gap || settings.depth || shape);
    const isLevel = this.#tilt.isLevel;
    const { width, height, bleed, zoom } = framing;

    this.uniforms.set(live.uniforms);
    this.uniforms.set({
      view: this.#tilt.view,
      canvas: [width + 2 * bleed, height + 2 * bleed],
      box: [width, height],
      zoom,
      seed: wrap(Math.trunc(settings.seed) + Math.round((settings.seed % 1) * SEEDS), SEEDS),
      spin: this.#spinTurns * 2 * Math.PI,
      solidity: isSolid,
      thickness: isTile ? TILE_THICKNESS : 1,
      ownEasing: settings.easing === 'auto',
    });
    for (const effect of TIMED_EFFECTS) {
      this.uniforms.set({
        [`${effect}Progress`]: progress[effect] ?? 0,
        [`${effect}Opening`]: opener === effect,
      });
    }
    [here, next].forEach((index, at) => {
      const { columns, rows, live: colors } = cast.formations[index];
      const { reach, cell, modelScale } = placements[at];
      // The members of `Source`, in their order.
      const source = [columns, rows, ...reach, ...cell, modelScale, ...(colors?.key ?? NO_KEY)];
      this.uniforms.set({ [`${at ? 'next' : 'here'}Grid`]: source });
    });

    const names = [
      ...this.#timed,
      ...live.features,
      ...(cast.pairs ? ['paired', 'morph'] : []),
      cast.formations.some(({ samples }) => samples) && 'model',
      offsets && 'offsets',
      settings.shape === 'sphere' && 'sphere',
    ];
    const isUndisturbed =
      isHome && isLevel && !live.isDeforming && !live.isEverywhere && !offsets && !formation.samples;
    const blockPixels = Math.max(...placements.flatMap(({ cell }) => cell)) * zoom;
    return {
      cast,
      here,
      next,
      features: featureBits(names),
      framing,
      blockPixels,
      longestPixels: blockPixels + settings.depth * zoom,
      isHome: isUndisturbed && !live.hasState,
      // Slots that several sources share don't lie in tiles of the picture.
      isFlat: isUndisturbed && !isSolid && !(cast.pairs && live.hasState),
      hasState: live.hasState,
      usesFastPaths,
      heap: names.includes('gravity') || names.includes('collapse') ? heapOf(formation) : undefined,
      shape,
      offsets,
      offsetsVersion: this.offsetsVersion,
      field: names.includes('flow') ? (this.field ?? settings.flowResolution) : undefined,
    };
  }

  get #isSpinning(): boolean {
    return !!this.#settings.spin && !this.#isStill && this.showing.some(({ samples }) => samples);
  }

  /** The places that live effects take for home are on the move. */
  get #isTravelling(): boolean {
    return this.playback.isRunning || !!this.#flight || this.#isSpinning;
  }

  #moment(): Moment {
    const { playback } = this;
    const { easing } = this.#settings;
    const moment = playback.timeline.at(playback.progress, easing, playback.hasWrapped);
    if (!this.#flight)
      return { ...moment, source: this.#hasLanded ? 1 : moment.source % (this.cast?.formations.length ?? 1) };
    return {
      ...moment,
      source: 0,
      progress: { ...moment.progress, morph: ease(easing, this.#flight.progress) },
      isHome: false,
    };
  }

  /** Where the formation that blocks are on lies, and the next. */
  #place(framing: Framing): Placement[] {
    const { formations } = this.cast!;
    const { source } = this.#moment();
    const placements = [source, source + 1].map((index) =>
      place(formations[index % formations.length], framing),
    );
    this.live.height = placements[0].reach[1] * 2;
    return placements;
  }

  #fly(stride: number): void {
    const flight = this.#flight!;
    flight.progress += stride;
    if (flight.progress < 1 - 1e-9) return;
    // A flight ends at home, so the timeline goes on from where it is whole.
    const { playback } = this;
    if (!playback.timeline.at(playback.progress).isHome) playback.seek(playback.timeline.intact[0]);
    this.show(flight.then ?? this.cast);
    this.#hasLanded = !flight.then;
    if (!flight.then) return;
    this.#flight = { progress: 0, rate: flight.rate };
    this.#fly(Math.max(flight.progress - 1, 0));
  }
}
