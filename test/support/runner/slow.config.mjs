import chromium from '../../../web-test-runner.config.mjs';

export default {
  ...chromium,
  testFramework: { config: { ...chromium.testFramework.config, invert: false } },
};
