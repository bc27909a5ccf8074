import { createReadStream, readdirSync } from 'node:fs';
import { extname, join } from 'node:path';
import { oneChromium } from '../../../web-test-runner.config.mjs';
import { pageWith } from './shared.config.mjs';

const folder = process.env.CORPUS;
const paths = readdirSync(folder, { recursive: true }).sort();

function serveCorpus(context, next) {
  if (!context.path.startsWith('/corpus/')) return next();
  const wanted = join(decodeURIComponent(context.path.slice('/corpus/'.length)));
  if (!paths.includes(wanted)) return next();
  context.type = extname(wanted);
  context.body = createReadStream(join(folder, wanted));
}

export default {
  ...oneChromium,
  files: 'test/corpus/corpus.ts',
  middleware: [serveCorpus],
  testsFinishTimeout: 3_600_000,
  testRunnerHtml: pageWith('corpus', paths),
};
