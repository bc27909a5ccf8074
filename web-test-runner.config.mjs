import { chromeLauncher } from '@web/test-runner-chrome';
import { chromiumOptions } from './scripts/chromium.mjs';
import { shared } from './test/support/runner/shared.config.mjs';

const FAKE_CAMERA = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];

export default {
  ...shared,
  files: 'test/**/*.test.ts',
  browsers: [chromeLauncher({ launchOptions: chromiumOptions(...FAKE_CAMERA) })],
};
