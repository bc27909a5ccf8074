// A shot, as the uniforms of frame.wgsl.
import { EFFECT_FLOATS, MAX_POINTERS } from 'virtual:shaders/layout';
import { contained } from '../util/geometry.js';
import { smoothstep, wrap } from '../util/math.js';
import { LATTICE_VIEW, place, plateFor } from './camera.js';
import type { Formation } from './formation.js';
import { lightUniforms, type ShadeMap } from './lighting.js';
import { MAX_EFFECTS } from './link.js';
import { formationsOf, isSolid, type Shot } from './shot.js';
import type { Uniforms } from './uniforms.js';

const NO_KEY = [0, 0, 0, -1];
/** The shaders have room for this many seeds. */
const SEEDS = 2 ** 22;
/** Six time constants bring a block on a spring within 2% of home. */
const RETURN_TIME_CONSTANTS = 6;
/** Scaling and compression smear an edge over about this many of a picture's pixels. */
const SMEAR_PIXELS = 1.5;

/** A slab stands this far off the page, in lengths, so that its shadow shows. */
const SLAB_CLEARANCE = 0.02;

/** With this many cells to a length, blocks still read as cubes; with this many, they are sand. */
const [COARSE_CELLS, FINE_CELLS] = [180, 350];

/** The members of `Source`, in their order. */
function sourceStruct(formation: Formation, { framing, sharpBox }: Shot): number[] {
  const { columns, rows, aspect, key = NO_KEY, detail, samples, heights } = formation;
  const { reach, cell, modelScale } = place(formation, framing);
  const [plate, picture] = [plateFor(formation, sharpBox, false), contained(sharpBox, aspect)];
  const span = detail ? [picture.width / plate.width, picture.height / plate.height] : [0, 0];
  const smear = SMEAR_PIXELS * Math.max(picture.width / (detail?.width ?? Infinity), 1);
  const smears = [smear / plate.width, smear / plate.height];
  return [
    columns,
    rows,
    ...reach,
    ...cell,
    modelScale,
    ...key,
    ...span,
    ...smears,
    +!!samples?.isLattice,
    +!!heights,
  ];
}

export function writeShot(uniforms: Uniforms, shot: Shot, map: ShadeMap): void {
  const { action, look, framing } = shot;
  const { width, height, bleed, zoom } = framing;
  const [here, next] = formationsOf(action);
  const { cell } = place(here, framing);
  const shareOf = (holds: (formation: Formation) => unknown): number =>
    +!!holds(here) * (1 - action.change) + +!!holds(next) * action.change;
  const latticeShare = shareOf(({ samples }) => samples?.isLattice);
  const solidity = isSolid(look) ? 1 : action.slab;
  const view = {
    pitch: action.pitch + LATTICE_VIEW.pitch * latticeShare,
    yaw: action.yaw + LATTICE_VIEW.yaw * latticeShare,
    modelShare: shareOf(({ samples }) => samples),
    pageDepth: look.castsAtRest ? (cell[2] * look.thickness + SLAB_CLEARANCE) * solidity : 0,
  };
  const trails = action.trails.slice(0, MAX_POINTERS);
  const running = action.effects.slice(0, MAX_EFFECTS);
  const effects = new Float32Array(running.length * EFFECT_FLOATS);
  running.forEach(({ isRunning, values }, index) =>
    effects.set([+isRunning, ...values], index * EFFECT_FLOATS),
  );
  uniforms.set(lightUniforms(shot, view, map));
  uniforms.set({
    pointers: trails.flat(),
    pointerCount: trails.length,
    hereGrid: sourceStruct(here, shot),
    nextGrid: sourceStruct(next, shot),
    slots: [action.cast.columns, action.cast.rows],
    canvas: [width + 2 * bleed, height + 2 * bleed],
    box: [width, height],
    zoom: zoom * action.magnification,
    seed: wrap(Math.trunc(look.seed) + Math.round((look.seed % 1) * SEEDS), SEEDS),
    spin: action.spin,
    gap: look.gap,
    depth: look.depth,
    solidity,
    thickness: look.thickness,
    ownEasing: action.hasOwnEasing,
    returnRate: RETURN_TIME_CONSTANTS / action.returnSeconds,
    chaos: action.chaos,
    fineness: smoothstep(COARSE_CELLS, FINE_CELLS, 1 / cell[0]),
    fieldSize: typeof action.field === 'number' ? action.field : 0,
    effects,
  });
}
