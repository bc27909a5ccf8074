// Makes a body of each block, where the viewer sees that block at home. Lengths are in sides of a cube.
import { LATTICE_VIEW, place } from '../core/camera.js';
import type { Formation } from '../core/formation.js';
import { formationsOf, type Shot } from '../core/shot.js';
import { clamp } from '../util/math.js';
import { GONE, ID_BITS, ROW, STEPS_A_ROUND, TOP_SPEED } from './constants.js';

/** A cell that is clearer than this gets no body, and its block vanishes as the others let go. */
const LEAST_ALPHA = 64;
/** Blocks let go over this many seconds, from the bottom up, if the picture is at least half as high as it is long. */
const LETTING_GO_SECONDS = 1.3;
/** Steps are short enough that a fall of this many lengths is a free one. After that a body gets no faster. */
const FREE_FALL_LENGTHS = 0.5;
const MAX_STEPS_A_FRAME = 96;
/** This many bodies lie in a slab this many sides deep. More get a deeper one. */
const [USUAL_COUNT, USUAL_DEPTH] = [1800, 4.5];

export interface Bodies {
  /** Four numbers for each cell, as `Body` in solver.wgsl has them. */
  places: Float32Array;
  turns: Float32Array;
  velocities: Float32Array;
  spins: Float32Array;
  count: number;
  /** The side of a cube, in the scene's units. */
  side: number;
  stepSeconds: number;
  /** The walls behind the bodies and in front of them, at the start and once they have fallen for a while. */
  back: number;
  front: number;
  slab: number[];
  /** About how wide they may come to lie. */
  spread: number;
  /** The rotation from the viewer's axes to the scene's, as a quaternion. */
  toScene: number[];
}

/** The steps that a sixtieth of a second takes. `across` is the number of cubes in one length. */
function stepsAFrame(across: number, gravity: number): number {
  const fastest = Math.sqrt(2 * gravity * FREE_FALL_LENGTHS) * across;
  const rounds = Math.ceil(fastest / 60 / TOP_SPEED / STEPS_A_ROUND);
  return clamp(rounds * STEPS_A_ROUND, STEPS_A_ROUND, MAX_STEPS_A_FRAME);
}

/** Gives numbers from -0.5 to 0.5, the same ones for the same seed. */
function diceFor(seed: number): () => number {
  let state = Math.round(seed * 7919);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x7feb352d);
    return (Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b) >>> 8) / 2 ** 24 - 0.5;
  };
}

/** A turn about the y axis, and then one about the x axis. */
function quaternionOf(pitch: number, yaw: number): number[] {
  const [sinX, cosX, sinY, cosY] = [pitch, yaw].flatMap((angle) => [
    Math.sin(angle / 2),
    Math.cos(angle / 2),
  ]);
  return [sinX * cosY, cosX * sinY, sinX * sinY, cosX * cosY];
}

function turned([x, y, z]: number[], pitch: number, yaw: number): number[] {
  const depth = z * Math.cos(yaw) - x * Math.sin(yaw);
  return [
    x * Math.cos(yaw) + z * Math.sin(yaw),
    y * Math.cos(pitch) - depth * Math.sin(pitch),
    y * Math.sin(pitch) + depth * Math.cos(pitch),
  ];
}

/** Where a cell's block is at home, before the view turns it. The blocks of a model's surface overlap, so they snap apart. */
function homeOf({ columns, rows, samples }: Formation, cell: number, pitch: number[]): number[] {
  if (!samples)
    return [
      ((cell % columns) + 0.5 - columns / 2) * pitch[0],
      (rows / 2 - Math.floor(cell / columns) - 0.5) * pitch[1],
      -0.5,
    ];
  const home = [0, 1, 2].map((axis) => (samples.points[cell * 3 + axis] >> 16) / 32768 / samples.blockSize);
  return samples.isLattice ? home : home.map(Math.round);
}

/** `gravity` is in lengths a second squared, and `windowLengths` is the window's width in lengths. */
export function bodiesOf(
  { action, framing, look }: Pick<Shot, 'action' | 'framing' | 'look'>,
  gravity: number,
  windowLengths: number,
): Bodies {
  const [formation] = formationsOf(action);
  const { columns, rows, colors, samples } = formation;
  const { cell: cellSize, reach } = place(formation, framing);
  const side = Math.min(cellSize[0], cellSize[1]);
  const stepSeconds = 1 / 60 / stepsAFrame(1 / side, gravity);
  const lattice = Number(!!samples?.isLattice);
  const [pitch, yaw] = [action.pitch + LATTICE_VIEW.pitch * lattice, action.yaw + LATTICE_VIEW.yaw * lattice];
  const spunYaw = yaw + (samples ? action.spin : 0);
  const cells = Math.min(columns * rows, 2 ** ID_BITS);
  const [places, turns, velocities, spins] = [0, 1, 2, 3].map(
    () => new Float32Array(Math.ceil(cells / ROW) * ROW * 4),
  );
  const [dice, turn, taken] = [diceFor(look.seed), quaternionOf(pitch, spunYaw), new Set<string>()];
  const pitches = cellSize.map((length) => length / side);
  // A single column has no neighbours to break away from, so it falls straight.
  const kick = (clamp((2 * reach[0]) / side - 1, 0, 8) / 8) * stepSeconds;
  // The push takes a block a side or more toward the viewer before friction stops it, or a wall would simply stay standing.
  const push = Math.max(0.24 / side, 1.9 * Math.sqrt(gravity / side)) * kick;
  const lettingGo = LETTING_GO_SECONDS * Math.min(4 * reach[1], 1) * Math.sign(kick);
  const [notch, lags] = [dice() * reach[0], Array.from({ length: columns }, dice)];
  let [count, back, front] = [0, 0, 0];

  for (let cell = 0; cell < places.length / 4; cell++) {
    const home =
      cell < cells && (!colors || colors[cell * 4 + 3]) ? homeOf(formation, cell, pitches) : undefined;
    const [x, y, z] = turned(home ?? [0, 0, 0], pitch, spunYaw);
    // The picture gives way from a point near its middle. Each column has a time of its own, so that no rows can be seen.
    const ragged = 0.07 * lags[cell % columns] + 0.03 * dice() + 0.05;
    const order =
      0.85 * clamp(0.5 + (y * side) / reach[1] / 2) + (0.2 * Math.abs(x * side - notch)) / reach[0] + ragged;
    const isTaken = samples && !lattice && taken.size === taken.add(`${home}`).size;
    const hasBody = home && !isTaken && (!colors || colors[cell * 4 + 3] >= LEAST_ALPHA);
    places.set([hasBody ? x : GONE, y, z, Math.round((order * lettingGo) / stepSeconds)], cell * 4);
    turns.set(turn, cell * 4);
    const velocity = [0.4 * dice(), 0.4 * (dice() - 0.5), dice() + (samples ? 0 : 0.6)].map(
      (share) => share * push,
    );
    velocities.set(hasBody ? velocity : [x], cell * 4);
    spins.set([8 * dice() * kick, 8 * dice() * kick, 8 * dice() * kick, -0.5], cell * 4);
    if (hasBody) [count, back, front] = [count + 1, Math.min(back, z - 0.5), Math.max(front, z + 0.5)];
  }
  const depth = Math.max(USUAL_DEPTH * Math.cbrt(count / USUAL_COUNT), 3.3);
  const slab = front - back > depth ? [-depth / 2, depth / 2] : [back - 0.02, back + depth];
  const [x, y, z, w] = quaternionOf(pitch, yaw);
  return {
    ...{ places, turns, velocities, spins, count, side, stepSeconds },
    slab,
    back: back - 0.02,
    front: Math.max(front + 0.02, back + depth),
    spread: Math.max(windowLengths, 1.5) / side,
    toScene: [-x, -y, -z, w],
  };
}
