/** Half a frame at 60 Hz, which leaves the page time to draw it. */
const SLICE_MS = 8;

/** Gives the page a turn. Unlike a timer, a message is not throttled. */
export async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  port1.close();
}

/**
 * Cuts long work into short tasks. Await the result between pieces of work: it gives the page a turn
 * once the slice is used up, and throws if the work is no longer wanted.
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
