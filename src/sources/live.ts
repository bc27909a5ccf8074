// Sources that change: a video, a canvas, or an image that moves.
import { Failure } from '../util/failure.js';
import { formLive } from './live-formation.js';
import { pictureSource } from './picture.js';
import { snapshot } from './snapshot.js';
import type { Source } from './source.js';

export { videoSource } from './video/index.js';
export { loadVideo } from './video/load.js';

/**
 * Makes a still source live, for an image that changes without telling. It is read again after each `refresh`.
 * `isScalable` says that the image gains detail when it is drawn larger, as an SVG does.
 */
export function polledSource(
  still: Source,
  image: CanvasImageSource,
  hasFrame = (): boolean => true,
  isScalable = true,
): Source {
  const frames = { image, size: still, count: 0, hasFrame, isScalable };
  return {
    ...still,
    form: async (options) => formLive(frames, options),
    refresh: () => frames.count++,
    watch: () => true,
  };
}

export function canvasSource(canvas: HTMLCanvasElement): Source {
  const size = { width: canvas.width, height: canvas.height };
  const hasFrame = (): boolean => canvas.width * canvas.height > 0;
  if (!hasFrame()) throw new Failure('load', 'The canvas has no pixels. Give it a width and a height.');
  const source = pictureSource(canvas, size, 'What the canvas shows', () => snapshot(canvas, size));
  return { ...(source.failure ? source : polledSource(source, canvas, hasFrame, false)), live: 'page' };
}
