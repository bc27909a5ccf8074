import { TEXTURE_NAMES, UNIFORM_NAMES } from 'virtual:shaders/layout';
import { cubeIndices, type Job, TEXEL_BYTES, type Texture, type TextureFormat } from '../backend.js';
import { Pipelines } from './pipelines.js';

const FORMATS: Record<TextureFormat, GPUTextureFormat> = {
  color: 'rgba8unorm',
  word: 'r32uint',
  vector: 'rgba32uint',
};

export interface ViewedTexture extends Texture {
  view: GPUTextureView;
}

/** The device, and what all passes on it share. */
export class Gpu {
  readonly format = navigator.gpu.getPreferredCanvasFormat();
  readonly pipelines: Pipelines;
  readonly indices: GPUBuffer;
  readonly #uniforms: GPUBuffer;
  readonly #blankColors: ViewedTexture;
  readonly #blankWords: ViewedTexture;

  constructor(readonly device: GPUDevice) {
    const { UNIFORM, INDEX, COPY_DST } = GPUBufferUsage;
    const indices = cubeIndices();
    this.pipelines = new Pipelines(device, this.format);
    this.#uniforms = device.createBuffer({ size: UNIFORM_NAMES.length * 4, usage: UNIFORM | COPY_DST });
    this.indices = device.createBuffer({ size: indices.byteLength, usage: INDEX | COPY_DST });
    device.queue.writeBuffer(this.indices, 0, indices);
    this.#blankColors = this.createTexture('color', 1, 1);
    this.#blankWords = this.createTexture('word', 1, 1);
  }

  allocate<T>(create: () => T, onOutOfMemory?: () => void): T {
    this.device.pushErrorScope('out-of-memory');
    const resource = create();
    this.device.popErrorScope().then(
      (error) => error && onOutOfMemory?.(),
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
      TEXTURE_BINDING | COPY_DST | { color: RENDER_ATTACHMENT, word: 0, vector: STORAGE_BINDING }[format];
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
        device.queue.writeTexture(
          { texture, origin: [0, top] },
          data as Uint8Array<ArrayBuffer>,
          { bytesPerRow: columns * TEXEL_BYTES[format] },
          [columns, rows],
        ),
      copy: (source) =>
        device.queue.copyExternalImageToTexture({ source }, { texture, premultipliedAlpha: true }, size),
      destroy: () => texture.destroy(),
    };
  }

  /** Submits what `record` encodes, with the job's uniforms and textures as group 0. */
  submit(job: Job, record: (encoder: GPUCommandEncoder, frame: GPUBindGroup) => void): void {
    const views = TEXTURE_NAMES.map((name) => {
      const texture = job.textures[name] ?? (/colors/i.test(name) ? this.#blankColors : this.#blankWords);
      return (texture as ViewedTexture).view;
    });
    const encoder = this.device.createCommandEncoder();
    this.device.queue.writeBuffer(this.#uniforms, 0, job.uniforms);
    record(encoder, this.pipelines.bind('frame', [this.#uniforms, ...views]));
    this.device.queue.submit([encoder.finish()]);
  }

  compute(
    encoder: GPUCommandEncoder,
    name: string,
    features: number,
    groups: GPUBindGroup[],
    [x, y, z]: number[],
  ): void {
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.pipelines.get(name, features));
    groups.forEach((group, index) => pass.setBindGroup(index, group));
    pass.dispatchWorkgroups(x, y, z);
    pass.end();
  }

  readonly finished = (): Promise<unknown> => this.device.queue.onSubmittedWorkDone().catch(() => {});

  destroy(): void {
    for (const resource of [this.#uniforms, this.indices, this.#blankColors, this.#blankWords])
      resource.destroy();
    // Firefox stops drawing the whole page if a device goes while its frame is on the way to the screen.
    this.finished().then(() => this.device.destroy());
  }
}

/** A workgroup a tile, in rows of 256: one dimension can't number the largest grid's tiles. */
export function tileGroups({ tileCount }: Job): number[] {
  return [Math.min(tileCount, 256), Math.ceil(tileCount / 256)];
}
