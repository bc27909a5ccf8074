// Which tab of the panel a setting belongs to. One that is named nowhere here is under "Page", so a new one
// appears by itself.
import { definitions } from '../../../src/effects/index.js';
import type { Scene } from '../../scene/scene.js';
import { effectsOf } from './manifest.js';
import { ownersOf, TIMELINE_SETTINGS } from './relevance.js';

export type Group = 'motion' | 'look' | 'page';

const SETTINGS_AN_EFFECT = 2;
const MAIN: Record<Group, string[]> = {
  motion: ['duration', 'trigger', 'sweep', 'loop', 'end', 'spin'],
  look: ['grid', 'depth', 'gap', 'shadow', 'palette'],
  page: ['alt', 'width', 'height', 'fit', 'behind', 'key-color'],
};
const MOTION = ['effect', 'transition', ...TIMELINE_SETTINGS];
const LOOK = [
  'look',
  'shape',
  'bevel',
  'gloss',
  'light-angle',
  'dither',
  'depth-map',
  'tilt',
  'orbit',
  'sampling',
];

export function groupOf(name: string): Group {
  if ([...MAIN.motion, ...MOTION].includes(name) || ownersOf(name).length) return 'motion';
  return [...MAIN.look, ...LOOK].includes(name) || name.startsWith('camera-') ? 'look' : 'page';
}

/** The few settings that show without being asked for. An effect declares its most telling ones first. */
export function mainSettings(scene: Scene, group: Group): string[] {
  const tuning = effectsOf(scene).flatMap((effect) =>
    definitions.get(effect)!.bound.slice(0, SETTINGS_AN_EFFECT),
  );
  return [
    ...new Set([...(group === 'motion' ? tuning.map(({ attribute }) => attribute) : []), ...MAIN[group]]),
  ];
}
