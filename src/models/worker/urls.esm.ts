// The ES modules borrow the script's files, which import nothing of an app. Bundlers know this form, and copy
// them as they are. The paths lead from dist/esm/chunks/.
import type { DecoderUrls } from '../job.js';

export const workerUrl = new URL('../../pixel-blocks-models.js', import.meta.url).href;
export const decoderUrls: DecoderUrls = {
  Draco: new URL('../../pixel-blocks-draco.js', import.meta.url).href,
  meshopt: new URL('../../pixel-blocks-meshopt_decoder.js', import.meta.url).href,
};
