import type { PixelBlocks } from 'pixel-blocks';
import { applyMarkup, markupOf } from '../scene/markup.js';
import type { Scene } from '../scene/scene.js';
import { bleedForSaving, restForSaving } from './export/capture.js';
import { valueOf } from './state/manifest.js';
import { PAGE_SETTINGS, shortest } from './state/relevance.js';

/** The clock moves only when it is asked to, and the governor has no say. */
const STEPPED = {
  paused: '',
  // With its pause button pressed, an element would skip its transitions.
  controls: 'false',
  trigger: 'visible',
  ...Object.fromEntries(PAGE_SETTINGS.map((name) => [name, ''])),
  motion: 'always',
  quality: 'full',
  loading: 'eager',
};

/** Lends an element that is out of sight, for as long as the work takes. */
export async function offstage<Result>(work: (element: PixelBlocks) => Promise<Result>): Promise<Result> {
  const holder = Object.assign(document.createElement('div'), { className: 'offstage', inert: true });
  const element = holder.appendChild(document.createElement('pixel-blocks'));
  applyMarkup(element, markupOf({ sources: [], settings: STEPPED }));
  document.body.append(holder);
  try {
    return await work(element);
  } finally {
    holder.remove();
  }
}

/** Puts a scene on such an element, at its start. Resolves with whether it has blocks. */
export async function rehearse(element: PixelBlocks, scene: Scene): Promise<boolean> {
  const rest = restForSaving(scene);
  const bleed = bleedForSaving(valueOf(scene, 'bleed'));
  const settings = { ...shortest(scene).settings, ...STEPPED, rest, bleed };
  applyMarkup(element, markupOf({ ...scene, settings }));
  const isReady = await element.ready;
  element.reset();
  return isReady;
}
