// The code that an element loads late, and which of it a state needs.
import { BACKENDS, PAIRING } from '../core/chunks.js';
import { TEXT_LAYOUT, TRIGGERS } from '../page/chunks.js';
import { BY_CONTENT, MODELS, MOVING, PALETTE, TEXT } from '../sources/chunks.js';
import { kindOf, type SourceInput } from '../sources/input.js';
import { Chunk } from '../util/chunk.js';
import type { LayoutState } from './state.js';

export const RUNTIME = new Chunk('The code that draws blocks', () => import('./blocks/runtime.js'));
export const OVERLAY = new Chunk(
  'The code that lays blocks over the page',
  () => import('./over-page/index.js'),
);
export const BUTTONS = new Chunk('The code for controls', () => import('./buttons.js'));
export const ORBIT = new Chunk('Support for orbit', () => import('../page/orbit.js'));

/** The chunks without which the runtime gets no request. */
export function chunksFor({ settings, inForce, page }: LayoutState): Chunk<unknown>[] {
  const { kind, isMarked } = page.content;
  const { effects, transition } = inForce;
  return [
    RUNTIME,
    (isMarked || kind === 'child-text') && OVERLAY,
    /text/.test(kind) && TEXT_LAYOUT,
    settings.controls && BUTTONS,
    settings.orbit && ORBIT,
    (/hover|click|scroll/.test(settings.trigger) || settings.triggerTarget) && TRIGGERS,
    ...[...effects, transition].map((effect) => effect?.code),
  ].filter((chunk) => chunk instanceof Chunk);
}

function likelyChunksFor(input: SourceInput): Chunk<unknown>[] {
  if (/Video|Canvas/.test(kindOf(input))) return [MOVING];
  if (typeof input === 'string')
    return input ? [BY_CONTENT, /\.gl(b|tf)/i.test(input) ? MODELS : MOVING] : [];
  return /\.gif\b/i.test((input as HTMLImageElement).currentSrc) ? [MOVING] : [];
}

let hasChosenBackend = false;

/** Starts to fetch what the runtime is likely to ask for once it has loaded, so that no download waits for another. */
export async function prefetchFor({ settings, inForce, page: { content } }: LayoutState): Promise<void> {
  for (const { input } of content.inputs) for (const chunk of likelyChunksFor(input)) chunk.prefetch();
  if (/text/.test(content.kind)) TEXT.prefetch();
  if (settings.palette) PALETTE.prefetch();
  if (content.inputs.length > 1 || inForce.transition) PAIRING.prefetch();
  if (hasChosenBackend) return;
  hasChosenBackend = true;
  // Many browsers have `navigator.gpu` but no adapter.
  const adapter = settings.backend !== 'webgl2' && (await navigator.gpu?.requestAdapter().catch(() => null));
  BACKENDS[adapter ? 'webgpu' : 'webgl2'].prefetch();
}
