import type { Action } from '../core/shot.js';
import type { Settings } from '../settings/table.js';
import type { Point } from '../util/geometry.js';
import { clamp, radians, wrap } from '../util/math.js';

const TILT_RATE = 6;
/** Once the camera is turned by this many radians, the flat picture has its full thickness. */
const SLAB_ANGLE = 0.15;

type Camera = Pick<Action, 'pitch' | 'yaw' | 'spin' | 'magnification' | 'slab'>;

/** How the picture is seen: the camera's settings, the tilt toward the pointer, and the spin of a model. */
export class View {
  isTilting = false;
  /** The pitch and the yaw of the tilt, in radians. */
  #tilt = [0, 0];
  #spinTurns = 0;

  /** The picture is seen straight on, at its own size. */
  isLevel({ cameraPitch, cameraYaw, cameraZoom }: Settings): boolean {
    return !this.#tilt.some(Boolean) && !cameraPitch && !cameraYaw && cameraZoom === 1;
  }

  camera({ cameraPitch, cameraYaw, cameraZoom }: Settings): Camera {
    const [pitch, yaw] = [radians(cameraPitch), radians(cameraYaw)];
    return {
      pitch: pitch + this.#tilt[0],
      yaw: yaw + this.#tilt[1],
      spin: this.#spinTurns * 2 * Math.PI,
      magnification: cameraZoom,
      slab: Math.min(Math.hypot(pitch, yaw) / SLAB_ANGLE, 1),
    };
  }

  /** Eases the tilt toward the pointer, or back if there is none. */
  tilt(seconds: number, degrees: number, pointer: Point = { x: 0.5, y: 0.5 }): void {
    const goals = [pointer.y, pointer.x].map((share) => (clamp(share) * 2 - 1) * radians(degrees));
    const gaps = goals.map((goal, axis) => (this.#tilt[axis] - goal) * Math.exp(-TILT_RATE * seconds));
    this.isTilting = Math.hypot(...gaps) > 1e-4;
    this.#tilt = goals.map((goal, axis) => goal + (this.isTilting ? gaps[axis] : 0));
  }

  spin(degrees: number): void {
    this.#spinTurns = wrap(this.#spinTurns + degrees / 360, 1);
  }
}
