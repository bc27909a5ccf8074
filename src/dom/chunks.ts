import { Chunk } from '../util/chunk.js';

export const BLOCKS = new Chunk('Support for transitions', () => import('./blocks/transitions.js'));
/** It is apart from the rest because the library in it is large, and images need none of it. */
export const CAPTURE = new Chunk('Element capture', () => import('./capture/index.js'));
