import { readdirSync } from 'node:fs';
import { chromeLauncher } from '@web/test-runner-chrome';
import { chromiumOptions } from './scripts/chromium.mjs';
import { shared } from './test/support/runner/shared.config.mjs';

const FAKE_CAMERA = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];

const launchers = () => [chromeLauncher({ launchOptions: chromiumOptions(...FAKE_CAMERA) })];

export const oneChromium = { ...shared, browsers: launchers() };

const files = readdirSync(new URL('test', import.meta.url), { recursive: true })
  .filter((path) => path.endsWith('.test.ts'))
  .map((path) => `test/${path.replaceAll('\\', '/')}`)
  .sort();
const half = (first) => files.filter((_, index) => index % 2 === first);

/** A browser shows one tab at a time and leaves a core idle for much of it, so two browsers share the suite. */
const twoChromiums = {
  ...oneChromium,
  files: half(0),
  groups: [{ name: 'second half', files: half(1), browsers: launchers() }],
};

export default process.argv.some((word) => word.startsWith('--files')) ? oneChromium : twoChromiums;
