import { isSameList } from '../../util/math.js';
import type { Gpu } from './gpu.js';
import { DEPTH_FORMAT, SAMPLES } from './pipelines.js';

/** A surface's render targets and scratch buffers, each made when first needed and again when its size changes. */
export class Targets {
  readonly #held = new Map<string, { size: number[]; resource: GPUTexture | GPUBuffer }>();
  readonly #gpu: Gpu;
  readonly #onOutOfMemory: () => void;

  constructor(gpu: Gpu, onOutOfMemory: () => void) {
    this.#gpu = gpu;
    this.#onOutOfMemory = onOutOfMemory;
  }

  buffer(name: string, size: number, usage = 0): GPUBuffer {
    return this.#get(name, [size], () =>
      this.#gpu.device.createBuffer({ size, usage: usage | GPUBufferUsage.STORAGE }),
    );
  }

  /** Returns a multisampled colour target and a multisampled depth target. */
  views(size: number[]): GPUTextureView[] {
    return [this.#view(this.#gpu.format, size, SAMPLES), this.#view(DEPTH_FORMAT, size, SAMPLES)];
  }

  /** Returns a depth target without multisampling. */
  depth(size: number[]): GPUTextureView {
    return this.#view(DEPTH_FORMAT, size, 1);
  }

  clear(): void {
    for (const { resource } of this.#held.values()) resource.destroy();
    this.#held.clear();
  }

  #view(format: GPUTextureFormat, size: number[], sampleCount: number): GPUTextureView {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | (sampleCount > 1 ? GPUTextureUsage.TEXTURE_BINDING : 0);
    return this.#get(format, [...size, sampleCount], () => {
      const texture = this.#gpu.device.createTexture({ size, format, usage, sampleCount });
      return Object.assign(texture, { view: texture.createView() });
    }).view;
  }

  #get<T extends GPUTexture | GPUBuffer>(name: string, size: number[], create: () => T): T {
    let held = this.#held.get(name);
    if (!held || !isSameList(held.size, size)) {
      held?.resource.destroy();
      held = { size, resource: this.#gpu.allocate(create, this.#onOutOfMemory) };
      this.#held.set(name, held);
    }
    return held.resource as T;
  }
}

function clearedDepth(view: GPUTextureView, depthStoreOp: GPUStoreOp): GPURenderPassDepthStencilAttachment {
  return { view, depthClearValue: 1, depthLoadOp: 'clear', depthStoreOp };
}

export function plainTarget(
  view: GPUTextureView,
  depth?: GPUTextureView,
  loadOp: GPULoadOp = 'clear',
): GPURenderPassDescriptor {
  return {
    colorAttachments: [{ view, loadOp, storeOp: 'store' }],
    depthStencilAttachment: depth && clearedDepth(depth, 'discard'),
  };
}

/** Without a texture to resolve to, the samples are kept for a later pass to read. */
export function sampledTarget(
  [color, depth]: GPUTextureView[],
  resolveTarget?: GPUTextureView,
): GPURenderPassDescriptor {
  const storeOp = resolveTarget ? 'discard' : 'store';
  return {
    colorAttachments: [{ view: color, resolveTarget, loadOp: 'clear', storeOp }],
    depthStencilAttachment: clearedDepth(depth, storeOp),
  };
}
