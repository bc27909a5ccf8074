import { importBeside } from '../util/import-beside.js';
import type { CaptureSupport } from './types.js';

export function loadCapture(): Promise<CaptureSupport> {
  return importBeside('pixel-blocks-capture.js', 'Element capture');
}
