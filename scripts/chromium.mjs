import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

/** @param {string[]} names @returns {string | undefined} */
export function findOnPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** @returns {string} */
function findChromium() {
  const path = process.env.CHROME_PATH ?? findOnPath(NAMES) ?? USUAL_PLACES.find(existsSync);
  if (path) return path;
  console.error(
    'No Chromium found. Install one (Debian: `sudo apt-get install chromium`; macOS: ' +
      '`brew install --cask google-chrome`), or set CHROME_PATH to its executable.',
  );
  process.exit(1);
}

/** WebGPU and WebGL2 in software, so that every machine draws the same pixels. */
const FLAGS = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

/** What puppeteer needs to launch it. @param {string[]} moreFlags */
export function chromiumOptions(...moreFlags) {
  return { executablePath: findChromium(), args: [...FLAGS, ...moreFlags] };
}
