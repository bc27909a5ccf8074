// Prints the scores of the built site in Lighthouse (mobile), and fails if one is too low.
//   npm run test:site:lighthouse -- 5     The number is that of the home page's runs, whose median counts.
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { chromiumOptions } from './chromium.mjs';
import { audit, figuresOf, mediansOf } from './lighthouse.mjs';
import { ROOT } from './root.mjs';

const RUNS = Number(process.argv[2] ?? 3);
const LEAST_PERFORMANCE = 90;
const PAGES = [
  'index.html',
  'playground.html',
  'check.html',
  'embed.html?src=logo.svg&alt=Acme',
  'manual/index.html',
];

// This server compresses text, as a real one does.
const server = await preview({
  configFile: false,
  build: { outDir: join(ROOT, 'site') },
  preview: { host: '127.0.0.1', port: 0 },
});

/** Each run has a new browser, so that nothing is cached or compiled. */
async function auditPage(page, category) {
  const browser = await puppeteer.launch(chromiumOptions());
  return audit(browser, server.resolvedUrls.local[0] + page, category).finally(() => browser.close());
}

try {
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(figuresOf(await auditPage('index.html', 'performance')));
  console.table(runs);
  const median = mediansOf(runs).Score;
  console.log(`Performance of index.html: ${median}`);
  if (median < LEAST_PERFORMANCE) process.exitCode = 1;

  for (const page of PAGES) {
    const { score, audits } = await auditPage(page, 'accessibility');
    const faults = Object.values(audits).filter((each) => each.score === 0);
    console.log(`Accessibility of ${page}: ${score}`, ...faults.map(({ id }) => id));
    if (score < 100) process.exitCode = 1;
  }
} finally {
  await server.close();
}
