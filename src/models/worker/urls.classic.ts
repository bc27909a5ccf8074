import type { DecoderUrls } from '../job.js';

export const workerUrl = import.meta.url;
export const decoderUrls: DecoderUrls = {};
