import type { Gpu } from './gpu.js';
import { DEPTH_FORMAT, SAMPLES } from './pipelines.js';

/** A surface's render targets and scratch buffers, each made when first needed and again when its size changes. */
export class Targets {
  readonly #held = new Map<string, { size: string; resource: GPUTexture | GPUBuffer }>();
  readonly #gpu: Gpu;
  readonly #onOutOfMemory: () => void;

  constructor(gpu: Gpu, onOutOfMemory: () => void) {
    this.#gpu = gpu;
    this.#onOutOfMemory = onOutOfMemory;
  }

  buffer(name: string, size: number, usage = 0): GPUBuffer {
    return this.#get(name, size, () =>
      this.#gpu.device.createBuffer({ size, usage: usage | GPUBufferUsage.STORAGE }),
    );
  }

  /** Multisampled colour and depth. */
  views(size: number[]): GPUTextureView[] {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return [this.#gpu.format, DEPTH_FORMAT as GPUTextureFormat].map(
      (format) =>
        this.#get(format, size, () => {
          const texture = this.#gpu.device.createTexture({ size, format, usage, sampleCount: SAMPLES });
          return Object.assign(texture, { view: texture.createView() });
        }).view,
    );
  }

  clear(): void {
    for (const { resource } of this.#held.values()) resource.destroy();
    this.#held.clear();
  }

  #get<T extends GPUTexture | GPUBuffer>(name: string, size: number | number[], create: () => T): T {
    let held = this.#held.get(name);
    if (held?.size !== `${size}`) {
      held?.resource.destroy();
      held = { size: `${size}`, resource: this.#gpu.allocate(create, this.#onOutOfMemory) };
      this.#held.set(name, held);
    }
    return held.resource as T;
  }
}

/** Without a texture to resolve to, the samples are kept for a later pass to read. */
export function beginDrawing(
  encoder: GPUCommandEncoder,
  [color, depth]: GPUTextureView[],
  resolveTarget?: GPUTextureView,
): GPURenderPassEncoder {
  const storeOp = resolveTarget ? 'discard' : 'store';
  return encoder.beginRenderPass({
    colorAttachments: [{ view: color, resolveTarget, loadOp: 'clear', storeOp }],
    depthStencilAttachment: { view: depth, depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp: storeOp },
  });
}
