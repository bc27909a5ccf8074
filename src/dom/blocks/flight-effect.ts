// The effect of a flight that names none. It is not in the registry, as it needs to know both elements' places.
import type { LinkedEffect } from '../../core/link.js';
import type { RunningEffect } from '../../core/shot.js';
import type { Point, Rect } from '../../util/geometry.js';
import { middleOf } from '../../util/rects.js';
import { warn } from '../../util/failure.js';
import { clamp } from '../../util/math.js';
import shader from './flight.wgsl?whole';

/** The registry counts its effects' ids from 0, and will never get this far. */
const ID = 1_000_000;
/** Blocks rise toward the viewer by this share of the distance, within these limits in CSS pixels. */
const [LIFT_SHARE, LEAST_LIFT, MOST_LIFT] = [0.1, 24, 70];

const FLIGHT: LinkedEffect = {
  id: ID,
  kind: 'changing',
  shader,
  code: { module: shader },
  isOurs: true,
  turnOff: (place, cause) => warn(`The flight's shader has a fault in ${place}: ${cause}`),
};

/** Its rectangles and its bow are in the viewport's pixels. */
export interface FlightState {
  progress: number;
  from: Rect;
  to: Rect;
  /** Where the middle of the path lies, from that of the straight line. */
  bow: Point;
  /** The box that the frame is drawn for. */
  box: Rect;
  /** How far the blocks have parted since they last split, across and down. */
  parted: number[];
  absorbs: boolean;
}

export function flightEffect({ progress, from, to, bow, box, parted, absorbs }: FlightState): RunningEffect {
  const [length, origin] = [Math.max(box.width, box.height), middleOf(box)];
  const inLengths = (rect: Rect): number[] => {
    const { x, y } = middleOf(rect);
    return [x - origin.x, origin.y - y, rect.width / 2, rect.height / 2].map((pixels) => pixels / length);
  };
  const [start, end] = [middleOf(from), middleOf(to)];
  const lift = clamp(Math.hypot(end.x - start.x, end.y - start.y) * LIFT_SHARE, LEAST_LIFT, MOST_LIFT);
  const values = [
    progress,
    ...inLengths(from),
    ...inLengths(to),
    bow.x / length,
    -bow.y / length,
    ...parted,
    lift / length,
    +absorbs,
  ];
  return { effect: FLIGHT, isRunning: true, values };
}
