import type { Point } from '../util/geometry.js';
import { clamp, radians } from '../util/math.js';

const TILT_RATE = 6;

/** Turns the view toward the pointer, and back. */
export class Tilt {
  isTurning = false;
  #angles = [0, 0];

  /** In radians. */
  get angles(): { pitch: number; yaw: number } {
    return { pitch: this.#angles[0], yaw: this.#angles[1] };
  }

  get isLevel(): boolean {
    return !this.#angles.some(Boolean);
  }

  step(seconds: number, degrees: number, pointer: Point = { x: 0.5, y: 0.5 }): void {
    const goals = [pointer.y, pointer.x].map((share) => (clamp(share) * 2 - 1) * radians(degrees));
    const gaps = goals.map((goal, axis) => (this.#angles[axis] - goal) * Math.exp(-TILT_RATE * seconds));
    this.isTurning = Math.hypot(...gaps) > 1e-4;
    this.#angles = goals.map((goal, axis) => goal + (this.isTurning ? gaps[axis] : 0));
  }
}
