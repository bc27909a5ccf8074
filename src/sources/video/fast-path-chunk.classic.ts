import { ChunkBeside } from '../../util/chunk-beside.js';

export const FAST_PATH = new ChunkBeside<typeof import('./fast-path.js')>(
  'The fast path for video',
  'pixel-blocks-video.js',
);
