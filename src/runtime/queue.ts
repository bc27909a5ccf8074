// The order in which the page's elements build their blocks.

/** `now` starts at once, `idle` when nothing else is being built, and `later` not until the priority changes. */
export type Priority = 'now' | 'idle' | 'later';

interface Job {
  priority(): Priority;
  start(): void;
  hasStarted?: boolean;
}

const jobs = new Set<Job>();

/** Starts the jobs that are due. Call it when a priority has changed. */
export function startDueJobs(): void {
  const all = [...jobs];
  const due = all.filter((job) => job.hasStarted || job.priority() === 'now');
  for (const job of due.length ? due : all.filter((job) => job.priority() === 'idle').slice(0, 1)) {
    job.hasStarted = true;
    job.start();
  }
}

/** Does the work when its turn has come. The work must not wait for the network, as others wait for it. */
export async function enqueue(
  priority: () => Priority,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  signal.throwIfAborted();
  const job: Job = { priority, start() {} };
  try {
    await new Promise<void>((resolve, reject) => {
      job.start = resolve;
      signal.addEventListener('abort', () => reject(signal.reason));
      jobs.add(job);
      startDueJobs();
    });
    signal.throwIfAborted();
    await work();
  } finally {
    jobs.delete(job);
    startDueJobs();
  }
}
