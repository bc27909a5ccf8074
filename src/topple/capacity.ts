// How many bodies a device takes. A picture with more cells gets a coarser grid, whose blocks fall as larger cubes.
import type { Backend } from '../core/backend.js';
import { singleMapping } from '../core/formation.js';
import type { Shot } from '../core/shot.js';
import { bodiesOf } from './bodies.js';
import type { OpenPasses } from './passes.js';
import { Solver } from './solver.js';

export const MAX_BODIES = { webgpu: 131_072, webgl2: 32_768 };
/** A device that is too slow even for this many shows them in slow motion. */
const FEWEST_BODIES = 2048;
/** A frame's steps may take this long. It includes the wait for the GPU's answer, which a real frame doesn't have. */
const BUDGET_MS = 22;
const GRAVITY = 2.5;

/** Times the steps of one frame, for a square picture that stands in its box, so that every body touches others. */
async function frameMsFor(count: number, backend: Backend, openPasses: OpenPasses): Promise<number> {
  const columns = Math.floor(Math.sqrt(count));
  const mapping = singleMapping({ columns, rows: columns, blocks: count, aspect: 1 });
  const shot = {
    action: { mapping, here: 0, next: 0, pitch: 0, yaw: 0 },
    framing: { width: 1, height: 1, zoom: 1 },
    look: { seed: 0 },
  };
  const bodies = bodiesOf(shot as Shot, GRAVITY, 1);
  for (let at = 3; at < bodies.places.length; at += 4) bodies.places[at] = 0;
  const solver = new Solver(backend, openPasses, bodies, () => {});
  const scene = {
    ...{
      gravity: GRAVITY * columns,
      friction: 0.6,
      restitution: 0.35,
      walls: [columns / 2, columns / 2],
      bottom: -columns,
    },
    ...{
      obstacles: [],
      pointers: [],
      pointerRadius: 1,
      pointerStrength: 0,
      woken: [0, 0, 0, 0],
      eye: 2,
      peak: 1,
    },
  };
  // The first run pays for the uploads, and on many drivers for the end of compiling.
  solver.run(1, scene);
  await backend.finished();
  const started = performance.now();
  solver.run(Math.round(1 / 60 / bodies.stepSeconds), scene);
  await backend.finished();
  const ms = performance.now() - started;
  solver.destroy();
  return ms;
}

/** It tries twice as many each time, which takes about three times as long. */
export async function measureCapacity(backend: Backend, openPasses: OpenPasses): Promise<number> {
  let count = FEWEST_BODIES;
  while (count < MAX_BODIES[backend.name] && (await frameMsFor(2 * count, backend, openPasses)) < BUDGET_MS)
    count *= 2;
  return count;
}
