/** Passes on what the page logs or throws, until the signal aborts. A phone has no console to read that in. */
export function watchWarnings(onWarning: (text: string) => void, signal: AbortSignal): void {
  for (const level of ['warn', 'error'] as const) {
    const log = console[level];
    console[level] = (...values: unknown[]) => {
      onWarning(values.filter((value) => !(value instanceof Node)).join(' '));
      log(...values);
    };
    signal.addEventListener('abort', () => (console[level] = log));
  }
  addEventListener('error', ({ message }) => onWarning(message), { signal });
  addEventListener('unhandledrejection', ({ reason }) => onWarning(`${reason}`), { signal });
  const noteHiding = (): void => {
    if (document.hidden) onWarning('The tab was hidden for a while, so the timings may be wrong.');
  };
  document.addEventListener('visibilitychange', noteHiding, { signal });
}
