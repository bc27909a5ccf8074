import { type Formation, hasBlock } from '../core/formation.js';
import { clamp } from '../util/math.js';
import type { EffectSettings } from './settings.js';

/** As `HEAP_COLUMNS` in heap.wgsl. */
const COLUMNS = 64;
const SAMPLED_ROWS = 256;
const SMOOTHING_COLUMNS = 4;
/** A column this full makes a heap of the full height. */
const FULL_DENSITY = 0.42;
/** With a restitution of 1, blocks would bounce for ever, and a collapse could never end. */
export const MAX_RESTITUTION = 0.98;

const heaps = new WeakMap<Formation, Float32Array>();

/** For each column: the heights of its lowest and highest block, and its share of the heap's height. */
export function heapOf(formation: Formation): Float32Array {
  if (!heaps.has(formation)) heaps.set(formation, formation.samples ? dome() : ridge(formation));
  return heaps.get(formation)!;
}

/** A model's columns are rings round its axis. */
function dome(): Float32Array {
  return new Float32Array(
    Array.from({ length: COLUMNS }, (_, at) => [0, 1, 1.02 - (at / COLUMNS) ** 2]).flat(),
  );
}

function ridge(formation: Formation): Float32Array {
  const { columns, rows } = formation;
  const measured = Array.from({ length: COLUMNS }, (_, column) => {
    let [lowest, highest, density] = [1, 0, 0];
    for (let sample = 0; sample < SAMPLED_ROWS * 4; sample++) {
      const down = ((sample >> 2) + 0.5) / SAMPLED_ROWS;
      const across = (column + ((sample & 3) + 0.5) / 4) / COLUMNS;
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
    // Even a full photo should lie in dunes, not as a slab.
    const dunes =
      0.7 + 0.22 * Math.sin((Math.PI * (column + 0.5)) / COLUMNS) + 0.08 * Math.sin(column * 0.3 + 1);
    return [lowest, highest, clamp(density / FULL_DENSITY) * dunes];
  });
  return new Float32Array(heap.flat());
}

/** Seconds from the first block's letting go until the last, dropped from this height, lies still. */
export function fallSeconds(settings: EffectSettings, drop: number, slideFalls: number): number {
  const { gravityStrength, gravityStagger, sleepThreshold } = settings;
  const restitution = Math.min(settings.restitution, MAX_RESTITUTION);
  const fall = Math.sqrt((2 * drop) / gravityStrength);
  let seconds = fall;
  let speed = fall * gravityStrength;
  while ((speed *= restitution) >= Math.max(sleepThreshold, 1e-4)) seconds += (2 * speed) / gravityStrength;
  return gravityStagger + Math.max(seconds, fall * slideFalls);
}
