// This version is used when Vite builds an app straight from the source. The published package has urls.classic.ts or
// urls.esm.ts in its place.
import type { DecoderUrls } from '../job.js';

export { default as workerUrl } from './serve.js?worker&url';
export const decoderUrls: DecoderUrls = {};
