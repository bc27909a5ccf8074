// Runs long.html in a new browser for each row, so that the memory of its processes is that row's alone.
import { setTimeout as sleep } from 'node:timers/promises';
import { megabytesOf, processesOf } from './processes.mjs';

const IDLE_MS = 10_000;

/** @param {import('puppeteer-core').Browser} browser */
async function idleMemory(browser) {
  if (process.platform !== 'linux') return {};
  await sleep(IDLE_MS);
  const processInfo = await processesOf(browser);
  const total = (processes) => Math.round(processes.reduce((sum, { id }) => sum + megabytesOf(id), 0));
  return { all: total(processInfo), gpu: total(processInfo.filter(({ type }) => type === 'GPU')) };
}

/** @param {number | undefined} value @param {number | undefined} base */
const ratio = (value, base) => (value && base ? Number((value / base).toFixed(2)) : undefined);

/**
 * @param {URLSearchParams} query
 * @param {import('./software.mjs').Visit} visit
 */
export async function measureLongPage(query, visit) {
  async function run(words, inspect) {
    const { logs, found } = await visit(
      `long.html?${new URLSearchParams({ ...words, report: '' })}`,
      inspect,
    );
    return { ...JSON.parse(logs.at(-1)), ...found };
  }
  const picked = query.get('contenders');
  const backends = ['webgpu', 'webgl2'].filter((backend) => !picked || picked.includes(backend));
  const builds = { '': {}, ...(query.has('against') && { '-against': { against: query.get('against') } }) };

  const images = await run({ show: 'img' }, idleMemory);
  const rowOf = ({ pictureMs, blocksMs, all, gpu }, lone) => ({
    'Picture ms': pictureMs,
    'Blocks ms': blocksMs,
    'Lone ms': lone?.blocksMs,
    'Blocks ÷ lone': ratio(blocksMs, lone?.blocksMs),
    'Idle MB': all,
    'GPU process MB': gpu,
    'MB ÷ img': ratio(all, images.all),
  });
  const rows = { img: rowOf(images) };
  for (const show of backends) {
    for (const [suffix, build] of Object.entries(builds)) {
      const lone = await run({ show, ...build, elements: '1' });
      rows[`ours-${show}${suffix}`] = rowOf(await run({ show, ...build }, idleMemory), lone);
    }
  }
  // Leaves out the cells that don't apply.
  return JSON.parse(JSON.stringify(rows));
}
