// The cheapest way to draw a shot on a back end.
import { FEATURE } from 'virtual:shaders/layout';
import type { Backend } from './backend.js';
import type { Program } from './link.js';
import type { DrawPass, ShadePass } from './passes.js';
import { blockPixels, isFlat, programFor, type Shot } from './shot.js';

/** Below this size, no block comes near enough to the eye to need triangles. */
const NEVER_LARGE_PIXELS = 2;
/** Below this size, the pieces of a photo show no bevel. */
const FINE_PIXELS = 5;

export interface Plan {
  program: Program;
  shading: ShadePass[];
  drawing: DrawPass[];
}

function blockPass(shot: Shot, backend: Backend): DrawPass {
  const { width, height, bleed } = shot.framing;
  if (shot.look.shape) return 'shape';
  const pixels = (width + 2 * bleed) * (height + 2 * bleed);
  // The small pass costs a whole canvas of samples, which a few loose blocks on a flat photo don't repay.
  const hasFewLoose = !shot.look.isMatte && isFlat(shot) && shot.action.effects.length === 1;
  if (hasFewLoose && blockPixels(shot) > NEVER_LARGE_PIXELS) return 'glossy';
  if (shot.usesFastPaths && backend.suitsSmall(blockPixels(shot), pixels)) return 'small';
  return shot.look.isMatte ? 'matte' : 'glossy';
}

/** For a frame with blocks in it. `isSparse`: those that are at home are drawn as a flat picture. */
export function planFor(shot: Shot, backend: Backend, isSparse: boolean): Plan {
  const { look, framing } = shot;
  const program = programFor(shot);
  const pass = blockPass(shot, backend);
  const plan: Plan = { program, shading: [], drawing: isSparse ? ['backdrop', pass] : [pass] };
  if (pass === 'small' && blockPixels(shot) + look.depth * framing.zoom > NEVER_LARGE_PIXELS)
    program.features |= FEATURE.large;
  if (pass === 'glossy' && shot.usesFastPaths) {
    program.features |= FEATURE.fringed;
    if (program.features & FEATURE.photo && blockPixels(shot) < FINE_PIXELS) program.features |= FEATURE.fine;
    plan.drawing.push('fringe');
  }
  if (!backend.hasShadows) program.features &= ~FEATURE.shadow;
  if (program.features & FEATURE.shadow) {
    plan.shading = look.hasSoftShadows ? ['caster', 'blurAcross', 'blurDown'] : ['caster'];
    plan.drawing.push('ground');
  }
  return plan;
}

/** For a frame that is the flat picture alone. */
export function stillPlan(shot: Shot): Plan {
  const features = (programFor(shot).features & ~(FEATURE.shadow | FEATURE.cutout)) | FEATURE.still;
  return { program: { features, effects: [] }, shading: [], drawing: ['backdrop'] };
}

export const STILL_PHOTO: Program = { features: FEATURE.photo | FEATURE.still, effects: [] };
