// Asks the browser which back ends it has, and what GPU is behind each.

export type Backend = 'webgpu' | 'webgl2';

export const BACKEND_NAMES: Record<Backend, string> = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

async function describeWebGpu(): Promise<string | undefined> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) return;
  // The first browsers with WebGPU have no `info`.
  const { vendor, architecture, device, description, isFallbackAdapter }: Partial<GPUAdapterInfo> =
    adapter.info ?? {};
  const name = [vendor, architecture, device, description].filter(Boolean).join(' ') || 'Unnamed GPU';
  return isFallbackAdapter ? `${name} (software)` : name;
}

async function describeWebGl2(): Promise<string | undefined> {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return;
  // Firefox names the GPU here, and warns of the extension that the others need for that.
  const stated: string = gl.getParameter(gl.RENDERER);
  const extension = stated === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
  return extension ? gl.getParameter(extension.UNMASKED_RENDERER_WEBGL) : stated;
}

/** Resolves with the name of the GPU, or with nothing if the browser doesn't offer this back end. */
export function describeGpu(backend: Backend): Promise<string | undefined> {
  return backend === 'webgpu' ? describeWebGpu() : describeWebGl2();
}
