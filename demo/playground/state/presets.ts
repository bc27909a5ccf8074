import { guessKind, type Scene, type Settings } from '../../scene/scene.js';
import { asSlideshow, without, withSettings, withSources } from './edits.js';
import { type Group, groupOf } from './groups.js';
import { effectsOf } from './manifest.js';
import { isChanging } from './relevance.js';

/** A starting point. It replaces all the settings of its group, and no others. */
export interface Preset {
  title: string;
  group: Group;
  settings: Settings;
  /** The moment that its picture shows. */
  seconds: number;
}

const motion = (title: string, seconds: number, settings: Settings): Preset => ({
  title,
  group: 'motion',
  seconds,
  settings,
});
const look = (title: string, settings: Settings): Preset => ({ title, group: 'look', seconds: 0, settings });

export const PRESETS: Preset[] = [
  motion('Touch', 0.6, {}),
  motion('Vanish', 2.2, { effect: 'hold dissolve', duration: '1 2.5', loop: '' }),
  motion('Build', 1, { effect: 'assemble hold magnet', loop: '' }),
  motion('Flag', 0.5, { effect: 'wave magnet' }),
  motion('Current', 1.5, { effect: 'flow' }),
  motion('Crumble', 1.6, { effect: 'hold collapse gather', duration: '1 2 2', loop: '' }),
  motion('Fizz', 1, { effect: 'spray magnet', 'spray-rate': '0.12' }),
  motion('Morph', 2.7, { effect: 'hold morph magnet', duration: '2 1.5', loop: '' }),
  look('Photo', {}),
  look('Mosaic', { grid: '48', gap: '0.12' }),
  look('Beads', { grid: '40', shape: 'sphere' }),
];

/** What a slideshow goes on to, until the visitor adds pictures of their own. */
const COMPANIONS = ['dune.jpg', 'waves.jpg', 'city.jpg'];

const isSlideshow = ({ settings }: Preset): boolean => effectsOf({ sources: [], settings }).some(isChanging);

/** A text or a model can't be one of several sources. */
export function suits(preset: Preset, { sources }: Scene): boolean {
  return !isSlideshow(preset) || (sources.length > 0 && guessKind(sources[0]) !== 'model');
}

export function withPreset(before: Scene, preset: Preset): Scene {
  const [first, second] = before.sources;
  const companions = COMPANIONS.filter((url) => url !== first?.url)
    .slice(0, 2)
    .map((url) => ({ url }));
  const cast = isSlideshow(preset) && !second ? withSources(before, [first, ...companions]) : before;
  const scene = withSettings(
    without(cast, (name) => groupOf(name) === preset.group),
    preset.settings,
  );
  return second && preset.group === 'motion' ? asSlideshow(scene) : scene;
}
