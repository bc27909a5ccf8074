// Prints the scores of the built site in Lighthouse (mobile), and fails if one is too low.
//   npm run test:site:lighthouse -- 5     The number is that of the home page's runs, whose median counts.
import { join } from 'node:path';
import lighthouse from 'lighthouse';
import puppeteer from 'puppeteer-core';
import { preview } from 'vite';
import { chromiumOptions } from './chromium.mjs';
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
const METRICS = {
  'First paint, ms': 'first-contentful-paint',
  'Largest paint, ms': 'largest-contentful-paint',
  'Speed index, ms': 'speed-index',
  'Blocked, ms': 'total-blocking-time',
  Shift: 'cumulative-layout-shift',
};

// This server compresses text, as a real one does.
const server = await preview({
  configFile: false,
  build: { outDir: join(ROOT, 'site') },
  preview: { host: '127.0.0.1', port: 0 },
});

/** Each run has a new browser, so that nothing is cached or compiled. */
async function audit(page, category) {
  const browser = await puppeteer.launch(chromiumOptions());
  const options = { port: Number(new URL(browser.wsEndpoint()).port), onlyCategories: [category] };
  const { lhr } = await lighthouse(server.resolvedUrls.local[0] + page, options).finally(() =>
    browser.close(),
  );
  if (lhr.runtimeError) throw new Error(lhr.runtimeError.message);
  return { score: Math.round(100 * lhr.categories[category].score), audits: lhr.audits };
}

try {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const { score, audits } = await audit('index.html', 'performance');
    const figures = Object.entries(METRICS).map(([title, id]) => [
      title,
      +audits[id].numericValue.toFixed(3),
    ]);
    runs.push({ Performance: score, ...Object.fromEntries(figures) });
  }
  console.table(runs);
  const median = runs.map(({ Performance }) => Performance).sort((a, b) => a - b)[RUNS >> 1];
  console.log(`Performance of index.html: ${median}`);
  if (median < LEAST_PERFORMANCE) process.exitCode = 1;

  for (const page of PAGES) {
    const { score, audits } = await audit(page, 'accessibility');
    const faults = Object.values(audits).filter((each) => each.score === 0);
    console.log(`Accessibility of ${page}: ${score}`, ...faults.map(({ id }) => id));
    if (score < 100) process.exitCode = 1;
  }
} finally {
  await server.close();
}
