import { chromeLauncher, puppeteerCore } from '@web/test-runner-chrome';
import { firefoxOptions } from '../../../scripts/firefox.mjs';
import { shared } from './shared.config.mjs';

export default {
  ...shared,
  files: 'test/**/*.test.ts',
  browsers: [chromeLauncher({ puppeteer: puppeteerCore, launchOptions: firefoxOptions() })],
};
