/** Half a frame at 60 Hz, which leaves the page time to draw it. */
const SLICE_MS = 8;

/** Yields to the browser until the next task. It uses a message, because browsers throttle timers. */
export async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  port1.close();
}

/**
 * Splits long work into short tasks. Await the returned function between pieces of work. It yields to the browser if
 * the current task has run long enough, and throws if the signal has aborted.
 */
export function timeSlices(signal: AbortSignal): () => Promise<void> {
  let started = performance.now();
  return async () => {
    if (performance.now() - started > SLICE_MS) {
      await nextTask();
      started = performance.now();
    }
    signal.throwIfAborted();
  };
}
