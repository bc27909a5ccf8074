// Which settings do anything in a scene. The panel shows those first, and the snippet leaves out the rest.
import { definitions, isTimed as isTimedEffect } from '../../../src/effects/index.js';
import { Timeline } from '../../../src/playback/timeline.js';
import { guessKind, hasText, type Scene, type SceneSource, TEXT_STYLES } from '../../scene/scene.js';
import { effectsOf, isDefault, valueOf } from './manifest.js';

export const TIMELINE_SETTINGS = [
  'trigger',
  'trigger-target',
  'once',
  'duration',
  'easing',
  'sweep',
  'loop',
  'progress',
];
/** These name elements of the visitor's own page, which a saved picture and an iframe don't have. */
export const PAGE_SETTINGS = ['trigger-target', 'topple-onto'];
const MODEL_SETTINGS = ['spin', 'sampling'];

export function isTimed(effect: string): boolean {
  return definitions.has(effect) && isTimedEffect(definitions.get(effect)!);
}

/** It goes from one source to the next. */
export function isChanging(effect: string): boolean {
  return definitions.get(effect)?.kind === 'changing';
}

/** It takes the blocks away from the picture. */
export function isLeaving(effect: string): boolean {
  return definitions.get(effect)?.kind === 'leaving';
}

/** The effects that a setting tunes. */
export function ownersOf(name: string): string[] {
  const owners = [...definitions.values()].filter(({ bound }) =>
    bound.some(({ attribute }) => attribute === name),
  );
  return owners.map((effect) => effect.name);
}

/** An address without an extension could be anything. */
const mayBeModel = (source: SceneSource): boolean => (guessKind(source) ?? 'model') === 'model';

/** As its source or as the shape of its blocks. Either needs model support. */
export function mayHaveModel({ sources, settings: { shape = '' } }: Scene): boolean {
  return sources.some(mayBeModel) || /[./:]/.test(shape);
}

export function matters(scene: Scene, name: string): boolean {
  const effects = effectsOf(scene);
  const owners = ownersOf(name);
  if (owners.length)
    return owners.some((effect) => [...effects, valueOf(scene, 'transition')].includes(effect));
  if (['duration', 'easing', 'sweep'].includes(name) && !isDefault(scene, 'transition')) return true;
  if (TIMELINE_SETTINGS.includes(name)) return effects.some(isTimed);
  if (MODEL_SETTINGS.includes(name)) return scene.sources.some(mayBeModel);
  if (name === 'end') return scene.sources.length > 1;
  if (name === 'behind') return effects.length > 0 || !isDefault(scene, 'transition');
  if (name === 'dither') return !isDefault(scene, 'palette');
  if (name === 'key-tolerance') return !isDefault(scene, 'key-color');
  if (name === 'text') return !scene.sources.length;
  if (name.endsWith('-label')) return !isDefault(scene, 'controls');
  return true;
}

/** The same picture in the fewest settings. */
export function shortest(scene: Scene): Scene {
  const isNeeded = (name: string): boolean =>
    TEXT_STYLES.includes(name) ? hasText(scene) : matters(scene, name) && !isDefault(scene, name);
  return {
    sources: scene.sources,
    settings: Object.fromEntries(Object.entries(scene.settings).filter(([name]) => isNeeded(name))),
  };
}

/** The timeline that the element will make. Its `seconds` are 0 without timed effects. */
export function timelineOf(scene: Scene): Timeline {
  return new Timeline(
    effectsOf(scene)
      .filter(isTimed)
      .map((effect) => definitions.get(effect)!),
    [valueOf(scene, 'duration')].flat() as number[],
    scene.sources.length || 1,
    !!valueOf(scene, 'loop'),
    valueOf(scene, 'end') === 'last',
  );
}
