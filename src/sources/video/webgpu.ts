import type { Gpu, ViewedTexture } from '../../core/webgpu/gpu.js';
import type { Texture } from '../../core/texture.js';
import { displayColorSpace } from '../../util/color-space.js';
import type { Rect } from '../../util/geometry.js';
import code from './scale.wgsl?raw';
import { type Scaler, scalerUniforms } from './scaler.js';

const FORMAT = 'rgba8unorm';
const UNIFORM_BYTES = 32;

/** What the videos on one device share. */
const pipelines = new WeakMap<GPUDevice, Promise<GPURenderPipeline>>();

/**
 * Rejects if the work causes an error. Without the scope, the device would count as broken, though only the video is
 * refused.
 */
async function guarded<T>(device: GPUDevice, work: () => T | Promise<T>): Promise<T> {
  device.pushErrorScope('validation');
  const working = (async () => work())();
  const [result, error] = await Promise.all([working, device.popErrorScope()]);
  if (error) throw error;
  return result;
}

function compile(device: GPUDevice): Promise<GPURenderPipeline> {
  const module = device.createShaderModule({ code });
  return device.createRenderPipelineAsync({
    layout: 'auto',
    vertex: { module, entryPoint: 'cover' },
    fragment: { module, entryPoint: 'scale', targets: [{ format: FORMAT }] },
  });
}

export async function webGpuScaler(gpu: Gpu, video: HTMLVideoElement): Promise<Scaler> {
  const { device } = gpu;
  if (!pipelines.has(device))
    pipelines.set(
      device,
      guarded(device, () => compile(device)),
    );
  const pipeline = await pipelines.get(device)!;
  const { COPY_DST, MAP_READ, UNIFORM } = GPUBufferUsage;
  const uniforms = device.createBuffer({ size: UNIFORM_BYTES, usage: UNIFORM | COPY_DST });
  const sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });

  /** It submits commands of its own, so that a video that is refused can't spoil those of a frame. */
  const draw = (view: GPUTextureView, place: Rect, mask: Texture): void => {
    const frame = device.importExternalTexture({ source: video, colorSpace: displayColorSpace() });
    const resources = [{ buffer: uniforms }, frame, sampler, (mask as ViewedTexture).view];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
    gpu.flush().writeBuffer(uniforms, 0, scalerUniforms(video, place));
    device.queue.submit([encoder.finish()]);
  };

  return {
    draw: (target, place, mask) => draw((target as ViewedTexture).view, place, mask),
    async sample(mask) {
      const { width, height } = mask;
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
      const texture = device.createTexture({ size: [width, height], format: FORMAT, usage });
      const buffer = device.createBuffer({ size: width * height * 4, usage: MAP_READ | COPY_DST });
      try {
        gpu.flush();
        await guarded(device, () => {
          draw(texture.createView(), { x: 0, y: 0, width, height }, mask);
          const encoder = device.createCommandEncoder();
          encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: width * 4 }, [width, height]);
          device.queue.submit([encoder.finish()]);
        });
        await buffer.mapAsync(GPUMapMode.READ);
        return new Uint8Array(buffer.getMappedRange().slice(0));
      } finally {
        texture.destroy();
        buffer.destroy();
      }
    },
    destroy: () => uniforms.destroy(),
  };
}
