import { findOnPath } from './chromium.mjs';

/** What puppeteer needs to launch Firefox, with WebGPU on. */
export function firefoxOptions() {
  const executablePath = process.env.FIREFOX_PATH ?? findOnPath(['firefox-esr', 'firefox']);
  if (!executablePath) throw new Error('No Firefox found. Install firefox-esr, or set FIREFOX_PATH.');
  return {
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
  };
}
