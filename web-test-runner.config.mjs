import { esbuildPlugin } from '@web/dev-server-esbuild';
import { chromeLauncher } from '@web/test-runner-chrome';
import { CHROMIUM_FLAGS, findChromium } from './scripts/chromium.mjs';
import { dracoPlugin } from './test/models/draco-plugin.mjs';

export default {
  files: 'test/**/*.test.ts',
  // Given "127.0.0.1", the runner listens on every interface; this spelling binds loopback alone.
  hostname: process.platform === 'linux' ? '127.1' : 'localhost',
  nodeResolve: { exportConditions: ['browser', 'production'] },
  // Background tabs get no animation frames.
  concurrency: 1,
  testsFinishTimeout: 600_000,
  testFramework: { config: { timeout: 60_000 } },
  plugins: [dracoPlugin(), esbuildPlugin({ ts: true, target: 'es2022', tsconfig: 'tsconfig.json' })],
  browsers: [chromeLauncher({ launchOptions: { executablePath: findChromium(), args: CHROMIUM_FLAGS } })],
};
