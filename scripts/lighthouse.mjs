// Runs Lighthouse (mobile), for the benchmark and for the check of the site.
import lighthouse from 'lighthouse';

const METRICS = {
  'First paint, ms': 'first-contentful-paint',
  'Largest paint, ms': 'largest-contentful-paint',
  'Speed index, ms': 'speed-index',
  'Blocked, ms': 'total-blocking-time',
  Shift: 'cumulative-layout-shift',
};

/** Gives one category's score, out of 100, and its audits. */
export async function audit(browser, url, category, options) {
  const port = Number(new URL(browser.wsEndpoint()).port);
  const { lhr } = await lighthouse(url, { port, onlyCategories: [category], ...options });
  if (lhr.runtimeError) throw new Error(lhr.runtimeError.message);
  return { score: Math.round(100 * lhr.categories[category].score), audits: lhr.audits };
}

/** Turns an audit of performance into a row of a table. */
export function figuresOf({ score, audits }) {
  const figures = Object.entries(METRICS).map(([title, id]) => [title, +audits[id].numericValue.toFixed(3)]);
  return { Score: score, ...Object.fromEntries(figures) };
}

export function mediansOf(rows) {
  const median = (name) => rows.map((row) => row[name]).sort((a, b) => a - b)[rows.length >> 1];
  return Object.fromEntries(Object.keys(rows[0]).map((name) => [name, median(name)]));
}
