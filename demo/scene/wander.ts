import type { Point } from 'pixel-blocks';

/** Where a stand-in for the visitor's pointer is. Its path is a figure of eight, once round for each `turns`. */
export function wander(turns: number): Point {
  const angle = 2 * Math.PI * turns;
  return { x: 0.5 - 0.34 * Math.cos(angle), y: 0.5 + 0.22 * Math.sin(2 * angle) };
}
