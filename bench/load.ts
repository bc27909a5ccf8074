import { createBlocks, loadScript, showBlocks } from './contenders/element.js';
import { pictureBitmap, stageFor, type Stage } from './stage.js';
import { median, RUNS } from './timing.js';
import { torusModel } from './torus.js';
import type { CaseOptions, Figures, LoadSpec } from './types.js';

/** The longest wait between the ticks of a timer: a task's length, and up to 4 ms more. */
async function longestTaskDuring(work: () => Promise<void>): Promise<number> {
  let longest = 0;
  let before = performance.now();
  function tick(): void {
    const now = performance.now();
    longest = Math.max(longest, now - before);
    before = now;
  }
  const timer = setInterval(tick);
  await work();
  clearInterval(timer);
  tick();
  return longest;
}

/** From a source in memory to the GPU's finishing the first frame, with a new element each run. */
export async function timeLoad(spec: LoadSpec, blocks: number, options: CaseOptions): Promise<Figures> {
  const { backend, triangles, pictureWidth = options.width } = spec;
  await loadScript();
  // A small element that stays keeps the device warm.
  const corner = stageFor(2304, 64);
  const keeper = createBlocks(corner, backend, { effect: 'wave' });
  keeper.source = await pictureBitmap(corner.width);
  await showBlocks(keeper, corner);

  const stage: Stage = stageFor(blocks, options.width);
  if (triangles) stage.columns = Math.round(Math.sqrt(blocks));
  const runsMs: number[] = [];
  const figures = { blocks, gpuBytes: 0, longestTaskMs: 0 };
  const model = triangles ? torusModel(triangles) : undefined;
  while (runsMs.length < RUNS) {
    const source = model?.slice() ?? (await pictureBitmap(pictureWidth));
    await new Promise((resolve) => setTimeout(resolve));
    const element = createBlocks(stage, backend, { effect: 'wave' });
    const taskMs = await longestTaskDuring(async () => {
      const started = performance.now();
      element.source = source;
      await showBlocks(element, stage);
      runsMs.push(performance.now() - started);
    });
    figures.longestTaskMs = Math.max(figures.longestTaskMs, taskMs);
    figures.blocks = element.stats.blocks;
    figures.gpuBytes = element.stats.gpuBytes;
    if (runsMs.length === RUNS) options.onShot?.(await createImageBitmap((await element.toBlob())!));
    element.remove();
  }
  return { ...figures, ms: median(runsMs), runsMs };
}
