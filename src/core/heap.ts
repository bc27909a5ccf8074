// The outline of the heap that a formation's blocks would make, for shaders/library/heap.wgsl.
import { HEAP_COLUMNS } from 'virtual:shaders/layout';
import { clamp } from '../util/math.js';
import { type Formation, hasBlock } from './formation.js';

const SAMPLED_ROWS = 256;
const SMOOTHING_COLUMNS = 4;
/** A column in which this share of the cells has blocks makes a heap of the full height. */
const FULL_DENSITY = 0.42;

const heaps = new WeakMap<Formation, Float32Array>();

/**
 * Returns three numbers for each column of the heap: the heights of its lowest and highest block in the picture, and
 * its share of the heap's full height.
 */
export function heapOf(formation: Formation): Float32Array {
  if (!heaps.has(formation)) heaps.set(formation, formation.samples ? modelHeap() : pictureHeap(formation));
  return heaps.get(formation)!;
}

/** A model falls into a round heap, so its columns are rings round its axis. */
function modelHeap(): Float32Array {
  return new Float32Array(
    Array.from({ length: HEAP_COLUMNS }, (_, at) => [0, 1, 1.02 - (at / HEAP_COLUMNS) ** 2]).flat(),
  );
}

function pictureHeap(formation: Formation): Float32Array {
  const { columns, rows } = formation;
  const measured = Array.from({ length: HEAP_COLUMNS }, (_, column) => {
    let [lowest, highest, density] = [1, 0, 0];
    for (let sample = 0; sample < SAMPLED_ROWS * 4; sample++) {
      const down = ((sample >> 2) + 0.5) / SAMPLED_ROWS;
      const across = (column + ((sample & 3) + 0.5) / 4) / HEAP_COLUMNS;
      if (!hasBlock(formation, Math.floor(down * rows) * columns + Math.floor(across * columns))) continue;
      highest ||= 1 - down;
      lowest = 1 - down;
      density += 1 / (SAMPLED_ROWS * 4);
    }
    return [lowest, highest, density];
  });
  const heap = measured.map(([lowest, highest], column) => {
    const bell = (other: number): number => Math.exp(-(((other - column) / SMOOTHING_COLUMNS) ** 2));
    const sum = measured.reduce((total, [, , density], other) => total + bell(other) * density, 0);
    const density = sum / (SMOOTHING_COLUMNS * Math.sqrt(Math.PI));
    // The height varies a little, so that even a rectangular photo falls into an uneven heap.
    const unevenness =
      0.7 + 0.22 * Math.sin((Math.PI * (column + 0.5)) / HEAP_COLUMNS) + 0.08 * Math.sin(column * 0.3 + 1);
    return [lowest, highest, clamp(density / FULL_DENSITY) * unevenness];
  });
  return new Float32Array(heap.flat());
}
