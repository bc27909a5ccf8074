import { SAMPLES } from '../scene/samples.js';

/** A model has no plain picture of its own, so without a GPU it needs a child image. */
export function postersFor(src: string): HTMLImageElement[] {
  const poster = SAMPLES[src]?.poster;
  return poster ? [Object.assign(new Image(), { src: poster, alt: '' })] : [];
}
