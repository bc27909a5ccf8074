// The classic script is built with prefetch.classic.ts in this file's place.
import { BACKENDS, PAIRING } from '../core/chunks.js';
import {
  BY_CONTENT,
  LARGE_IMAGE,
  LARGE_PIXELS,
  MODELS,
  MOVING,
  PALETTE,
  SHAPES,
  TEXT,
} from '../sources/chunks.js';
import { kindOf, type SourceInput } from '../sources/input.js';
import type { Chunk } from '../util/chunk.js';
import type { LayoutState } from './state.js';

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
  if (/text/.test(content.kind) || content.hasMarkedSlides) TEXT.prefetch();
  if (!/^(cube|tile)$/.test(settings.shape)) SHAPES.prefetch();
  if (content.naturalSize.width * content.naturalSize.height > LARGE_PIXELS) LARGE_IMAGE.prefetch();
  if (settings.palette) PALETTE.prefetch();
  if (content.inputs.length > 1 || inForce.transition) PAIRING.prefetch();
  if (hasChosenBackend) return;
  hasChosenBackend = true;
  // Many browsers have `navigator.gpu` but no adapter.
  const adapter = settings.backend !== 'webgl2' && (await navigator.gpu?.requestAdapter().catch(() => null));
  BACKENDS[adapter ? 'webgpu' : 'webgl2'].prefetch();
}
