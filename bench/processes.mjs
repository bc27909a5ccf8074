// Reads the CPU time and the memory of a Chromium's processes. The memory is known only on Linux.
import { readFileSync } from 'node:fs';

/** Megabytes, with shared pages split among their users, and without mapped files. @param {number} pid */
export function megabytesOf(pid) {
  const sizes = readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8').matchAll(/^Pss_(?:Anon|Shmem): +(\d+)/gm);
  return [...sizes].reduce((sum, [, kilobytes]) => sum + kilobytes / 1024, 0);
}

/**
 * @param {import('puppeteer-core').Browser} browser
 * @returns {Promise<{ id: number, type: string, cpuTime: number }[]>}
 */
export async function processesOf(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return processInfo;
}
