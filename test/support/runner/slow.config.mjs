import chromium from '../../../web-test-runner.config.mjs';

const { timeout, fgrep } = chromium.testFramework.config;

export default { ...chromium, testFramework: { config: { timeout, fgrep } } };
