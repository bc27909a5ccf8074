// From the settings to how blocks look.
import type { Look } from '../core/shot.js';
import type { Settings } from '../settings/table.js';
import type { LookName } from '../sources/source.js';
import { radians } from '../util/math.js';
import type { Blocks, Looks } from './blocks.js';

/** A page that asks for fewer columns than this wants its cells to be seen. */
const FINE_GRID = 200;
const TILE_THICKNESS = 0.12;
const DEPTH_MAP_DEPTH = 0.1;
const AUTO_SHADOW = 0.45;
const FILL_ANGLE = 0.3;
/** The brightest bricks stand out by this many cells. */
const BRICK_CELLS = 2;
const FINISHES: Record<LookName, { bevel: number; gloss: number }> = {
  photo: { bevel: 0.2, gloss: 0.5 },
  pixel: { bevel: 0.2, gloss: 0.5 },
  voxel: { bevel: 0.18, gloss: 0.4 },
  brick: { bevel: 0.12, gloss: 0.6 },
};

export function looksOf({ look, grid, gap, depth, shape, palette, sampling }: Settings): Looks {
  if (look !== 'auto' && look !== 'photo') return { picture: look, model: look };
  const wantsCells = (grid !== 'auto' && grid < FINE_GRID) || gap > 0 || +depth > 0 || shape !== 'cube';
  // A piece of a photo needs a flat face to lie on, and has more colours than a palette allows.
  const canShowPhoto = (shape === 'cube' || shape === 'tile') && !palette;
  return {
    picture: canShowPhoto && (look === 'photo' || !wantsCells) ? 'photo' : 'pixel',
    model: wantsCells || grid !== 'auto' || sampling !== 'surface' ? 'pixel' : 'voxel',
  };
}

export function lookOf(
  settings: Settings,
  blocks: Pick<Blocks, 'looks' | 'formations' | 'shape'>,
  isPixelated: boolean,
  hasSoftShadows: boolean,
): Look {
  const { gap, seed, shape, bevel, gloss, shadow } = settings;
  const { looks, formations } = blocks;
  const names = formations.map(({ samples }) => (samples ? looks.model : looks.picture));
  const picture = formations.find(({ samples }) => !samples);
  const hasStuds = names.includes('brick');
  const isMatte = names.every((name) => name === 'pixel') && bevel === 'auto' && gloss === 'auto';
  const brickDepth = hasStuds && picture ? BRICK_CELLS / Math.max(picture.columns, picture.rows) : 0;
  const autoDepth = picture?.heights ? DEPTH_MAP_DEPTH : brickDepth;
  const depth = settings.depth === 'auto' ? autoDepth : +settings.depth;
  const isFlatAtRest = !gap && !depth && !blocks.shape && formations.every(({ samples }) => !samples);
  const finish = FINISHES[names[0]];
  return {
    gap,
    depth,
    seed,
    thickness: shape === 'tile' ? TILE_THICKNESS : 1,
    shape: blocks.shape,
    isSphere: shape === 'sphere',
    isVoxel: !!picture && (looks.picture === 'voxel' || hasStuds),
    hasStuds,
    isMatte,
    isCrisp: !!settings.palette,
    isPixelated,
    bevel: bevel === 'auto' ? finish.bevel : bevel,
    gloss: gloss === 'auto' ? finish.gloss : gloss,
    lightAngle: radians(settings.lightAngle),
    shadow: shadow === 'auto' ? AUTO_SHADOW : shadow,
    hasSoftShadows,
    fillAngle: FILL_ANGLE,
    hasPictureBehind: settings.behind === 'picture',
    castsAtRest: !isMatte || isFlatAtRest || shadow !== 'auto',
  };
}
