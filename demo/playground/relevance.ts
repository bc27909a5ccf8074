// Which settings do anything in a scene. The panel shows those first, and the snippet leaves out the rest.
import { definitions, isTimed as isTimedEffect } from '../../src/effects/index.js';
import { guessKind, type Scene, TEXT_STYLES } from '../scene/scene.js';
import { effectsOf, isDefault, valueOf } from './manifest.js';

export const TIMELINE_SETTINGS = ['trigger', 'duration', 'easing', 'loop', 'progress'];
const MODEL_SETTINGS = ['spin', 'sampling'];

export function isTimed(effect: string): boolean {
  return definitions.has(effect) && isTimedEffect(definitions.get(effect)!);
}

/** The effects that a setting tunes. */
export function ownersOf(name: string): string[] {
  const owners = [...definitions.values()].filter(({ bound }) =>
    bound.some(({ attribute }) => attribute === name),
  );
  return owners.map((effect) => effect.name);
}

export function matters(scene: Scene, name: string): boolean {
  const effects = effectsOf(scene);
  const owners = ownersOf(name);
  if (owners.length) return owners.some((effect) => effects.includes(effect));
  if (['duration', 'easing'].includes(name) && !isDefault(scene, 'transition')) return true;
  if (TIMELINE_SETTINGS.includes(name)) return effects.some(isTimed);
  if (MODEL_SETTINGS.includes(name))
    return scene.sources.some((source) => (guessKind(source) ?? 'model') === 'model');
  if (name === 'key-tolerance') return !isDefault(scene, 'key-color');
  if (name === 'pause-label') return !isDefault(scene, 'controls');
  return true;
}

/** The same picture in the fewest settings. */
export function shortest(scene: Scene): Scene {
  const isNeeded = (name: string): boolean =>
    TEXT_STYLES.includes(name) || (matters(scene, name) && !isDefault(scene, name));
  return {
    ...scene,
    settings: Object.fromEntries(Object.entries(scene.settings).filter(([name]) => isNeeded(name))),
  };
}

/** 0 without timed effects. */
export function timelineSeconds(scene: Scene): number {
  const durations = [valueOf(scene, 'duration')].flat() as number[];
  const timed = effectsOf(scene).filter(isTimed);
  const laps = timed.some((effect) => definitions.get(effect)!.kind === 'changing')
    ? scene.sources.length || 1
    : 1;
  return laps * timed.reduce((sum, _, index) => sum + durations[index % durations.length], 0);
}
