import { clamp } from '../util/math.js';

/** How fast a flung view slows down, and the speed in radians a second at which it stops. */
const FRICTION = 4;
const STOP_SPEED = 0.01;
/** A picture has no back worth seeing, and nothing is turned upside down. */
const MAX_ANGLE = 1.3;

/** How far the visitor has turned the view: pitch, then yaw, in radians. */
export class Orbit {
  angles = [0, 0];
  /** It may go all the way round, as a model may. */
  isFree = false;
  #speeds = [0, 0];

  get isTurning(): boolean {
    return this.#speeds.some(Boolean);
  }

  turn(by: number[]): void {
    this.angles = this.angles.map((angle, axis) =>
      axis && this.isFree ? angle + by[axis] : clamp(angle + by[axis], -MAX_ANGLE, MAX_ANGLE),
    );
  }

  /** Lets it run on, from these speeds. */
  fling(speeds: number[]): void {
    this.#speeds = speeds;
  }

  step(seconds: number): void {
    const decay = Math.exp(-FRICTION * seconds);
    this.turn(this.#speeds.map((speed) => (speed * (1 - decay)) / FRICTION));
    this.#speeds = this.#speeds.map((speed) => (Math.abs(speed * decay) < STOP_SPEED ? 0 : speed * decay));
  }

  reset(): void {
    [this.angles, this.#speeds] = [
      [0, 0],
      [0, 0],
    ];
  }
}
