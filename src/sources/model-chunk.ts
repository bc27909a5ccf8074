import type { ModelSupport } from '../models/types.js';
import { Chunk } from '../util/chunk.js';

/** The classic script is built with model-chunk.classic.ts in this file's place. */
export const MODELS = new Chunk<ModelSupport>('Model support', () => import('../models/index.js'));
