import type { Look } from '../core/shot.js';
import type { Lineup } from './lineup.js';
import type { Settings } from './settings.js';

const TILE_THICKNESS = 0.12;

export function lookOf({ gap, depth, seed, shape }: Settings, lineup: Lineup): Look {
  const thickness = shape === 'tile' ? TILE_THICKNESS : 1;
  return { gap, depth, seed, thickness, shape: lineup.shape, isSphere: shape === 'sphere' };
}
