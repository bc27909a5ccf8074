import { mount, type Stage } from '../stage.js';
import type { Contender } from '../types.js';

/** WebGPU clearing the canvas and drawing nothing: what the browser charges for any frame. */
export async function emptyFrame(stage: Stage): Promise<Contender> {
  const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
  const { width, height } = stage;
  const canvas = mount(Object.assign(document.createElement('canvas'), { width, height }), stage);
  const context = canvas.getContext('webgpu') as GPUCanvasContext;
  context.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
  return {
    frame() {
      const encoder = device.createCommandEncoder();
      const view = context.getCurrentTexture().createView();
      encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }).end();
      device.queue.submit([encoder.finish()]);
    },
    finish: () => device.queue.onSubmittedWorkDone(),
  };
}
