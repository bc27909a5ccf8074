// Times the default hero: a photo that fills the window, with the default settings and a pointer that keeps moving.
import type { PixelBlocks } from 'pixel-blocks';
import { wander } from '../scene/wander.js';
import type { Backend } from './backends.js';
import { HERO } from './cases.js';
import type { Result } from './report.js';
import { withElement } from './trial.js';

const PHOTO = 'colosseum.jpg';
/** The element first gets time to choose a quality that suits the device. */
const [SETTLING_MS, TIMED_MS] = [2000, 2000];
const POINTER_LAP_MS = 4000;

/** Resolves with how many frames the element drew each second, and the longest that the page waited for one. */
async function stir(element: PixelBlocks, durationMs: number): Promise<{ rate: number; longestMs: number }> {
  const [start, framesBefore] = [performance.now(), element.stats.frames];
  let [now, longestMs] = [start, 0];
  while (now - start < durationMs && element.isConnected) {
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
  const settling = await stir(element, SETTLING_MS);
  const { rate, longestMs } = await stir(element, TIMED_MS);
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
