// An animated SVG is drawn from its <img> at each frame. Browsers run the animation only while that image is rendered:
// `opacity: 0` lets it run, but `visibility: hidden` stops it.
import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import type { ImageFile } from './image-file.js';
import { polledSource } from './live.js';
import type { Source } from './source.js';

const ANIMATION_MARKUP = /<(\w+:)?(animate\w*|set)[\s/>]|@(-webkit-)?keyframes/;
/** Without its file, an SVG is drawn twice, this long apart and at this many pixels a side, to see if it changes. */
const SAMPLE_INTERVAL_MS = 100;
const SAMPLE_SIDE = 64;

export async function svgSource(still: Source, image: HTMLImageElement, file?: ImageFile): Promise<Source> {
  // Chromium draws an SVG in the colour scheme that its image had when styles were last computed.
  getComputedStyle(image).getPropertyValue('color-scheme');
  const isAnimated = file ? ANIMATION_MARKUP.test(file.start) : await looksAnimated(image);
  return isAnimated ? { ...polledSource(still, image), live: 'animation' } : still;
}

/** An SVG that shows nothing counts as animated, as it is probably about to fade in. */
async function looksAnimated(image: HTMLImageElement): Promise<boolean> {
  const sample = (): Uint8ClampedArray => {
    const context = createContext(SAMPLE_SIDE, SAMPLE_SIDE, true);
    context.drawImage(image, 0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
    return context.getImageData(0, 0, SAMPLE_SIDE, SAMPLE_SIDE).data;
  };
  const before = sample();
  if (!before.some(Boolean)) return true;
  await new Promise((resolve) => setTimeout(resolve, SAMPLE_INTERVAL_MS));
  return sample().some((value, at) => value !== before[at]);
}

export function foreignObjectFailure(name: string): Failure {
  return new Failure(
    'unsupported',
    `${name} has a <foreignObject>, so it may not be read. ` +
      "Remove it, or allow data: in the img-src of the page's Content-Security-Policy.",
  );
}
