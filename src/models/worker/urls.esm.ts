// The ES modules use the classic script's worker and decoder files, which are self-contained. Bundlers recognise `new
// URL(path, import.meta.url)`, and copy those files. The paths are relative to dist/esm/chunks/.
import type { DecoderUrls } from '../job.js';

export const workerUrl = new URL('../../pixel-blocks-models.js', import.meta.url).href;
export const decoderUrls: DecoderUrls = {
  Draco: new URL('../../pixel-blocks-draco.js', import.meta.url).href,
  KTX2: new URL('../../pixel-blocks-basis.js', import.meta.url).href,
  meshopt: new URL('../../pixel-blocks-meshopt_decoder.js', import.meta.url).href,
};
