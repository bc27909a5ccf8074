import { fileURLToPath } from 'node:url';
import { esbuildPlugin } from '@web/dev-server-esbuild';
import { decodersPlugin } from '../../models/decoders-plugin.mjs';
import { commandsPlugin } from './commands.mjs';
import { goldenPlugin } from './golden.mjs';
import { reactPlugin } from './react.mjs';
import { responses } from './responses.mjs';
import { shadersPlugin } from './shaders.mjs';
import { trianglesPlugin } from './triangles.mjs';

/** What the test runner needs in every browser. */
export const shared = {
  rootDir: fileURLToPath(new URL('../../..', import.meta.url)),
  // Given "127.0.0.1", the runner listens on every interface; this spelling binds loopback alone.
  hostname: process.platform === 'linux' ? '127.1' : 'localhost',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Background tabs get no animation frames.
  concurrency: 1,
  browserStartTimeout: 120_000,
  testsStartTimeout: 120_000,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 60_000 } },
  middleware: [responses],
  plugins: [
    decodersPlugin(),
    commandsPlugin(),
    goldenPlugin(),
    reactPlugin(),
    shadersPlugin(),
    trianglesPlugin(),
    esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' }),
  ],
};

/** A page for the tests that gives them a value as a global. */
export function pageWith(name, value) {
  const script = `window.${name} = ${JSON.stringify(value).replaceAll('<', '\\u003c')}`;
  return (framework) =>
    `<!doctype html><meta charset="utf-8"><body><script>${script}</script><script type="module" src="${framework}"></script>`;
}
