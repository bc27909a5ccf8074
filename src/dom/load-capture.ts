import { importChunk } from '../util/import-chunk.js';
import type { CaptureSupport } from './types.js';

/** The classic script is built with load-capture.classic.ts in this file's place. */
export function loadCapture(): Promise<CaptureSupport> {
  return importChunk({ name: 'capture', title: 'Element capture', load: () => import('./capture.js') });
}
