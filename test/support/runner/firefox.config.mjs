import { chromeLauncher, puppeteerCore } from '@web/test-runner-chrome';
import { findOnPath } from '../../../scripts/chromium.mjs';
import { shared } from './shared.config.mjs';

const executablePath = process.env.FIREFOX_PATH ?? findOnPath(['firefox-esr', 'firefox']);
if (!executablePath) throw new Error('No Firefox found. Install firefox-esr, or set FIREFOX_PATH.');

export default {
  ...shared,
  files: 'test/**/*.test.ts',
  browsers: [
    chromeLauncher({
      puppeteer: puppeteerCore,
      launchOptions: {
        browser: 'firefox',
        executablePath,
        // WebGL2 needs a display.
        headless: false,
        extraPrefsFirefox: {
          'dom.webgpu.enabled': true,
          'gfx.webgpu.ignore-blocklist': true,
          'app.update.enabled': false,
          'toolkit.telemetry.enabled': false,
          'datareporting.healthreport.uploadEnabled': false,
        },
      },
    }),
  ],
};
