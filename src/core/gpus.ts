// Finds out what each API offers on this device. A back end's code is downloaded only if there is a GPU for it.
import { nextTask } from '../util/slices.js';
import type { Backend, BackendName, OnBroken } from './backend.js';
import { BACKENDS } from './chunks.js';

async function requestAdapter(): Promise<GPUAdapter | null | undefined> {
  return navigator.gpu?.requestAdapter().catch(() => null);
}

/** Making a context waits for the GPU's process, so it gets a task of its own. */
async function createGl(): Promise<WebGL2RenderingContext | undefined> {
  await nextTask();
  const gl = document.createElement('canvas').getContext('webgl2', { antialias: false });
  return gl && !gl.isContextLost() ? gl : undefined;
}

function discard(gl?: WebGL2RenderingContext): void {
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
}

/** Whether WebGPU would draw in software, where WebGL2 has a real GPU. */
export async function isOnlyWebGl2Fast(): Promise<boolean> {
  const gl = (await requestAdapter())?.info?.isFallbackAdapter && (await createGl());
  if (!gl) return false;
  const renderer = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  const isSoftware = /swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(renderer));
  discard(gl);
  return !isSoftware;
}

/** Gives nothing if the browser lacks the API. It rejects if the back end's code can't be loaded. */
export async function openBackend(name: BackendName, onBroken: OnBroken): Promise<Backend | undefined> {
  if (name === 'webgpu') {
    const adapter = await requestAdapter();
    if (!adapter) return;
    const { openWebGpu } = await BACKENDS.webgpu.load();
    return openWebGpu(adapter, onBroken).catch(() => undefined);
  }
  const gl = await createGl();
  if (!gl) return;
  const { openWebGl2 } = await BACKENDS.webgl2.load().catch((failure) => {
    discard(gl);
    throw failure;
  });
  await nextTask();
  return gl.isContextLost() ? undefined : openWebGl2(gl, onBroken);
}
