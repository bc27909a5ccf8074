/** Software on a slow machine can take several seconds to compile a shader. */
const LIMIT_SECONDS = 30;

export class TimeoutError extends Error {
  constructor() {
    super(`There was no answer within ${LIMIT_SECONDS} seconds.`);
  }
}

/** Gives up on work that never ends, or when the signal aborts. A hidden tab draws nothing, so its time doesn't count. */
export function withDeadline<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const done = new AbortController();
  return new Promise<Result>((resolve, reject) => {
    work.then(resolve, reject);
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { signal: done.signal });
    let seconds = 0;
    const timer = setInterval(() => {
      if (!document.hidden && ++seconds >= LIMIT_SECONDS) reject(new TimeoutError());
    }, 1000);
    done.signal.addEventListener('abort', () => clearInterval(timer));
  }).finally(() => done.abort());
}
