import { chromeLauncher } from '@web/test-runner-chrome';
import { chromiumOptions } from './scripts/chromium.mjs';
import { shared } from './test/support/runner/shared.config.mjs';

export default {
  ...shared,
  files: 'test/**/*.test.ts',
  browsers: [chromeLauncher({ launchOptions: chromiumOptions() })],
};
