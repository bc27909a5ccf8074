import type { ModelSupport } from '../models/types.js';

/** The classic script is built with model-support.classic.ts in this file's place. */
export function loadModelSupport(): Promise<ModelSupport> {
  return import('../models/index.js');
}
