import chromium from '../../../web-test-runner.config.mjs';
import { pageWith } from './shared.config.mjs';

export default { ...chromium, testRunnerHtml: pageWith('runsSlowTests', true) };
