// One device or context of each kind serves the page, for as long as an element uses it.
import { Failure } from '../util/failure.js';
import type { Backend, BackendName, OnBroken } from './backend.js';
import { isOnlyWebGl2Fast, openBackend } from './gpus.js';
import { STILL_PHOTO } from './plan.js';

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
/** The browser has refused a shader of these, and would do so again, so the page does without them. */
const refused = new Set<BackendName>();
let prefersWebGl2: Promise<boolean> | undefined;
let losses: { name: BackendName; time: number }[] = [];

function close(name: BackendName, entry: Shared): void {
  shared.delete(name);
  entry.opening.then(
    (backend) => backend?.destroy(),
    () => {},
  );
}

function openShared(name: BackendName): Shared {
  const onBroken: OnBroken = (cause) => {
    if (shared.get(name) !== entry) return;
    if (cause === 'refused') refused.add(name);
    else losses.push({ name, time: performance.now() });
    close(name, entry);
    for (const lease of [...entry.leases]) lease.onLost();
  };
  const opening = openBackend(name, onBroken);
  // Most first frames need only this shader, so it is compiled while the picture is still being decoded.
  opening.then(
    (backend) => backend?.prepare('backdrop', STILL_PHOTO),
    () => {},
  );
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
    const isWebGl2First =
      preference === 'auto' ? await (prefersWebGl2 ??= isOnlyWebGl2Fast()) : preference === 'webgl2';
    const names: BackendName[] = isWebGl2First ? ['webgl2', 'webgpu'] : ['webgpu', 'webgl2'];
    for (let attempt = 0; ; attempt++) {
      const usable = names.filter((name) => !refused.has(name) && recentLosses(name) < MAX_LOSSES);
      for (const name of usable) {
        const backend = await this.#join(name, signal);
        if (backend) return backend;
      }
      if (refused.size && !losses.length)
        throw new Failure('no-gpu', "This browser can't compile the shaders that draw blocks. Update it.");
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
    const forget = (): unknown => shared.get(name) === entry && shared.delete(name);
    entry.opening.then((backend) => backend ?? forget(), forget);
    return entry.opening;
  }
}
