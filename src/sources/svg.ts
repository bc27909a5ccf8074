// An animated SVG is drawn from its <img> at each frame. Browsers run the animation only while that image is rendered:
// `opacity: 0` lets it run, but `visibility: hidden` stops it.
import { createContext } from '../util/canvas.js';
import { Failure } from '../util/failure.js';
import { MOVING } from './chunks.js';
import type { ImageFile } from './image-file.js';
import type { Source } from './source.js';

const ANIMATION_ELEMENT = /<(\w+:)?(animate\w*|set)[\s/>]/;
const KEYFRAMES = /@(-webkit-)?keyframes/;
/** Without its file, an SVG is drawn twice, this long apart and at this many pixels a side, to see if it changes. */
const SAMPLE_INTERVAL_MS = 100;
const SAMPLE_SIDE = 64;

/** Gives `still` itself if the picture doesn't move. */
export async function svgSource(
  still: Source,
  image: HTMLImageElement,
  name: string,
  file?: ImageFile,
): Promise<Source> {
  // Chromium draws an SVG in the colour scheme that its image had when styles were last computed.
  getComputedStyle(image).getPropertyValue('color-scheme');
  const hasAnimationElement = !!file && ANIMATION_ELEMENT.test(file.start);
  // Firefox draws such an animation on a canvas only as it starts, which may be blank.
  if (hasAnimationElement && CSS.supports('-moz-orient', 'inline'))
    throw new Failure(
      'unsupported',
      `Firefox can't draw the <animate> elements of ${name} in blocks. Use CSS animations.`,
    );
  const isAnimated = file ? hasAnimationElement || KEYFRAMES.test(file.start) : await looksAnimated(image);
  return isAnimated ? { ...(await MOVING.load()).polledSource(still, image), live: 'animation' } : still;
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
