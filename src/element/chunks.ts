// The code that an element loads late, and which of it a state needs.
import { TEXT_LAYOUT, TRIGGERS } from '../page/chunks.js';
import { Chunk } from '../util/chunk.js';
import type { LayoutState } from './state.js';

export const RUNTIME = new Chunk('The code that draws blocks', () => import('./blocks/runtime.js'));
export const OVERLAY = new Chunk(
  'The code that lays blocks over the page',
  () => import('./over-page/index.js'),
);
export const BUTTONS = new Chunk('The code for controls', () => import('./buttons.js'));
export const SHOW = new Chunk('Support for captions and swipes', () => import('./show/index.js'));
export const ORBIT = new Chunk('Support for orbit', () => import('../page/orbit.js'));
export const PAGE_CANVAS = new Chunk('Support for bleed="page"', () => import('./page-canvas.js'));

/** The chunks without which the runtime gets no request. */
export function chunksFor({ settings, inForce, page }: LayoutState): Chunk<unknown>[] {
  const { kind, isMarked, hasMarkedSlides } = page.content;
  const { effects, transition } = inForce;
  return [
    RUNTIME,
    (isMarked || kind === 'child-text') && OVERLAY,
    (/text/.test(kind) || hasMarkedSlides) && TEXT_LAYOUT,
    settings.controls && BUTTONS,
    settings.orbit && ORBIT,
    inForce.crossesPage && PAGE_CANVAS,
    (/hover|click|scroll/.test(settings.trigger) || settings.triggerTarget) && TRIGGERS,
    ...[...effects, transition].map((effect) => effect?.code),
  ].filter((chunk) => chunk instanceof Chunk);
}
