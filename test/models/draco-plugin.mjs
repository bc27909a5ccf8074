import { build } from 'vite';

const ENTRY = 'src/models/draco.ts';

/** For the test server: the Draco decoder is CommonJS and WebAssembly, so it is served as Vite bundles it. */
export function dracoPlugin() {
  return {
    name: 'draco',
    async serve({ path }) {
      if (path !== `/${ENTRY}`) return undefined;
      const [{ output }] = await build({
        configFile: false,
        logLevel: 'error',
        build: { write: false, lib: { entry: ENTRY, formats: ['es'] } },
      });
      return { body: output[0].code, type: 'js' };
    },
  };
}
