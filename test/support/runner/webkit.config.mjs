import { findOnPath } from '../../../scripts/chromium.mjs';
import { shared } from './shared.config.mjs';
import { webkitLauncher } from './webkit-launcher.mjs';

const executablePath = findOnPath(['WebKitWebDriver']);
if (!executablePath) throw new Error('No WebKitWebDriver found. Install webkit2gtk-driver.');

export default {
  ...shared,
  files: ['test/{element,marked,page}/{smoke,any-css,handover}.test.ts', 'test/sources/requests.test.ts'],
  browsers: [webkitLauncher(executablePath)],
};
