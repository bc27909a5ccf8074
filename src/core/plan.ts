// The cheapest way to draw a shot on a back end.
import { FEATURE } from 'virtual:shaders/layout';
import type { Backend } from './backend.js';
import type { Program } from './link.js';
import type { DrawPass, ShadePass } from './passes.js';
import { choosePath } from './paths.js';
import { programFor, type Shot } from './shot.js';

export interface Plan {
  program: Program;
  shading: ShadePass[];
  drawing: DrawPass[];
}

/** For a frame with blocks in it. `isSparse`: those that are at home are drawn as a flat picture. */
export function planFor(shot: Shot, backend: Backend, isSparse: boolean): Plan {
  const program = programFor(shot);
  const { pass, features } = choosePath(shot, backend, program.features);
  program.features |= features;
  const plan: Plan = { program, shading: [], drawing: isSparse ? ['backdrop', pass] : [pass] };
  if (features & FEATURE.fringed) plan.drawing.push('fringe');
  if (!backend.hasShadows) program.features &= ~FEATURE.shadow;
  if (program.features & FEATURE.shadow) {
    plan.shading = shot.look.hasSoftShadows ? ['caster', 'blurAcross', 'blurDown'] : ['caster'];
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
