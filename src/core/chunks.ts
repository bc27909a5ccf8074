// The parts of the core that load on first use.
import { Chunk } from '../util/chunk.js';

/** Each has its shaders. A page downloads only the one that it uses. */
export const BACKENDS = {
  webgpu: new Chunk('The WebGPU back end', () => import('./webgpu/index.js')),
  webgl2: new Chunk('The WebGL2 back end', () => import('./webgl2/index.js')),
};

export const PAIRING = new Chunk(
  'The code that leads from one source to another',
  () => import('./pairing.js'),
);
