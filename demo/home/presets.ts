import { SAMPLES, sampleVideo, TEXT_LOOK } from '../scene/samples.js';
import type { Scene } from '../scene/scene.js';

export interface Preset {
  title: string;
  scene: Scene;
}

function pictures(title: string, names: string[], settings: Scene['settings']): Preset {
  const alt = names.map((name) => SAMPLES[name].alt).join('. ');
  return { title, scene: { sources: names.map((url) => ({ url })), settings: { alt, ...settings } } };
}

function words(title: string, text: string, settings: Scene['settings']): Preset {
  return { title, scene: { sources: [], settings: { text, ...TEXT_LOOK, ...settings } } };
}

export const PRESETS: Preset[] = [
  pictures('Build', ['mark.svg'], { effect: 'assemble hold', loop: '' }),
  pictures('Flag', ['waves.jpg'], { effect: 'wave' }),
  pictures('Product', ['model.glb'], { effect: 'magnet', tilt: '15' }),
  words('Not found', '404', { effect: 'gravity magnet', 'gravity-stagger': '2' }),
  pictures('Slideshow', ['dune.jpg', 'city.jpg', 'lake.jpg'], { effect: 'hold morph', loop: '' }),
  pictures('Current', [sampleVideo()], { effect: 'flow' }),
  pictures('Rise', ['logo.svg'], { effect: 'gather hold', loop: '' }),
  pictures('Shatter', ['colosseum.jpg'], { effect: 'hold shatter', duration: '1 2', loop: '' }),
  words('Fizz', 'Hello', {
    effect: 'spray',
    color: '#2f86ff',
    'spray-rate': '0.2',
    'spray-gravity': '-0.15',
  }),
  pictures('Beads', [sampleVideo()], { effect: 'wave magnet', shape: 'sphere', grid: '32' }),
  pictures('Flip', ['waves.jpg', 'dune.jpg'], { effect: 'hold flip', loop: '' }),
  pictures('Pond', ['lake.jpg'], { effect: 'ripple' }),
  pictures('Sand', ['dune.jpg'], { effect: 'hold dissolve', duration: '1 3', grid: '200', loop: '' }),
  pictures('Scratch', ['city.jpg'], { effect: 'erase', 'erase-radius': '0.1' }),
  pictures('Rubble', ['mark.svg'], { effect: 'hold collapse hold', duration: '1 2 0.5', loop: '' }),
  pictures('Topple', ['mark.svg'], { effect: 'hold topple', duration: '1 3', loop: '' }),
];
