import { build } from 'vite';
import { basisTranscoder } from '../../scripts/basis-transcoder.mjs';

const ENTRIES = ['/src/models/draco.ts', '/src/models/basis.ts'];

/** For the test server: these decoders are CommonJS and WebAssembly, so they are served as Vite bundles them. */
export function decodersPlugin() {
  return {
    name: 'decoders',
    async serve({ path }) {
      if (!ENTRIES.includes(path)) return undefined;
      const [{ output }] = await build({
        configFile: false,
        logLevel: 'error',
        plugins: [basisTranscoder()],
        build: { write: false, lib: { entry: path.slice(1), formats: ['es'] } },
      });
      return { body: output[0].code, type: 'js' };
    },
  };
}
