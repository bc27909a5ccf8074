// One worker serves all the models of a page, for as long as any of them needs it.
import { workerUrl } from './urls.js';

const LINGER_MS = 1000;

let thread: { worker: Worker; started: Promise<boolean>; users: number } | undefined;
/** A refused worker is not tried again, because each attempt sends the site a Content Security Policy report. */
let isRefused = false;

/**
 * Returns the worker, and keeps it running until the signal aborts. Resolves to `undefined` if the page allows no
 * worker.
 */
export async function holdWorker(signal: AbortSignal): Promise<Worker | undefined> {
  signal.throwIfAborted();
  if (isRefused) return undefined;
  try {
    thread ??= start();
  } catch {
    isRefused = true;
    return undefined;
  }
  const held = thread;
  held.users++;
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => {
      reject(signal.reason);
      if (--held.users) return;
      held.worker.terminate();
      thread = undefined;
    });
    held.started.then((hasStarted) => {
      isRefused ||= !hasStarted;
      resolve(hasStarted ? held.worker : undefined);
    });
  });
}

/** Keeps the worker running for a moment after a model is freed, so that the next model need not start a new one. */
export function keepWorkerAfter(lifetime: AbortSignal): void {
  const lingering = new AbortController();
  lifetime.throwIfAborted();
  lifetime.addEventListener('abort', () => setTimeout(() => lingering.abort(), LINGER_MS));
  void holdWorker(lingering.signal);
}

function start(): NonNullable<typeof thread> {
  const url = new URL(workerUrl, document.baseURI);
  const worker = url.origin === origin ? new Worker(url, { type: 'module' }) : startCrossOrigin(url);
  const started = new Promise<boolean>((resolve) => {
    worker.addEventListener('message', () => resolve(true), { once: true });
    worker.addEventListener('error', (event) => {
      // Otherwise the page's error monitor would hear of it.
      event.preventDefault();
      resolve(false);
    });
  });
  return { worker, started, users: 0 };
}

/**
 * A worker's script must have the page's origin, but it may import from another. So this starts a small script that
 * imports the real one.
 */
function startCrossOrigin(url: URL): Worker {
  const code = `import(${JSON.stringify(url)}).catch((error) => reportError(error))`;
  const starter = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  try {
    return new Worker(starter);
  } finally {
    URL.revokeObjectURL(starter);
  }
}
