import { Chunk } from '../util/chunk.js';

/** The classic script is built with capture-chunk.classic.ts in this file's place. */
export const CAPTURE = new Chunk('Element capture', () => import('./capture.js'));
