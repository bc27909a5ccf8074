import chromium from '../../../web-test-runner.config.mjs';

const { FUZZ_STEPS = 10_000, FUZZ_SEED = 1 } = process.env;
const settings = JSON.stringify({ steps: +FUZZ_STEPS, seed: +FUZZ_SEED });

export default {
  ...chromium,
  files: 'test/element/fuzz.test.ts',
  testsFinishTimeout: 3_600_000,
  testRunnerHtml: (framework) =>
    `<!doctype html><body><script>fuzz = ${settings}</script><script type="module" src="${framework}"></script>`,
};
