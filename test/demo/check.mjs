// Running check.html, and reading its report.
import { textOf } from './support.mjs';

/** Resolves with the report, once the run is over. */
export async function reportOf(page) {
  await page.waitForFunction(() => document.querySelector('#start').textContent === 'Check again', {
    polling: 'mutation',
    timeout: 170_000,
  });
  return textOf(page, '#report');
}

export async function runCheck(page) {
  await page.focus('#start');
  await page.keyboard.press('Enter');
  return reportOf(page);
}

/** Each verdict of one back end, by the name of its check. */
export function verdictsOf(report, backend) {
  const part = report.split('\n\n').find((part) => part.startsWith(`${backend}:`));
  return Object.fromEntries(
    [...part.matchAll(/^ {2}(\w+) (\w+):/gm)].map(([, verdict, name]) => [name, verdict]),
  );
}
