// The code of each back end, with its shaders. A page downloads only the one that it uses.
import { Chunk } from '../util/chunk.js';

export const BACKENDS = {
  webgpu: new Chunk('The WebGPU back end', () => import('./webgpu/index.js')),
  webgl2: new Chunk('The WebGL2 back end', () => import('./webgl2/index.js')),
};
