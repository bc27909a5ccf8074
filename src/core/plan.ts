// Lists the passes that draw one frame, and the shader features that they need.
import { FEATURE } from 'virtual:shaders/layout';
import type { Backend } from './backend.js';
import type { Program } from './link.js';
import type { DrawPass, ShadowPass } from './passes.js';
import { choosePath } from './paths.js';
import { programFor, type Shot } from './shot.js';

export interface Plan {
  program: Program;
  /** The passes that make the shadow map. */
  shadowPasses: ShadowPass[];
  drawPasses: DrawPass[];
}

/**
 * Plans a frame that has blocks in it. If `isSparse` is true, the blocks that are at home are drawn as one flat
 * picture.
 */
export function planFor(shot: Shot, backend: Backend, isSparse: boolean): Plan {
  const program = programFor(shot);
  const { pass, features } = choosePath(shot, backend, program.features);
  program.features |= features;
  const plan: Plan = {
    program,
    shadowPasses: [],
    drawPasses: isSparse ? ['backdrop', 'disturbed', pass] : [pass],
  };
  if (features & FEATURE.outlined) plan.drawPasses.push('outline');
  if (!backend.hasShadows) program.features &= ~FEATURE.shadow;
  if (program.features & FEATURE.shadow) {
    plan.shadowPasses = shot.look.hasSoftShadows ? ['caster', 'blur', 'blur'] : ['caster'];
    plan.drawPasses.push('ground');
  }
  if (shot.look.hasPictureBehind) plan.drawPasses.push('behind');
  return plan;
}

/** Plans a frame that shows only the flat picture. */
export function stillPlan(shot: Shot): Plan {
  const features = (programFor(shot).features & ~(FEATURE.shadow | FEATURE.cutout)) | FEATURE.still;
  return { program: { features, effects: [] }, shadowPasses: [], drawPasses: ['backdrop'] };
}

export const STILL_PHOTO: Program = { features: FEATURE.photo | FEATURE.still, effects: [] };
