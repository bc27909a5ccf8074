// The code for each kind of source other than a still picture, and for palettes. It loads on first use.
import { Chunk } from '../util/chunk.js';

export { MODELS } from './model-chunk.js';
export const BY_CONTENT = new Chunk('The code that tells what a file holds', () => import('./sniff.js'));
export const MOVING = new Chunk('Support for moving pictures', () => import('./moving.js'));
export const TEXT = new Chunk('Text support', () => import('./text/index.js'));
export const PALETTE = new Chunk('Palette support', () => import('./palette/index.js'));
