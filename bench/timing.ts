import { FRAME_SECONDS } from './stage.js';
import type { CaseOptions, Contender, Figures } from './types.js';

export const RUNS = 3;
const MAX_FRAMES_PER_RUN = 1000;
const MIN_FRAMES_PER_RUN = 2;
/** Later calls may block on a full queue, which is the GPU's time and not the script's. */
const SCRIPT_FRAMES = 20;

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function sleep(ms = 0): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Counts the tasks of over 50 ms that the browser reports, until the function that it returns is called. */
export function countLongTasks(): () => number | undefined {
  if (!PerformanceObserver.supportedEntryTypes.includes('longtask')) return () => undefined;
  let count = 0;
  const observer = new PerformanceObserver((entries) => (count += entries.getEntries().length));
  observer.observe({ type: 'longtask' });
  return () => {
    count += observer.takeRecords().length;
    observer.disconnect();
    return count;
  };
}

/** The longest wait between the ticks of a timer. It may hold several tasks in a row, and up to 4 ms more. */
export async function longestWaitDuring(work: () => Promise<void>): Promise<number> {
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

/** Queues many frames and waits once: a wait after each would cost more than the fastest frames do. */
export async function timeFrames(
  contender: Contender,
  { runMs, onShot }: CaseOptions,
): Promise<Omit<Figures, 'blocks'>> {
  let frames = 0;
  const nextFrame = (): void | Promise<void> => contender.frame(++frames * FRAME_SECONDS);

  async function run(count: number): Promise<{ ms: number; scriptMs: number }> {
    const started = performance.now();
    let scriptMs = NaN;
    for (let done = 1; done <= count; done++) {
      const waiting = nextFrame();
      if (waiting) await waiting;
      else if (done <= SCRIPT_FRAMES) scriptMs = (performance.now() - started) / done;
    }
    await contender.finish();
    return { ms: (performance.now() - started) / count, scriptMs };
  }

  // The first frames compile and upload.
  await run(1);
  const waiting = nextFrame();
  if (waiting) await waiting;
  if (onShot && contender.shot) onShot(await contender.shot());
  await contender.finish();

  let count = 1;
  let { ms } = await run(count);
  while (ms * count < runMs / 4 && count < MAX_FRAMES_PER_RUN / 4) ({ ms } = await run((count *= 4)));
  const framesPerRun = Math.min(Math.max(Math.round(runMs / ms), MIN_FRAMES_PER_RUN), MAX_FRAMES_PER_RUN);

  const runs = [];
  while (runs.length < RUNS) runs.push(await run(framesPerRun));
  const runsMs = runs.map((each) => each.ms);
  const scriptMs = median(runs.map((each) => each.scriptMs));
  return { ms: median(runsMs), runsMs, framesPerRun, ...(Number.isNaN(scriptMs) ? {} : { scriptMs }) };
}

/** Polls a fence, so that a stuck GPU leaves the page free to give the case up. */
export async function finishWebGl(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)!;
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) await sleep();
  gl.deleteSync(fence);
  const error = gl.getError();
  if (error) throw new Error(`WebGL error 0x${error.toString(16)}`);
}
