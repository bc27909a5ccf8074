import { importBeside } from '../util/import-beside.js';
import type { ModelSupport } from '../models/types.js';

export function loadModelSupport(): Promise<ModelSupport> {
  return importBeside('pixel-blocks-models.js', 'Model support');
}
