import { SAMPLES, TEXT_LOOK } from '../scene/samples.js';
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
  pictures('Touch', ['cat.jpg'], { effect: 'magnet' }),
  pictures('Build', ['mark.svg'], { effect: 'assemble hold', loop: '' }),
  pictures('Flag', ['rocket.jpg'], { effect: 'wave', grid: '110' }),
  words('Not found', '404', { effect: 'gravity magnet', 'gravity-stagger': '2' }),
  pictures('Current', ['video.webm'], { effect: 'flow', grid: '140' }),
  pictures('Product', ['model.glb'], { effect: 'magnet', tilt: '15' }),
  pictures('Vanish', ['photo.jpg'], { effect: 'hold dissolve', duration: '1 3', loop: '' }),
  words('Fizz', 'Hello', {
    effect: 'spray',
    color: '#2f86ff',
    'spray-rate': '0.2',
    'spray-gravity': '-0.15',
  }),
  pictures('Slideshow', ['photo.jpg', 'cat.jpg', 'rocket.jpg'], { effect: 'hold morph', loop: '' }),
  pictures('Rise', ['logo.svg'], { effect: 'gather hold', grid: '120', loop: '' }),
  pictures('Beads', ['video.webm'], { effect: 'wave magnet', shape: 'sphere', grid: '40' }),
  pictures('Rubble', ['mark.svg'], { effect: 'hold collapse hold', duration: '1 2 0.5', loop: '' }),
];
