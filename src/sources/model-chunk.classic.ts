import type { ModelSupport } from '../models/types.js';
import { ChunkBeside } from '../util/chunk-beside.js';

export const MODELS = new ChunkBeside<ModelSupport>('Model support', 'pixel-blocks-models.js');
