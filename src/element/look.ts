// From the settings to how blocks look.
import type { Look } from '../core/shot.js';
import type { LookName } from '../sources/source.js';
import { radians } from '../util/math.js';
import type { Lineup, Looks } from './lineup.js';
import type { Settings } from './settings.js';

/** With fewer columns than this, a page wants its cells to be seen. */
const FINE_GRID = 200;
const TILE_THICKNESS = 0.12;
const DEPTH_MAP_DEPTH = 0.1;
/** The brightest bricks stand out by this many cells. */
const BRICK_CELLS = 2;
const FINISHES: Record<LookName, { bevel: number; gloss: number }> = {
  photo: { bevel: 0.2, gloss: 0.5 },
  pixel: { bevel: 0.2, gloss: 0.5 },
  voxel: { bevel: 0.18, gloss: 0.4 },
  brick: { bevel: 0.12, gloss: 0.6 },
};

/** Whether the page gives an attribute a value, the default included. */
export type IsStated = (attribute: string) => boolean;

export function looksOf({ look, grid, gap, depth, shape, palette }: Settings, isStated: IsStated): Looks {
  if (look !== 'auto' && look !== 'photo') return { picture: look, model: look };
  const wantsCells = (grid !== 'auto' && grid < FINE_GRID) || gap || depth || isStated('shape');
  // A piece of a photo needs a flat face to lie on, and has more colours than a palette.
  const canCarry = (shape === 'cube' || shape === 'tile') && !palette;
  return {
    picture: canCarry && (look === 'photo' || !wantsCells) ? 'photo' : 'pixel',
    model: wantsCells || grid !== 'auto' || isStated('sampling') ? 'pixel' : 'voxel',
  };
}

/** What besides the settings decides the look of a frame. */
export interface LookConditions {
  isStated: IsStated;
  isPixelated: boolean;
  hasSoftShadows: boolean;
}

export function lookOf(settings: Settings, lineup: Lineup, conditions: LookConditions): Look {
  const { gap, seed, shape, bevel, gloss, shadow } = settings;
  const { isStated, isPixelated, hasSoftShadows } = conditions;
  const { looks, formations } = lineup;
  const names = formations.map(({ samples }) => (samples ? looks.model : looks.picture));
  const picture = formations.find(({ samples }) => !samples);
  const hasStuds = names.includes('brick');
  const isMatte = names.every((name) => name === 'pixel') && bevel === 'auto' && gloss === 'auto';
  const brickDepth = hasStuds && picture ? BRICK_CELLS / Math.max(picture.columns, picture.rows) : 0;
  const depth = isStated('depth') ? settings.depth : picture?.heights ? DEPTH_MAP_DEPTH : brickDepth;
  const isFlatAtRest = !gap && !depth && !lineup.shape && formations.every(({ samples }) => !samples);
  const finish = FINISHES[names[0] ?? 'photo'];
  return {
    gap,
    depth,
    seed,
    thickness: shape === 'tile' ? TILE_THICKNESS : 1,
    shape: lineup.shape,
    isSphere: shape === 'sphere',
    isVoxel: !!picture && (looks.picture === 'voxel' || hasStuds),
    hasStuds,
    isMatte,
    isCrisp: !!settings.palette,
    isPixelated,
    bevel: bevel === 'auto' ? finish.bevel : bevel,
    gloss: gloss === 'auto' ? finish.gloss : gloss,
    lightAngle: radians(settings.lightAngle),
    shadow,
    hasSoftShadows,
    // The pixel look has no shadows at rest, unless the page asks for them.
    castsAtRest: !isMatte || isFlatAtRest || isStated('shadow'),
  };
}
