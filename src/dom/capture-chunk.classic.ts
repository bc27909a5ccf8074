import { ChunkBeside } from '../util/chunk-beside.js';

export const CAPTURE = new ChunkBeside<typeof import('./capture.js')>(
  'Element capture',
  'pixel-blocks-capture.js',
);
