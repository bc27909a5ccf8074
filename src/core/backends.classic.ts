import type { BackendName, OpenBackend } from './backend.js';
import { openWebGl2 } from './webgl2/index.js';
import { openWebGpu } from './webgpu/index.js';

export const OPENERS: Record<BackendName, OpenBackend> = { webgpu: openWebGpu, webgl2: openWebGl2 };
