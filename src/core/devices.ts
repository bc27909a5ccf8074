// One device or context of each kind serves the page, for as long as an element uses it.
import { Failure } from '../util/failure.js';
import type { Backend, BackendName } from './backend.js';
import { STILL_PHOTO } from './plan.js';
import { openWebGl2 } from './webgl2/index.js';
import { openWebGpu } from './webgpu/index.js';

const OPENERS = { webgpu: openWebGpu, webgl2: openWebGl2 };
/** A back end that loses its device this many times within `LOSS_WINDOW_MS` is no longer used. */
const MAX_LOSSES = 3;
const LOSS_WINDOW_MS = 60_000;
/** The GPU process needs a moment to come back after a crash. */
const RETRY_DELAYS_MS = [200, 1000];

interface Shared {
  opening: Promise<Backend | undefined>;
  leases: Set<Lease>;
}

const shared = new Map<BackendName, Shared>();
const holders = new Set<Lease>();
const isSoftware: Partial<Record<BackendName, boolean>> = {};
let losses: { name: BackendName; time: number }[] = [];

function close(name: BackendName, entry: Shared): void {
  shared.delete(name);
  entry.opening.then((backend) => backend?.destroy());
}

function openShared(name: BackendName): Shared {
  const onLost = (): void => {
    if (shared.get(name) !== entry) return;
    losses.push({ name, time: performance.now() });
    close(name, entry);
    for (const lease of [...entry.leases]) lease.onLost();
  };
  const opening = OPENERS[name](onLost).catch(() => undefined);
  // Most first frames need only this shader, so it is compiled while the picture is still being decoded.
  opening.then((backend) => backend?.prepare('backdrop', STILL_PHOTO));
  const entry: Shared = { opening, leases: new Set() };
  shared.set(name, entry);
  return entry;
}

function recentLosses(name: BackendName): number {
  return losses.filter((loss) => loss.name === name && performance.now() - loss.time < LOSS_WINDOW_MS).length;
}

/** One element's claim on the shared GPU device. The device is destroyed when its last lease ends. */
export class Lease {
  constructor(readonly onLost: () => void) {}

  /** Opens the best available back end. Any that this lease had before stays open until `keepOnly` is called. */
  async acquire(preference: BackendName | 'auto', signal: AbortSignal): Promise<Backend> {
    holders.add(this);
    const names: BackendName[] = preference === 'webgl2' ? ['webgl2', 'webgpu'] : ['webgpu', 'webgl2'];
    for (let attempt = 0; ; attempt++) {
      const usable = names.filter((name) => recentLosses(name) < MAX_LOSSES);
      let software: Backend | undefined;
      for (const name of usable) {
        if (software && isSoftware[name]) break;
        const backend = await this.#join(name, signal);
        if (backend && (preference !== 'auto' || !backend.isSoftware)) return backend;
        software ??= backend;
      }
      if (software) return software;
      if (!losses.length) {
        throw new Failure(
          'no-gpu',
          'This browser offers neither WebGPU nor WebGL2. Turn on its hardware acceleration.',
        );
      }
      if (!usable.length || attempt === RETRY_DELAYS_MS.length) {
        throw new Failure('device-lost', 'The GPU keeps failing. Reload the page, or try a smaller grid.');
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_DELAYS_MS[attempt]));
    }
  }

  keepOnly(kept?: BackendName): void {
    for (const [name, entry] of shared) {
      if (name !== kept && entry.leases.delete(this) && !entry.leases.size) close(name, entry);
    }
  }

  /** Releases every back end. When the last lease ends, the count of device losses is reset. */
  end(): void {
    this.keepOnly();
    holders.delete(this);
    if (!holders.size) losses = [];
  }

  async #join(name: BackendName, signal: AbortSignal): Promise<Backend | undefined> {
    signal.throwIfAborted();
    const entry = shared.get(name) ?? openShared(name);
    entry.leases.add(this);
    const backend = await entry.opening;
    if (backend) isSoftware[name] = backend.isSoftware;
    else if (shared.get(name) === entry) shared.delete(name);
    return backend;
  }
}
