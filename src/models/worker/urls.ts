// For an app that Vite builds from this source. The package has one of this file's namesakes in its place.
import type { DecoderUrls } from '../job.js';

export { default as workerUrl } from './serve.js?worker&url';
export const decoderUrls: DecoderUrls = {};
