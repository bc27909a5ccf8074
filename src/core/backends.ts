import type { BackendName, OpenBackend } from './backend.js';

/** Each is loaded when it is first tried. The classic script is built with backends.classic.ts instead. */
export const OPENERS: Record<BackendName, OpenBackend> = {
  webgpu: async (onLost) => navigator.gpu && (await import('./webgpu/index.js')).openWebGpu(onLost),
  webgl2: async (onLost) => (await import('./webgl2/index.js')).openWebGl2(onLost),
};
