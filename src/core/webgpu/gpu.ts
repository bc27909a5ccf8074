import { TEXTURES, TILES_A_ROW, UNIFORM_FLOATS } from 'virtual:shaders/layout';
import { displayColorSpace } from '../../util/color-space.js';
import { type Job, TEXEL_BYTES, type Texture, type TextureFormat } from '../backend.js';
import type { Program } from '../link.js';
import { cubeIndices, type DrawPass, PASSES, type ShadowPass } from '../passes.js';
import { Bindings } from './bindings.js';
import { type OnError, Pipelines, SHADOW_FORMAT } from './pipelines.js';

const FORMATS: Record<TextureFormat, GPUTextureFormat> = {
  color: 'rgba8unorm',
  word: 'r32uint',
  vector: 'rgba32uint',
  shadow: SHADOW_FORMAT,
};

const OUT_OF_MEMORY_GRACE_MS = 2000;

export interface ViewedTexture extends Texture {
  view: GPUTextureView;
}

/** The device, and what all passes on it share. */
export class Gpu {
  readonly format = navigator.gpu.getPreferredCanvasFormat();
  readonly bindings: Bindings;
  readonly pipelines: Pipelines;
  readonly indices: GPUBuffer;
  readonly #uniforms: GPUBuffer;
  readonly #sampler: GPUSampler;
  readonly #blankColors: ViewedTexture;
  readonly #blankWords: ViewedTexture;
  #writtenVersion = 0;
  #encoder?: GPUCommandEncoder;
  #computePass?: GPUComputePassEncoder;
  /** This resolves once the latest allocation has reported whether there was enough memory. */
  #allocating: Promise<unknown> = Promise.resolve();
  /** The time at which an allocation last failed. */
  #outOfMemoryMs = -Infinity;

  constructor(
    readonly device: GPUDevice,
    onBroken: OnError,
  ) {
    device.addEventListener('uncapturederror', async ({ error }) => {
      await this.#allocating;
      // After an allocation fails, commands that use the resource fail too. Its owner handles that, so those errors
      // don't count as a broken device.
      if (performance.now() - this.#outOfMemoryMs > OUT_OF_MEMORY_GRACE_MS) onBroken('lost', error.message);
    });
    const indices = cubeIndices();
    this.#sampler = device.createSampler({ minFilter: 'linear', magFilter: 'linear' });
    this.bindings = new Bindings(device);
    this.pipelines = new Pipelines(device, this.bindings, this.format, onBroken);
    this.#uniforms = device.createBuffer({
      size: UNIFORM_FLOATS * 4,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    this.indices = device.createBuffer({
      size: indices.byteLength,
      usage: GPUBufferUsage.INDEX | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(this.indices, 0, indices);
    this.#blankColors = this.createTexture('color', 1, 1);
    this.#blankWords = this.createTexture('word', 1, 1);
  }

  allocate<T>(create: () => T, onOutOfMemory?: () => void): T {
    this.device.pushErrorScope('out-of-memory');
    const resource = create();
    this.#allocating = this.device.popErrorScope().then(
      (error) => {
        if (!error) return;
        this.#outOfMemoryMs = performance.now();
        onOutOfMemory?.();
      },
      // Some browsers reject on a lost device, which is reported elsewhere.
      () => {},
    );
    return resource;
  }

  createTexture(
    format: TextureFormat,
    width: number,
    height: number,
    onOutOfMemory?: () => void,
  ): ViewedTexture {
    const { TEXTURE_BINDING, COPY_DST, RENDER_ATTACHMENT, STORAGE_BINDING } = GPUTextureUsage;
    const usage =
      TEXTURE_BINDING |
      COPY_DST |
      { color: RENDER_ATTACHMENT, shadow: RENDER_ATTACHMENT, word: 0, vector: STORAGE_BINDING }[format];
    const { device } = this;
    const size = [width, height];
    const texture = this.allocate(
      () => device.createTexture({ size, format: FORMATS[format], usage }),
      onOutOfMemory,
    );
    return {
      width,
      height,
      view: texture.createView(),
      write: (data, top, columns, rows) =>
        this.flush().writeTexture(
          { texture, origin: [0, top] },
          data as Uint8Array<ArrayBuffer>,
          { bytesPerRow: columns * TEXEL_BYTES[format] },
          [columns, rows],
        ),
      copy: (source) =>
        this.flush().copyExternalImageToTexture(
          { source },
          { texture, premultipliedAlpha: true, colorSpace: displayColorSpace() },
          size,
        ),
      destroy: () => {
        this.flush();
        texture.destroy();
      },
    };
  }

  /**
   * Returns bind group 0, with the job's uniforms and textures. A submit costs more than a small pass, so the recorded
   * passes are submitted here only if the uniforms have changed.
   */
  bindFrame({ uniforms, textures }: Job, group: 'frame' | 'resolveFrame' = 'frame'): GPUBindGroup {
    const views = TEXTURES.map(({ name, holdsWords }) => {
      const texture = textures[name] ?? (holdsWords ? this.#blankWords : this.#blankColors);
      return (texture as ViewedTexture).view;
    });
    if (uniforms.version !== this.#writtenVersion) this.flush().writeBuffer(this.#uniforms, 0, uniforms.data);
    this.#writtenVersion = uniforms.version;
    return this.bindings.bind(group, [this.#uniforms, ...views, this.#sampler]);
  }

  /** Ends any open compute pass, and returns the command encoder. */
  record(): GPUCommandEncoder {
    this.#computePass?.end();
    this.#computePass = undefined;
    return (this.#encoder ??= this.device.createCommandEncoder());
  }

  /** Submits the recorded commands, and returns the queue for writes that must come after them. */
  flush(): GPUQueue {
    const { queue } = this.device;
    if (this.#encoder) queue.submit([this.record().finish()]);
    this.#encoder = undefined;
    return queue;
  }

  compute(name: string, program: Program, groups: GPUBindGroup[], counts: number[]): void {
    this.dispatch(this.pipelines.get(name, program), groups, counts);
  }

  /** Dispatches that follow each other share a pass. Each still sees what those before it wrote. */
  dispatch(pipeline: GPUComputePipeline, groups: GPUBindGroup[], [x, y, z]: number[]): void {
    const pass = (this.#computePass ??= this.record().beginComputePass());
    pass.setPipeline(pipeline);
    groups.forEach((group, index) => pass.setBindGroup(index, group));
    pass.dispatchWorkgroups(x, y, z);
  }

  /** Runs several draws in one render pass. */
  draw(passes: (DrawPass | ShadowPass)[], job: Job, target: GPURenderPassDescriptor): void {
    const frame = this.bindFrame(job);
    const pass = this.record().beginRenderPass(target);
    pass.setBindGroup(0, frame);
    pass.setIndexBuffer(this.indices, 'uint16');
    for (const name of passes) {
      const { primitives, counts } = PASSES[name];
      const [vertices, instances] = counts(job);
      pass.setPipeline(this.pipelines.get(name, job.program));
      pass[primitives === 'cubes' ? 'drawIndexed' : 'draw'](vertices, instances);
    }
    pass.end();
  }

  readonly finished = (): Promise<unknown> =>
    this.flush()
      .onSubmittedWorkDone()
      .catch(() => {});

  destroy(): void {
    for (const resource of [this.#blankColors, this.#blankWords, this.#uniforms, this.indices])
      resource.destroy();
    // Firefox stops drawing the whole page if a device goes while its frame is on the way to the screen.
    this.finished().then(() => this.device.destroy());
  }
}

/** Returns the dimensions of a dispatch that has one workgroup for each tile. */
export function tileGroups({ tileCount }: Job): number[] {
  return [Math.min(tileCount, TILES_A_ROW), Math.ceil(tileCount / TILES_A_ROW)];
}
