import type { Samples } from '../../core/formation.js';
import { Failure } from '../../util/failure.js';
import { excess } from '../../util/limits.js';
import { inBatches, type YieldIfDue } from '../batches.js';
import type { Geometry } from '../geometry.js';
import type { Paint } from '../paint.js';
import type { Surface } from '../surface.js';
import { paintCells } from './colors.js';
import { ALL_NEIGHBORS, Grid, OUTSIDE, SURFACE } from './grid.js';
import { Pieces } from './pieces.js';

/** The grid takes a byte a cell: 136 MB at this size, for a model that fills a cube. */
const MAX_LATTICE_SIDE = 512;
/**
 * The time grows with the model's surface area, counted in faces of a cell. A cube of the largest size has 1.6 million.
 */
export const MAX_AREA = 4_000_000;
/** Positions are stored in fixed point, with this many steps in one unit. */
const POSITION_STEPS = 32768;

/**
 * Makes a block for each cell of a cubic grid that the surface passes through, except for cells that are hidden inside
 * the model.
 */
export async function voxelize(
  surface: Surface,
  paints: Map<Geometry, Paint>,
  requestedSide: number,
  yieldIfDue: YieldIfDue,
): Promise<Samples> {
  const side = Math.max(Math.round(requestedSide), 1);
  const pitch = Math.max(...surface.size) / side;
  await refuseTooFine(surface, side, pitch, yieldIfDue);

  const grid = new Grid(surface.size.map((length) => length / pitch));
  const pieces = new Pieces(surface, paints, grid, pitch / surface.scale);
  await pieces.forEach(yieldIfDue, () => {
    if (pieces.isShown()) grid.flags[pieces.cell] |= SURFACE | pieces.wallFlag;
  });
  await grid.markOutside(yieldIfDue);
  const cells = await grid.listVisible(yieldIfDue);
  // Colours take a second pass over the triangles, as they depend on which side of a cell is outside.
  const colors = await paintCells(cells, grid, pieces, yieldIfDue);
  return { ...(await placeCells(cells, grid, yieldIfDue)), colors, isLattice: true };
}

async function refuseTooFine(
  { areas }: Surface,
  side: number,
  pitch: number,
  yieldIfDue: YieldIfDue,
): Promise<void> {
  if (!(side <= MAX_LATTICE_SIDE)) {
    throw new Failure(
      'limit',
      `A model can't have ${side} blocks along its longest side: the limit is ${MAX_LATTICE_SIDE}. Ask for fewer.`,
    );
  }
  let area = 0;
  // A triangle that is partly clear may be far larger than the grid, but only a slice through the grid takes time.
  const largestSlice = Math.SQRT2 * side ** 2;
  await inBatches(areas.length, yieldIfDue, (id) => (area += Math.min(areas[id] / pitch ** 2, largestSlice)));
  const over = excess(area, MAX_AREA, 'blocks');
  if (!over) return;
  throw new Failure(
    'limit',
    `With ${side} blocks along its longest side, the model's surface covers ${over}. ` +
      `Ask for ${Math.floor(side * Math.sqrt(MAX_AREA / area))} or fewer.`,
  );
}

async function placeCells(
  cells: number[],
  grid: Grid,
  yieldIfDue: YieldIfDue,
): Promise<Omit<Samples, 'colors' | 'isLattice'>> {
  const fromMiddle = (cell: number, axis: number): number =>
    grid.placeOf(cell, axis) + 0.5 - grid.counts[axis] / 2;
  // Blocks stand out from the surface, so the reach is measured again, to their far corners.
  let radiusSquared = 0.5;
  await inBatches(cells.length, yieldIfDue, (block) => {
    const x = Math.abs(fromMiddle(cells[block], 0)) + 0.5;
    const z = Math.abs(fromMiddle(cells[block], 2)) + 0.5;
    radiusSquared = Math.max(radiusSquared, x * x + z * z);
  });
  const radius = Math.sqrt(radiusSquared);
  const halfHeight = grid.counts[1] / 2;
  // With an even number of steps to a cell, every centre is stored exactly and neighbours meet exactly.
  const stepsPerCell = 2 * Math.floor(POSITION_STEPS / 4 / Math.max(radius, halfHeight));

  const points = new Int32Array(3 * cells.length);
  await inBatches(cells.length, yieldIfDue, (block) => {
    const cell = cells[block];
    const solid = grid.neighborsWith(SURFACE, cell) | (ALL_NEIGHBORS ^ grid.neighborsWith(OUTSIDE, cell));
    for (let axis = 0; axis < 3; axis++) {
      const nineBits = (solid >> (9 * axis)) & 0x1ff;
      points[3 * block + axis] = ((fromMiddle(cell, axis) * stepsPerCell) << 16) | nineBits;
    }
  });
  const blockSize = stepsPerCell / POSITION_STEPS;
  return { points, blockSize, radius: radius * blockSize, halfHeight: halfHeight * blockSize };
}
