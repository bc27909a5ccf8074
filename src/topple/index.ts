// The chunk of the effect `topple`. docs/architecture.md says how its parts fit together.
import type { Backend } from '../core/backend.js';
import type { Simulation } from '../core/simulation.js';
import type { Gpu } from '../core/webgpu/gpu.js';
import { Failure } from '../util/failure.js';
import { MAX_BODIES, measureCapacity } from './capacity.js';
import type { OpenPasses } from './passes.js';
import { Topple } from './topple.js';
import { compileForWebGl2 } from './webgl2.js';
import { compileForWebGpu } from './webgpu.js';

export { glsl, uniforms, wgsl } from '../effects/topple.wgsl?code';

interface Prepared {
  compiling: Promise<OpenPasses>;
  openPasses?: OpenPasses;
  capacity?: Promise<number>;
}

/** The elements that share a device share this too. */
const devices = new WeakMap<Backend, Prepared>();

export async function prepare(backend: Backend, mayMeasure: boolean): Promise<number> {
  const prepared = devices.get(backend) ?? {
    compiling:
      backend.name === 'webgpu' ? compileForWebGpu(backend.context as Gpu) : compileForWebGl2(backend),
  };
  devices.set(backend, prepared);
  prepared.openPasses = await prepared.compiling.catch((error) => {
    throw new Failure('no-gpu', `This browser can't compile the shaders of "topple". ${error}`);
  });
  return mayMeasure
    ? (prepared.capacity ??= measureCapacity(backend, prepared.openPasses))
    : MAX_BODIES[backend.name];
}

export function create(backend: Backend, host: Element, wake: () => void): Simulation {
  return new Topple(backend, host, wake, () => devices.get(backend)?.openPasses);
}
