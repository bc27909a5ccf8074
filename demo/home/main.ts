import { OffsetWorkers } from 'pixel-blocks/workers';
import type { PixelBlocks } from 'pixel-blocks';
import { haunt } from '../scene/ghost.js';
import { sampleVideo } from '../scene/samples.js';
import { offerDeleting } from './cards.js';
import { offerChoices } from './chooser.js';
import { showGallery } from './gallery.js';
import { controlMotion } from './motion.js';
import { followSteps, tellMorph } from './story.js';

showGallery(document.querySelector('#presets')!);
controlMotion(document.querySelector('#motion')!);
followSteps(document.querySelector('#fall')!);
tellMorph(document.querySelector('#morph')!);
document.querySelectorAll<PixelBlocks>('[data-wander]').forEach((element) => haunt(element));
document.querySelectorAll('[data-chooser]').forEach(offerChoices);
document.querySelectorAll<HTMLElement>('.cards li').forEach(offerDeleting);

const globe = document.querySelector<PixelBlocks>('#globe')!;
globe.src = sampleVideo();
const createWorker = (): Worker =>
  new Worker(new URL('./globe-worker.ts', import.meta.url), { type: 'module' });
globe.addEventListener('load', () => new OffsetWorkers(globe, { createWorker, count: 2 }).run(), {
  once: true,
});
