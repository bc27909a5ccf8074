// Times the default hero: a photo that fills the window, with the default settings and a pointer that keeps moving.
import type { PixelBlocks } from 'pixel-blocks';
import { wander } from '../scene/wander.js';
import type { Backend } from './backends.js';
import { HERO } from './cases.js';
import type { Result } from './report.js';
import { withElement } from './trial.js';

const PHOTO = 'colosseum.jpg';
const SPELL_MS = 2000;
/** The element needs this many frames to choose a quality, and a slow device gets a few spells to draw them. */
const [SETTLING_FRAMES, MAX_SETTLING_SPELLS] = [30, 4];
const POINTER_LAP_MS = 4000;

/** Resolves with how many frames the element drew each second, and the longest that the page waited for one. */
async function stir(element: PixelBlocks): Promise<{ rate: number; longestMs: number }> {
  const [start, framesBefore] = [performance.now(), element.stats.frames];
  let [now, longestMs] = [start, 0];
  while (now - start < SPELL_MS && element.isConnected) {
    element.pointers = [wander(now / POINTER_LAP_MS)];
    await new Promise(requestAnimationFrame);
    longestMs = Math.max(longestMs, performance.now() - now);
    now = performance.now();
  }
  return { rate: (1000 * (element.stats.frames - framesBefore)) / (now - start), longestMs };
}

async function measure(element: PixelBlocks, start: number): Promise<string> {
  const readyMs = performance.now() - start;
  let lowered = '';
  element.addEventListener('qualitychange', ({ detail }) => {
    lowered = ` The element chose ${Math.round(100 * detail.resolution)}% of the resolution.`;
  });
  const settling = await stir(element);
  for (let spell = 1; spell < MAX_SETTLING_SPELLS && element.stats.frames < SETTLING_FRAMES; spell++)
    await stir(element);
  const { rate, longestMs } = await stir(element);
  if (!settling.rate && !rate) throw new Error('The pointer moved no blocks.');
  const { offsetWidth, offsetHeight, stats } = element;
  return (
    `${rate.toFixed(1)} frames a second, with ${stats.blocks} blocks in ${offsetWidth} x ${offsetHeight} CSS pixels. ` +
    `It was ready in ${Math.round(readyMs)} ms. The longest frame took ${Math.round(settling.longestMs)} ms at first, ` +
    `and ${Math.round(longestMs)} ms later.${lowered}`
  );
}

export async function timeHero(backend: Backend, signal: AbortSignal): Promise<Result> {
  const parent = document.querySelector('#hero')!;
  const trial = { backend, parent, attributes: { fit: 'cover' }, pictures: [PHOTO], signal };
  const start = performance.now();
  return {
    name: HERO,
    verdict: 'passed',
    detail: await withElement(trial, (element) => measure(element, start)),
  };
}
