import { createBlocks, loadScript, showBlocks } from './contenders/element.js';
import { pictureBitmap, stageFor, type Stage } from './stage.js';
import { longestWaitDuring, median, RUNS, sleep } from './timing.js';
import { torusModel } from './torus.js';
import type { CaseOptions, Figures, LoadSpec } from './types.js';

/** From a source in memory to the GPU's finishing the first frame, on an element that is already showing. */
export async function timeLoad(spec: LoadSpec, blocks: number, options: CaseOptions): Promise<Figures> {
  const { backend, triangles, pictureWidth = options.width } = spec;
  await loadScript(spec.script);
  const stage: Stage = stageFor(blocks, options.width);
  if (triangles) stage.columns = Math.round(Math.sqrt(blocks));
  const runsMs: number[] = [];
  const figures = { blocks, gpuBytes: 0, longestWaitMs: 0 };
  const model = triangles ? torusModel(triangles) : undefined;
  const nextSource = async (): Promise<Blob | ImageBitmap> => model?.slice() ?? pictureBitmap(pictureWidth);
  const element = createBlocks(stage, backend, { effect: 'wave' });
  // The first load opens the device and compiles the shaders.
  element.source = await nextSource();
  await showBlocks(element, stage);
  while (runsMs.length < RUNS) {
    const source = await nextSource();
    await sleep();
    const waitMs = await longestWaitDuring(async () => {
      const started = performance.now();
      element.source = source;
      await showBlocks(element, stage);
      runsMs.push(performance.now() - started);
    });
    figures.longestWaitMs = Math.max(figures.longestWaitMs, waitMs);
    figures.blocks = element.stats.blocks;
    figures.gpuBytes = element.stats.gpuBytes;
  }
  options.onShot?.(await createImageBitmap((await element.toBlob())!));
  return { ...figures, ms: median(runsMs), runsMs };
}
