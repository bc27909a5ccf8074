// Runs the checks in turn, and fills in the report.
import { type Backend, BACKEND_NAMES, describeGpu } from './backends.js';
import { CASES, HERO } from './cases.js';
import { canReadPixels } from './compare.js';
import { TimeoutError, withDeadline } from './deadline.js';
import { checkFrame } from './frame.js';
import { timeHero } from './hero.js';
import type { BackendReport, Report, Result } from './report.js';
import { watchWarnings } from './warnings.js';

interface Check {
  name: string;
  run(backend: Backend, signal: AbortSignal): Promise<Result>;
}

/** A fault that repeats in each frame must not bury the report. */
const MAX_WARNINGS = 20;

/** `check.html?only=wave+hero` runs just those. */
function chosenChecks(): Check[] {
  const only = new URLSearchParams(location.search).get('only')?.split(/[\s,]+/) ?? [];
  const all: Check[] = [
    { name: HERO, run: timeHero },
    ...CASES.map((each): Check => ({ name: each.name, run: (...rest) => checkFrame(each, ...rest) })),
  ];
  const chosen = all.filter(({ name }) => only.includes(name));
  return chosen.length ? chosen : all;
}

export class Run {
  readonly report: Report = { state: 'running', current: '', total: 0, backends: [], warnings: new Set() };
  /** The hero needs the whole window meanwhile. */
  isTimingHero = false;
  readonly #onChange: () => void;
  readonly #end = new AbortController();
  /** Back ends that have stopped answering. Each further check of one would wait as long again. */
  readonly #stalled = new Set<Backend>();

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  async start(): Promise<void> {
    const { report } = this;
    const { signal } = this.#end;
    watchWarnings((warning) => this.#warn(`${report.current}: ${warning}`), signal);
    if (!canReadPixels())
      this.#warn('A privacy setting changes the pixels that this page reads, so comparisons may fail.');
    if (!isSecureContext) this.#warn('Browsers offer WebGPU only to https pages and to localhost.');
    try {
      for (const backend of ['webgpu', 'webgl2'] as const) await this.#findGpu(backend);
      const offered = report.backends.filter(({ gpu }) => gpu);
      const checks = chosenChecks();
      report.total = checks.length * offered.length;
      for (const check of checks) for (const entry of offered) await this.#check(check, entry);
    } catch (error) {
      if (!signal.aborted) this.#warn(`${error}`);
      return this.stop();
    }
    this.#finish('finished');
  }

  stop(): void {
    this.#finish('stopped');
  }

  #finish(state: Report['state']): void {
    if (this.#end.signal.aborted) return;
    this.#end.abort();
    this.report.state = state;
    this.isTimingHero = false;
    this.#onChange();
  }

  #warn(warning: string): void {
    if (this.report.warnings.size < MAX_WARNINGS) this.report.warnings.add(warning);
  }

  #begin(name: string, backend: Backend): void {
    this.report.current = `${name} on ${BACKEND_NAMES[backend]}`;
    this.isTimingHero = name === HERO;
    this.#onChange();
  }

  async #findGpu(backend: Backend): Promise<void> {
    const { signal } = this.#end;
    this.#begin('finding the GPU', backend);
    const gpu = await withDeadline(describeGpu(backend), signal).catch((error: Error) => {
      signal.throwIfAborted();
      this.#warn(`${this.report.current}: ${error.message}`);
      return undefined;
    });
    this.report.backends.push({ backend, gpu, results: [] });
  }

  async #check({ name, run }: Check, { backend, results }: BackendReport): Promise<void> {
    const { signal } = this.#end;
    if (this.#stalled.has(backend)) {
      results.push({ name, verdict: 'skipped', detail: 'The back end had stopped answering.' });
      return;
    }
    this.#begin(name, backend);
    try {
      results.push(await run(backend, signal));
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof TimeoutError) this.#stalled.add(backend);
      results.push({ name, verdict: 'failed', detail: (error as Error).message });
    }
  }
}
