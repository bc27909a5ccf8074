import { importChunk } from '../util/import-chunk.js';
import type { ModelSupport } from '../models/types.js';

/** The classic script is built with model-support.classic.ts in this file's place. */
export function loadModelSupport(): Promise<ModelSupport> {
  return importChunk({ name: 'models', title: 'Model support', load: () => import('../models/index.js') });
}
