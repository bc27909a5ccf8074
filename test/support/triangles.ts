// The reference for the fast paths: a build that draws only multisampled triangles, in a frame of its own.
import { afterThisTest, failOnUncaught, once } from './browser.js';
import { create } from './element.js';
import { solid } from './pictures.js';
import { watch } from './spy.js';

/** Call this in a suite of `onBothBackends`. It returns a function that is like `mount`, for the other build. */
export function useTrianglesBuild() {
  let opening: Promise<HTMLIFrameElement> | undefined;
  after(async () => (await opening)?.remove());

  async function add(frame: HTMLIFrameElement, attributes) {
    const element = frame.contentDocument.importNode(create(attributes));
    frame.contentDocument.body.append(element);
    if (!(await element.ready)) throw new Error('The triangles build shows no blocks.');
    return element;
  }

  async function open() {
    const frame = document.createElement('iframe');
    frame.srcdoc = '<script src="/triangles.js"></script>';
    frame.style.cssText = 'position:fixed;inset:0;width:100%;height:100%;border:0;z-index:-1';
    await once(document.body.appendChild(frame), 'load');
    failOnUncaught(frame.contentWindow);
    // An idle element keeps the device, and so the compiled shaders, alive.
    await add(frame, { src: solid(1, 1, 'red'), effect: 'none', grid: 1, style: 'position:fixed;top:0' });
    return frame;
  }

  return async (attributes) => {
    const element = await add(await (opening ??= open()), attributes);
    afterThisTest(() => element.remove());
    return element;
  };
}

/** Draws a frame, and tells from the calls to the GPU whether its blocks were `compute`, `points` or `triangles`. */
export async function pathOf(element) {
  const page = element.ownerDocument.defaultView;
  let path = 'triangles';
  if (element.currentBackend === 'webgpu') {
    // Only the compute path copies its pixels from a buffer to the canvas.
    watch(page.GPUCommandEncoder.prototype, 'copyBufferToTexture', () => (path = 'compute'));
  } else {
    watch(page.WebGL2RenderingContext.prototype, 'drawArraysInstanced', (gl, _, mode) => {
      if (mode === gl.POINTS) path = 'points';
    });
  }
  await element.toBlob();
  return path;
}
