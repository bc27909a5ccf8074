import { GOLDEN_FRACTION } from '../util/math.js';
import type { Samples } from '../core/formation.js';
import { BATCH_SIZE, inBatches, type YieldIfDue } from './batches.js';
import type { Geometry } from './geometry.js';
import { Lattice } from './lattice.js';
import type { Paint } from './paint.js';
import type { Surface } from './surface.js';
import { Triangle } from './triangle.js';
import type { Sampling } from './types.js';

/**
 * A block's edge is this many times the mean distance between blocks, so that they leave no holes. Blocks need more
 * overlap where triangles meet than inside a large triangle.
 */
const INNER_OVERLAP = 1.55;
const SEAM_OVERLAP = 2;
/** When blocks sit on vertices that are far apart, they stay this small and don't grow to close the gaps. */
const MAX_VERTEX_BLOCK_SIZE = 0.025;
/** The outline of what is solid is found to within about this distance. */
const MARGIN = 0.01;
/** These limit the points that are tried on a surface that is mostly clear: for each block, and in all. */
const MAX_TRIES_PER_BLOCK = 16;
const MAX_TRIES = 2_000_000;

interface SampleRequest {
  count: number;
  sampling: Sampling;
  seed: number;
}

/** Spreads blocks over what is solid. Where triangles are partly clear, it tries more points and keeps the solid ones. */
export async function sampleSurface(
  surface: Surface,
  paints: Map<Geometry, Paint>,
  request: SampleRequest,
  yieldIfDue: YieldIfDue,
): Promise<Samples> {
  const { count, sampling } = request;
  const tries = Math.min(Math.floor(count / surface.solidShare), count * MAX_TRIES_PER_BLOCK, MAX_TRIES);
  if (sampling === 'vertices' || tries <= count) return distribute(surface, paints, request, yieldIfDue);

  const tried = await distribute(surface, paints, { ...request, count: tries }, yieldIfDue);
  const solid: number[] = [];
  await inBatches(tries, yieldIfDue, (index) => tried.colors[4 * index + 3] && solid.push(index));
  const [points, colors] = [new Int32Array(3 * count), new Uint8Array(4 * count)];
  const stride = Math.max(solid.length / count, 1);
  await inBatches(Math.min(solid.length, count), yieldIfDue, (block) => {
    const from = solid[Math.floor(block * stride)];
    points.set(tried.points.subarray(3 * from, 3 * from + 3), 3 * block);
    colors.set(tried.colors.subarray(4 * from, 4 * from + 4), 4 * block);
  });
  return { ...tried, points, colors, blockSize: tried.blockSize * Math.sqrt(stride) };
}

/**
 * Distributes blocks over the triangles, which are sorted by position. Every region gets its fair share, to within one
 * block.
 */
async function distribute(
  surface: Surface,
  paints: Map<Geometry, Paint>,
  { count, sampling, seed }: SampleRequest,
  yieldIfDue: YieldIfDue,
): Promise<Samples> {
  const { order, centre, scale, size } = surface;
  const area = await sumInOrder(surface.areas, order, yieldIfDue);
  // A cloud of points has nothing but vertices.
  const onVertices = sampling === 'vertices' || !area;
  const shares = onVertices ? surface.vertexCounts : surface.areas;
  const total = onVertices ? await sumInOrder(shares, order, yieldIfDue) : area;
  const coveredArea = area || size[0] * size[1] + size[1] * size[2] + size[2] * size[0] || 1;
  const spacing = Math.sqrt(coveredArea / Math.max(onVertices ? Math.min(count, total) : count, 1));

  const points = new Int32Array(3 * count);
  const point = new Float32Array(6);
  const colors = new Uint8Array(4 * count);
  const triangle = new Triangle(surface.parts);
  const lattice = new Lattice(triangle);
  const random = randomNumbers(seed);
  const [carry, alongShift, acrossShift] = [random(), random(), random()];
  let shareSoFar = 0;
  let block = 0;
  let work = 0;
  let blocksAtSeams = 0;
  for (let index = 0; index < order.length; index++) {
    if (++work % BATCH_SIZE === 0) await yieldIfDue();
    const id = order[index];
    const first = block;
    shareSoFar += shares[id];
    const end = Math.floor((shareSoFar / total) * count + carry);
    if (!(end > first)) continue;

    triangle.moveTo(id);
    const edgeInBlocks = onVertices ? Infinity : (lattice.fit() * scale) / spacing;
    blocksAtSeams += Math.min(end - first, Math.ceil(edgeInBlocks));
    const paint = paints.get(triangle.part.geometry)!;
    const level = onVertices ? 0 : paint.levelFor(triangle, spacing / scale);
    // The pattern is shifted for each triangle, so that the points of thin neighbouring triangles don't line up.
    const shift = onVertices ? random() : (alongShift + id * GOLDEN_FRACTION) % 1;
    for (; block < end; block++) {
      if (++work % BATCH_SIZE === 0) await yieldIfDue();
      const along = (block - first + shift) / (end - first);
      if (onVertices) triangle.pickCorner(nthBit(triangle.newCorners, Math.floor(along * shares[id])));
      else lattice.pick(along, (acrossShift + block * GOLDEN_FRACTION) % 1);
      triangle.writePoint(point, 0, centre, scale);
      // A triangle that is partly clear may reach far past the model, where a position can't be stored.
      if (surface.clearness?.[id] && size.some((length, axis) => Math.abs(point[axis]) > length / 2 + MARGIN))
        continue;
      for (let axis = 0; axis < 3; axis++) points[3 * block + axis] = packed(point[axis], point[3 + axis]);
      paint.writeColor(triangle, level, colors, 4 * block);
    }
  }
  const overlap = INNER_OVERLAP + (SEAM_OVERLAP - INNER_OVERLAP) * (blocksAtSeams / count || 0);
  const blockSize = Math.min(overlap * spacing, onVertices ? MAX_VERTEX_BLOCK_SIZE : 1);
  return { points, colors, isLattice: false, blockSize, radius: surface.radius, halfHeight: size[1] / 2 };
}

/**
 * Packs both values into 16 bits each. Floats would double the size of the GPU upload, which blocks the page's thread.
 */
function packed(position: number, normal: number): number {
  return (Math.round(position * 32768) << 16) | (Math.round(normal * 32767) & 0xffff);
}

/**
 * Sums in the order in which blocks are distributed, so that the rounding is the same and the last triangle ends
 * exactly on the last block.
 */
async function sumInOrder(
  values: ArrayLike<number>,
  order: Uint32Array,
  yieldIfDue: YieldIfDue,
): Promise<number> {
  let total = 0;
  await inBatches(order.length, yieldIfDue, (index) => (total += values[order[index]]));
  return total;
}

function nthBit(bits: number, skipped: number): number {
  for (; skipped > 0; skipped--) bits &= bits - 1;
  return 31 - Math.clz32(bits & -bits);
}

/**
 * Returns a seeded generator of numbers from 0 to under 1. They have only 24 bits, so that adding one of them to a
 * block count is exact.
 */
function randomNumbers(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    return (Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 8) / 2 ** 24;
  };
}
