// One fall, from the moment that the blocks let go. It feeds the solver, and knows when all has come to rest.
import type { Backend, Texture } from '../core/backend.js';
import type { SimulationInputs } from '../core/simulation.js';
import { contentSizeOf } from '../page/box.js';
import { warn } from '../util/failure.js';
import { type Bodies, bodiesOf } from './bodies.js';
import { GONE, TOP_SPEED } from './constants.js';
import { Obstacles } from './obstacles.js';
import type { OpenPasses } from './passes.js';
import { Plough } from './plough.js';
import type { Scene } from './scene.js';
import { Solver, type Summary } from './solver.js';

/** Bodies near an obstacle that has moved stay awake for this long, so that they find out whether they still lie on it. */
const WAKE_SECONDS = 0.25;
/** The GPU is asked this often whether anything still moves. */
const SUMMARY_SECONDS = 0.2;
/** Of a longer stretch of time only this much is simulated, as every heap is at rest by then. */
const LONGEST_SECONDS = 12;
/** The obstacles are brought up to date at least this often. */
const SLICE_SECONDS = 0.25;

export interface ToppleSettings {
  effect: string;
  gravityStrength: number;
  restitution: number;
  toppleFriction: number;
  toppleOnto: string;
  magnetRadius: number;
  magnetStrength: number;
}

export class Fall {
  isMoving = true;
  readonly #bodies: Bodies;
  readonly #solver: Solver;
  readonly #obstacles: Obstacles;
  readonly #plough = new Plough();
  /** Time that has passed, but is too short for a step. */
  #owedSteps = 0;
  #woken = [0, 0, 0, 0];
  /** A summary from before this step can't tell that all is at rest. */
  #disturbedUntil = 0;
  #summary: Summary & { clock: number };
  #isSummarizing = false;
  #posedFor = '';
  #isDestroyed = false;

  constructor(
    backend: Backend,
    openPasses: OpenPasses,
    host: Element,
    wake: () => void,
    { shot, settings }: SimulationInputs,
  ) {
    const { framing } = shot;
    const box = host.shadowRoot!.querySelector('.box')!;
    const windowLengths = (innerWidth / contentSizeOf(box).width) * (framing.width / framing.zoom) || 1;
    this.#bodies = bodiesOf(shot, (settings as ToppleSettings).gravityStrength, Math.min(windowLengths, 100));
    const onOutOfMemory = (): void => warn('The GPU has no memory for the bodies of "topple". Lower "grid".');
    this.#solver = new Solver(backend, openPasses, this.#bodies, onOutOfMemory);
    this.#obstacles = new Obstacles(host, box, (settings as ToppleSettings).toppleOnto.trim(), wake);
    const reach = 1 / this.#bodies.side;
    this.#summary = { isAwake: true, left: -reach, right: reach, bottom: -reach / 2, clock: 0 };
  }

  get poses(): Texture {
    return this.#solver.poses;
  }

  get bytes(): number {
    return this.#solver.bytes;
  }

  step(seconds: number, inputs: SimulationInputs, peak: number): void {
    const [solver, { stepSeconds }] = [this.#solver, this.#bodies];
    let left = Math.min(seconds, LONGEST_SECONDS);
    do {
      const slice = Math.min(left, SLICE_SECONDS);
      const scene = this.#sceneFor(slice, inputs, peak);
      this.#owedSteps = this.isMoving ? this.#owedSteps + slice / stepSeconds : 0;
      const steps = Math.floor(this.#owedSteps + 1e-6);
      const drawn = `${scene.eye} ${peak}`;
      this.#owedSteps -= steps;
      if (steps || drawn !== this.#posedFor) solver.run(steps, scene);
      this.#posedFor = drawn;
      left -= slice;
    } while (left > 1e-9);
    if (!this.#isSummarizing && (solver.clock - this.#summary.clock) * stepSeconds >= SUMMARY_SECONDS)
      this.#summarize();
  }

  destroy(): void {
    this.#isDestroyed = true;
    this.#obstacles.stop();
    this.#solver.destroy();
  }

  #sceneFor(seconds: number, { shot, settings: given, pointers }: SimulationInputs, peak: number): Scene {
    const settings = given as ToppleSettings;
    const [{ side, stepSeconds }, { clock }, { framing, action }] = [this.#bodies, this.#solver, shot];
    const sidesAPixel = 1 / (framing.zoom * action.magnification * side);
    const size = { width: framing.width * sidesAPixel, height: framing.height * sidesAPixel };
    // No body can have come farther than this since the last summary.
    const travel = (clock - this.#summary.clock + seconds / stepSeconds) * TOP_SPEED + 3;
    const { left, right, bottom } = this.#summary;
    const obstacles = this.#obstacles;
    obstacles.reach(size, bottom - travel);
    const [distances, change] = [obstacles.takeDistances(), obstacles.takeChange()];
    if (distances) this.#solver.setDistances(distances);
    if (change) this.#wakeWithin(change);
    const plough = this.#plough.follow(seconds, pointers, settings, size, side);
    const reach = travel + plough.pointerRadius;
    const isNear = ([x, y, lastX, lastY]: number[]): boolean =>
      Math.max(x, lastX) > left - reach &&
      Math.min(x, lastX) < right + reach &&
      Math.max(y, lastY) > bottom - reach;
    if (plough.pointers.some(isNear)) this.#disturb(clock + seconds / stepSeconds);
    return {
      gravity: settings.gravityStrength / side,
      friction: settings.toppleFriction,
      restitution: settings.restitution,
      walls: obstacles.hasAny ? undefined : [size.width / 2 + 0.01, size.height / 2 + 0.01],
      bottom: obstacles.bottom,
      obstacles: obstacles.list,
      ...plough,
      woken: this.#woken,
      eye: framing.eye,
      peak,
    };
  }

  #wakeWithin([left, right, bottom]: number[]): void {
    const { clock } = this.#solver;
    const still = clock < this.#woken[3] ? this.#woken : [GONE, -GONE, GONE];
    const until = clock + WAKE_SECONDS / this.#bodies.stepSeconds;
    this.#woken = [Math.min(left, still[0]), Math.max(right, still[1]), Math.min(bottom, still[2]), until];
    this.#disturb(until);
  }

  #disturb(untilStep: number): void {
    this.isMoving = true;
    this.#disturbedUntil = Math.max(this.#disturbedUntil, untilStep);
  }

  async #summarize(): Promise<void> {
    const { clock } = this.#solver;
    this.#isSummarizing = true;
    const summary = await this.#solver.summarize();
    this.#isSummarizing = false;
    if (!summary || this.#isDestroyed) return;
    this.#summary = { ...summary, clock };
    if (!summary.isAwake && clock > this.#disturbedUntil + 1) this.isMoving = false;
  }
}
