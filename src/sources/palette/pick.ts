import { clamp, GOLDEN_FRACTION } from '../../util/math.js';
import { MAX_PICKED_COLORS } from './limits.js';
import { colorAt, nearest, NO_BLOCK, toOklab } from './oklab.js';

const MAX_SAMPLES = 4096;
const MAX_ROUNDS = 8;
/** A long palette gets fewer rounds, so that picking it stays a short task. */
const MAX_COMPARISONS = 2_000_000;
/** Photos vary most in lightness. Unless hue counts extra, their palettes are all shades of one colour. */
const HUE_WEIGHT = 2;

/**
 * The distinct colours in a sample of the picture: each as 0xRRGGBB, how often it occurs, and its OKLab coordinates.
 */
interface Swatches {
  colors: number[];
  counts: number[];
  points: Float32Array;
}

interface Cluster {
  members: number[];
  mean: number[];
  /** The axis along which the members differ most, and the sum of their squared errors along it. */
  axis: number;
  spread: number;
}

/**
 * Picks up to `count` of a picture's own colours that represent it well, darkest first. Each is red, green and blue
 * from 0 to 255. `colors` is premultiplied, and cells under half alpha are ignored.
 */
export function pickPalette(colors: Uint8Array, count: number): number[][] {
  const wanted = clamp(Math.floor(count) || 1, 1, MAX_PICKED_COLORS);
  const picked = allColors(colors, wanted) ?? clusterColors(sampleSwatches(colors), wanted);
  const points = toOklab(picked);
  return [...picked.keys()]
    .sort((a, b) => points[3 * a] - points[3 * b])
    .map((index) => [16, 8, 0].map((shift) => (picked[index] >> shift) & 255));
}

/**
 * Returns all the picture's colours if there are at most `limit`. This checks every cell, as a sample could miss a rare
 * colour.
 */
function allColors(colors: Uint8Array, limit: number): number[] | undefined {
  const found = new Set<number>();
  for (let cell = 0, previous = NO_BLOCK; cell < colors.length / 4; cell++) {
    const color = colorAt(colors, cell);
    if (color === previous || color === NO_BLOCK) continue;
    if (found.add((previous = color)).size > limit) return undefined;
  }
  return [...found];
}

function sampleSwatches(colors: Uint8Array): Swatches {
  let blocks = 0;
  for (let at = 3; at < colors.length; at += 4) blocks += colors[at] >> 7;
  const stride = Math.max(blocks / MAX_SAMPLES, 1);
  const counts = new Map<number, number>();
  for (let cell = 0, block = 0, taken = 0, next = 0; cell < colors.length / 4; cell++) {
    if (colors[4 * cell + 3] < 128 || block++ < next) continue;
    const color = colorAt(colors, cell);
    counts.set(color, (counts.get(color) ?? 0) + 1);
    // The steps are uneven, so that they can't line up with stripes in the picture or with its width.
    next = Math.floor((++taken + ((taken * GOLDEN_FRACTION) % 1)) * stride);
  }
  const points = toOklab([...counts.keys()]).map((value, at) => (at % 3 ? value * HUE_WEIGHT : value));
  return { colors: [...counts.keys()], counts: [...counts.values()], points };
}

/** Splits the most varied cluster until there are enough, and then refines the clusters with k-means. */
function clusterColors(swatches: Swatches, count: number): number[] {
  const { colors, points } = swatches;
  let clusters = [clusterOf([...colors.keys()], swatches)];
  while (clusters.length < count) {
    const widest = clusters.reduce((most, cluster) => (cluster.spread > most.spread ? cluster : most));
    const { members, mean, axis } = widest;
    const low = members.filter((member) => points[3 * member + axis] < mean[axis]);
    const high = members.filter((member) => points[3 * member + axis] >= mean[axis]);
    if (!low.length || !high.length) break;
    clusters.splice(clusters.indexOf(widest), 1, clusterOf(low, swatches), clusterOf(high, swatches));
  }

  const rounds = Math.min(MAX_ROUNDS, Math.floor(MAX_COMPARISONS / colors.length / count));
  for (let round = 0; round < rounds; round++) {
    const means = new Float32Array(clusters.flatMap(({ mean }) => mean));
    const groups = clusters.map((): number[] => []);
    for (let swatch = 0; swatch < colors.length; swatch++) {
      groups[nearest(means, points, 3 * swatch)].push(swatch);
    }
    if (groups.some((members) => !members.length)) break;
    clusters = groups.map((members) => clusterOf(members, swatches));
  }
  return clusters.map((cluster) => colors[typicalMember(cluster, swatches)]);
}

function clusterOf(members: number[], { counts, points }: Swatches): Cluster {
  let total = 0;
  const sums = [0, 0, 0];
  const squares = [0, 0, 0];
  for (const member of members) {
    total += counts[member];
    for (let axis = 0; axis < 3; axis++) {
      sums[axis] += counts[member] * points[3 * member + axis];
      squares[axis] += counts[member] * points[3 * member + axis] ** 2;
    }
  }
  const spreads = squares.map((square, axis) => square - sums[axis] ** 2 / total);
  const spread = Math.max(...spreads);
  return { members, mean: sums.map((sum) => sum / total), axis: spreads.indexOf(spread), spread };
}

/** A member near the mean, and a common one if possible, so that a logo's flat colours stay exact. */
function typicalMember({ members, mean }: Cluster, { counts, points }: Swatches): number {
  const costs = members.map(
    (member) =>
      mean.reduce((sum, value, axis) => sum + (points[3 * member + axis] - value) ** 2, 1e-4) /
      counts[member],
  );
  return members[costs.indexOf(Math.min(...costs))];
}
