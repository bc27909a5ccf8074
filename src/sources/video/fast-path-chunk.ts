import { Chunk } from '../../util/chunk.js';

/** The classic script is built with fast-path-chunk.classic.ts in this file's place. */
export const FAST_PATH = new Chunk('The fast path for video', () => import('./fast-path.js'));
