import { ChunkBeside } from '../util/chunk-beside.js';
import type { CaptureSupport } from './types.js';

export const CAPTURE = new ChunkBeside<CaptureSupport>('Element capture', 'pixel-blocks-capture.js');
