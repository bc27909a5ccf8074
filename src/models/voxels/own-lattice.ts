// Finds the lattice that a model was built on, as voxel art is.
import { BATCH_SIZE, type YieldIfDue } from '../batches.js';
import type { Geometry } from '../geometry.js';
import type { Paint } from '../paint.js';
import type { Surface } from '../surface.js';
import { Triangle } from '../triangle.js';
import type { OwnLattice } from '../types.js';
import { SNAP_CELLS } from './layers.js';
import { MAX_AREA } from './voxelize.js';

/** This is the longest side of an object in MagicaVoxel. */
const MAX_OWN_SIDE = 256;
/** A face counts as square to an axis if its normal has this much of that axis. */
const ALONG_AXIS = 0.9999;
/** Positions are rounded to this many steps along the longest side, so that each plane is listed only a few times. */
const STEPS = 2 ** 18;
const MAX_POSITIONS = 64 * MAX_OWN_SIDE;
/**
 * Any few boxes fit some lattice. Voxel art has at least this many cells along its longest side, and has corners in at
 * least this many planes, and in one plane for every few cells.
 */
const FEWEST_ART_CELLS = 8;
const FEWEST_ART_PLANES = 10;
const MAX_CELLS_PER_PLANE = 4;

/** Returns the coarsest cubic lattice whose walls hold every face, or `undefined` if there is none. */
export async function findOwnLattice(
  { parts, order, areas, centre, scale, size }: Surface,
  paints: Map<Geometry, Paint>,
  yieldIfDue: YieldIfDue,
): Promise<OwnLattice | undefined> {
  const longest = Math.max(...size);
  const triangle = new Triangle(parts);
  const positions = size.map(() => new Set<number>());
  let hasPlainFaces = true;
  let area = 0;
  for (let index = 0; index < order.length; index++) {
    if (index % BATCH_SIZE === 0) await yieldIfDue();
    triangle.moveTo(order[index]);
    if (!triangle.area || !triangle.normal.some((part) => Math.abs(part) > ALONG_AXIS)) return undefined;
    for (let at = 0; at < 9; at++) {
      const axis = at % 3;
      const fromStart = (triangle.corners[at] - centre[axis]) * scale + size[axis] / 2;
      if (positions[axis].add(Math.round((fromStart / longest) * STEPS)).size > MAX_POSITIONS)
        return undefined;
    }
    hasPlainFaces &&= paints.get(triangle.part.geometry)!.isOneColor(triangle);
    area += areas[order[index]] / longest ** 2;
  }

  const all = positions.flatMap((onAxis) => [...onAxis]);
  for (let side = 1; side <= MAX_OWN_SIDE && area * side ** 2 < MAX_AREA; side++) {
    const inCells = (position: number): number => (position / STEPS) * side;
    const wallAt = (position: number): number => Math.round(inCells(position));
    if (!all.every((position) => Math.abs(inCells(position) - wallAt(position)) < SNAP_CELLS)) continue;
    const planes = positions.reduce((sum, onAxis) => sum + new Set([...onAxis].map(wallAt)).size, 0);
    const isDetailed =
      side >= FEWEST_ART_CELLS && planes >= Math.max(FEWEST_ART_PLANES, side / MAX_CELLS_PER_PLANE);
    return { side, isVoxelArt: hasPlainFaces && isDetailed };
  }
  return undefined;
}
