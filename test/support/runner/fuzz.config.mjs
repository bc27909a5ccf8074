import { oneChromium } from '../../../web-test-runner.config.mjs';
import { pageWith } from './shared.config.mjs';

const { FUZZ_STEPS = 10_000, FUZZ_SEED = 1 } = process.env;

export default {
  ...oneChromium,
  files: [
    'test/element/fuzz.test.ts',
    'test/element/any-css.test.ts',
    'test/dom/at-random.test.ts',
    'test/marked/{any-css,random-pages}.test.ts',
  ],
  testsFinishTimeout: 3_600_000,
  testRunnerHtml: pageWith('fuzz', { steps: +FUZZ_STEPS, seed: +FUZZ_SEED }),
};
