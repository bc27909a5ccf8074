import { type Scene, type Settings, slidesOf } from '../../scene/scene.js';
import { withEverySlide, without, withoutLent, withSettings, withSources } from './edits.js';
import { type Group, groupOf } from './groups.js';
import { effectsOf } from './manifest.js';
import { isChanging } from './relevance.js';
import { STAND_IN_SELECTOR } from './stand-in.js';
import { isSameScene } from './store.js';

/** A starting point. It replaces all the settings of its group, and no others. */
export interface Preset {
  title: string;
  group: Group;
  settings: Settings;
  /** The moment that its picture shows. A pointer moves until then, if it needs one. */
  seconds: number;
}

const motion = (title: string, seconds: number, settings: Settings): Preset => ({
  title,
  group: 'motion',
  seconds,
  settings,
});
const look = (title: string, settings: Settings, seconds = 0): Preset => ({
  title,
  group: 'look',
  seconds,
  settings,
});

export const PRESETS: Preset[] = [
  motion('Touch', 0.6, {}),
  motion('Topple', 1.3, {
    effect: 'topple magnet',
    trigger: 'click',
    duration: '1.2',
    'topple-onto': STAND_IN_SELECTOR,
  }),
  motion('Scratch', 0.3, { effect: 'erase' }),
  motion('Vanish', 2.2, { effect: 'hold dissolve', duration: '1 2.5', loop: '' }),
  motion('Ripple', 0.55, { effect: 'ripple' }),
  motion('Shatter', 0.5, { effect: 'shatter', trigger: 'click' }),
  motion('Build', 1, { effect: 'assemble hold magnet', loop: '' }),
  motion('Flag', 0.5, { effect: 'wave magnet' }),
  motion('Current', 1.5, { effect: 'flow' }),
  motion('Crumble', 1.6, { effect: 'hold collapse gather', duration: '1 2 2', loop: '' }),
  motion('Fall', 0.8, { effect: 'gravity magnet' }),
  motion('Fizz', 1, { effect: 'spray magnet', 'spray-rate': '0.12' }),
  motion('Flip', 2.75, { effect: 'hold flip magnet', duration: '2 1.5', loop: '' }),
  motion('Morph', 2.7, { effect: 'hold morph magnet', duration: '2 1.5', loop: '' }),
  look('Photo', {}, 0.6),
  look('Relief', {
    look: 'voxel',
    grid: '64',
    depth: '0.1',
    'camera-yaw': '-22',
    'camera-pitch': '18',
    orbit: '',
  }),
  look('Bricks', { look: 'brick', 'camera-pitch': '-10', tilt: '10' }),
  look('Tiles', { look: 'photo', grid: '24', gap: '0.1', shape: 'tile' }),
  look('Pixels', { look: 'pixel', grid: '48' }),
  look('Beads', { grid: '40', shape: 'sphere', shadow: '0.4' }),
  look('Poster', { look: 'voxel', grid: '56', palette: '5', depth: '0.03' }),
  look('Handheld', { grid: '96', palette: '#0f380f #306230 #8bac0f #cadc9f', dither: '' }),
  look('Sand', { look: 'photo', grid: '320' }, 0.6),
];

/** What a slideshow goes on to, while the visitor has only one picture. */
const COMPANIONS = ['dune.jpg', 'waves.jpg', 'city.jpg'];

/** With fewer columns than this, the letters of a headline can't be read. */
const LEGIBLE_GRID = 200;

const isSlideshow = ({ settings }: Preset): boolean => effectsOf({ sources: [], settings }).some(isChanging);

function withGroup(scene: Scene, { group, settings }: Preset): Scene {
  return withSettings(
    without(scene, (name) => groupOf(name) === group),
    settings,
  );
}

/** For a text, the element itself picks as many blocks as the letters need. */
function withLook(before: Scene, preset: Preset): Scene {
  const scene = withGroup(before, preset);
  const isTooCoarse = !scene.sources.length && Number(scene.settings.grid) < LEGIBLE_GRID;
  return isTooCoarse ? withSettings(scene, { grid: undefined }) : scene;
}

function withMotion(before: Scene, preset: Preset): Scene {
  const own = withoutLent(before);
  const [first, second] = slidesOf(own);
  const lent =
    isSlideshow(preset) && !second ? COMPANIONS.filter((url) => url !== first.url).slice(0, 2) : [];
  const filled = lent.length ? withSources(own, [first, ...lent.map((url) => ({ url }))]) : own;
  const scene = withEverySlide(withGroup(filled, preset));
  // Blocks turn in place only between pictures of one shape.
  if (!effectsOf(scene).includes('flip') || 'fit' in scene.settings) return { ...scene, lent };
  return { ...withSettings(scene, { fit: 'cover' }), lent: [...lent, 'fit'] };
}

export function withPreset(scene: Scene, preset: Preset): Scene {
  return (preset.group === 'look' ? withLook : withMotion)(scene, preset);
}

/** A look has one grid for a text and another for a picture, so the chosen look is applied again to new sources. */
export function withLookOf(before: Scene, scene: Scene): Scene {
  const chosen = PRESETS.find(
    (preset) => preset.group === 'look' && isSameScene(withLook(before, preset), before),
  );
  return chosen ? withLook(scene, chosen) : scene;
}
