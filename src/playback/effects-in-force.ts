import { type Definition, definitions, isTimed } from '../effects/index.js';
import type { Settings } from '../settings/table.js';
import { words } from '../util/setting.js';

export interface EffectsInForce {
  /** In the order that the `effect` attribute has them. */
  effects: Definition[];
  /** The effect that takes the blocks to a new source. */
  transition?: Definition;
  isMotionReduced: boolean;
  /** Blocks may go anywhere on the page. */
  crossesPage?: boolean;
}

/** With motion reduced, only the effects that script can scrub stay in force, and those that uncover the page. */
export function effectsInForce(settings: Settings, prefersReducedMotion: boolean): EffectsInForce {
  const { motion } = settings;
  const isMotionReduced = motion === 'never' || (motion === 'auto' && prefersReducedMotion);
  const [effects, [changing]] = [settings.effect, settings.transition].map((names) =>
    words(names)
      .flatMap((name) => definitions.get(name) ?? [])
      .filter(
        (definition) =>
          !definition.isOff &&
          (!isMotionReduced || definition.state || (isTimed(definition) && !definition.simulation)),
      ),
  );
  const crossesPage =
    settings.bleed === 'page' ||
    effects.some(({ crossesPageBy }) => settings[crossesPageBy as keyof Settings]);
  return {
    effects,
    transition: isMotionReduced ? undefined : changing?.transition,
    isMotionReduced,
    crossesPage,
  };
}

/** Whether the picture is whole when the page opens. The timeline knows better, but its code loads only later. */
export function opensWhole({ trigger }: Settings, inForce: EffectsInForce, progress?: number): boolean {
  const first = inForce.effects.find(isTimed);
  if (!first || inForce.isMotionReduced) return true;
  if (progress === undefined && /hover|click/.test(trigger)) return true;
  return first.kind === 'arriving' ? progress === 1 : !progress;
}

/** The effect that takes a slideshow from one slide to the next. Without one, the timeline has a single slide. */
export function slideEffectOf({ effects }: EffectsInForce): Definition | undefined {
  return effects.find(({ kind }) => kind === 'changing');
}

/** At most one simulation runs: that of the first effect that has one. */
export function simulationOf({ effects }: EffectsInForce): Definition['simulation'] {
  return effects.find(({ simulation }) => simulation)?.simulation;
}

export function readsInput({ effects }: EffectsInForce, input: 'pointers' | 'presses'): boolean {
  return effects.some(({ reads }) => reads?.includes(input));
}
