// How the motion of one source becomes that of a slideshow, and back.
import type { Scene, Settings } from '../../scene/scene.js';
import { attributeNamed, effectsOf, valueOf } from './manifest.js';
import { isChanging, isLeaving, isTimed } from './relevance.js';

/** The settings that differ between the two. */
export const SLIDESHOW_SETTINGS = ['effect', 'duration', 'loop'];

interface Step {
  effect: string;
  seconds: number;
}

function addedStep(effect: string): Step {
  return { effect, seconds: JSON.parse(attributeNamed('duration').default) };
}

/** Adds a step to the next slide, and one in which a slide is whole. */
function withSlideSteps(steps: Step[], waitsForVisitor: boolean): Step[] {
  const [hold, morph] = ['hold', 'morph'].map(addedStep);
  const leaving = steps.findIndex(({ effect }) => isLeaving(effect));
  const whole = leaving < 0 ? steps : steps.slice(0, leaving);
  if (whole.some(({ effect }) => effect === 'hold')) return [...steps, morph];
  // A click or a hover must be answered at once, so the hold then comes last.
  if (waitsForVisitor) return [...steps, morph, hold];
  return [...steps.toSpliced(whole.length, 0, hold), morph];
}

/** Several sources need an effect that goes from one to the next, and a loop to go round. */
export function slideshowMotion(scene: Scene): Partial<Settings> {
  const effects = effectsOf(scene);
  if (effects.some(isChanging)) return { loop: '' };
  const durations = [valueOf(scene, 'duration')].flat() as number[];
  // Blocks that gravity has pulled down stay down. Collapse is the same fall, as a step that ends.
  const falls = effects.includes('gravity') && !effects.includes('collapse');
  const timed = effects
    .filter(isTimed)
    .map((effect, index) => ({ effect, seconds: durations[index % durations.length] }));
  const steps = withSlideSteps(
    falls ? [...timed, addedStep('collapse')] : timed,
    ['click', 'hover'].includes(`${valueOf(scene, 'trigger')}`),
  );
  const live = effects.filter((effect) => !isTimed(effect) && effect !== 'gravity');
  return {
    loop: '',
    effect: [...steps.map(({ effect }) => effect), ...live].join(' '),
    ...(durations.length > 1 && { duration: steps.map(({ seconds }) => seconds).join(' ') }),
  };
}

/** One source has no next one to go to. */
export function singleMotion(scene: Scene): Partial<Settings> {
  if (!effectsOf(scene).some(isChanging)) return {};
  const left = effectsOf(scene).filter((effect) => !isChanging(effect));
  if (left.some((effect) => isTimed(effect) && effect !== 'hold')) return { effect: left.join(' ') };
  const effect = left.filter((effect) => effect !== 'hold').join(' ') || undefined;
  return { effect, loop: undefined, duration: undefined };
}
