import { autoSide } from './auto-side.js';
import { download, downloadSideFiles } from './download.js';
import type { Purpose, Unpack } from './job.js';
import type { Model, ModelSupport } from './types.js';

/** Model support that downloads on the page, and leaves the rest to `unpack`. */
export function modelSupportWith(unpack: Unpack): ModelSupport {
  const open = async (purpose: Purpose, response: Response, signal: AbortSignal): Promise<unknown> => {
    try {
      const file = await download(response, signal);
      const model = { url: response.url, size: file.size };
      return await unpack({
        file,
        purpose,
        signal,
        downloadSideFiles: (files) => downloadSideFiles(files, model, signal),
      });
    } catch (error) {
      signal.throwIfAborted();
      throw error;
    }
  };
  return {
    async openModel(response, signal) {
      const model = (await open('model', response, signal)) as Model;
      return { ...model, autoSide: (suggested) => autoSide(model.ownLattice, suggested) };
    },
    openShape: (response, signal) => open('shape', response, signal) as Promise<Float32Array>,
  };
}
