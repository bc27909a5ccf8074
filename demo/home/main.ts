import { OffsetWorkers } from 'pixel-blocks/workers';
import type { PixelBlocks } from 'pixel-blocks';
import { offerPause } from '../pause.js';
import { sampleVideo } from '../scene/samples.js';
import { offerDeleting } from './cards.js';
import { offerChoices } from './chooser.js';
import { pauseFlights } from './flights.js';
import { showGallery } from './gallery.js';
import { offerToppling } from './headline.js';
import { addPicture, pausePictures } from './pictures.js';
import { openShop } from './shop.js';
import { followSteps, tellMorph } from './story.js';

offerPause(document.querySelector('#motion')!, (isPaused) => {
  document.body.classList.toggle('is-still', isPaused);
  pausePictures(isPaused);
  pauseFlights(isPaused);
});
document.querySelectorAll('pixel-blocks').forEach(addPicture);
showGallery(document.querySelector('#presets')!, document.querySelector('#preset')!);
offerToppling(
  document.querySelector('h1')!,
  document.querySelector('#topple')!,
  document.querySelector('#photo')!,
);
openShop(document.querySelector('.shop')!);
followSteps(document.querySelector('#fall')!);
tellMorph(document.querySelector('#morph')!);
document.querySelectorAll('[data-chooser]').forEach(offerChoices);
document.querySelectorAll<HTMLElement>('.cards li').forEach(offerDeleting);

const globe = document.querySelector<PixelBlocks>('#globe')!;
globe.src = sampleVideo();
const createWorker = (): Worker =>
  new Worker(new URL('./globe-worker.ts', import.meta.url), { type: 'module' });
globe.addEventListener('load', () => new OffsetWorkers(globe, { createWorker, count: 2 }).run(), {
  once: true,
});
