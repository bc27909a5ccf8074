import { Chunk } from '../util/chunk.js';
import type { CaptureSupport } from './types.js';

/** The classic script is built with capture-chunk.classic.ts in this file's place. */
export const CAPTURE = new Chunk<CaptureSupport>('Element capture', () => import('./capture.js'));
