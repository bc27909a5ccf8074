// The sources that change by themselves. They load together, as each is read in the same way.
export { animatedSource } from './animation.js';
export { canvasSource, loadVideo, polledSource, videoSource } from './live.js';
