// The classic script has this folder in a file of its own, which must not import the effects a second time.
import type { EffectsInForce } from '../../playback/effects-in-force.js';

/** Whether blocks take the show from one slide to the next. */
export function hasTransition({ transition, effects }: EffectsInForce): boolean {
  return !!transition || effects.some(({ kind }) => kind === 'changing');
}
