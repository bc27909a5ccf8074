import { OffsetWorkers, type OffsetTarget } from 'pixel-blocks/workers';
import { FRAME_SECONDS, pictureBitmap, type Stage } from '../stage.js';
import type { Contender, GatherSpec } from '../types.js';
import { blocksContender, createBlocks, loadScript, showBlocks } from './element.js';
import { gatherOffsets } from './gather-motion.js';

async function mover(target: OffsetTarget, count: number): Promise<Contender['frame']> {
  if (count) {
    const createWorker = (): Worker =>
      new Worker(new URL('./gather-worker.ts', import.meta.url), { type: 'module' });
    const workers = new OffsetWorkers(target, { createWorker, count });
    await workers.step(0);
    return (seconds) => workers.step(seconds);
  }
  const { columns, rows } = target.stats;
  const offsets = new Float32Array(columns * rows * 3);
  return (seconds) => {
    gatherOffsets(offsets, { columns, rows, firstRow: 0, endRow: rows, seconds, data: undefined });
    target.setOffsets(offsets);
  };
}

/** The `gather` motion, computed by the page. */
export async function gather({ workers, backend, script }: GatherSpec, stage: Stage): Promise<Contender> {
  if (!backend) {
    const sink = Object.assign(document.createElement('div'), {
      paused: false,
      stats: stage,
      setOffsets() {},
    });
    return { frame: await mover(sink, workers), finish: async () => {} };
  }
  await loadScript(script);
  const element = createBlocks(stage, backend, { effect: 'none' });
  element.source = await pictureBitmap(stage.width);
  await showBlocks(element, stage);
  return blocksContender(element, stage, FRAME_SECONDS, await mover(element, workers));
}
